// Shares a link through the phone's share sheet, or else the clipboard, or else shows it for copying by hand.

const SAID_MS = 2500;

function sayCopied(button) {
  const label = (button.label ??= button.textContent);
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = label), SAID_MS);
}

/** The browsers inside Android's apps have no share sheet, and refuse the clipboard. */
function showForCopying(button, message) {
  button.copyBox?.remove();
  const box = (button.copyBox = document.createElement("label"));
  const field = Object.assign(document.createElement("textarea"), { value: message, readOnly: true });
  box.append(button.dataset.byHand ?? "", field);
  if (!button.dataset.byHand) field.setAttribute("aria-label", button.label ?? button.textContent);
  // The table and the pages share no style sheet for fields.
  box.style.cssText = "display: block; width: 100%; margin-top: .5rem";
  field.style.cssText = "display: block; width: 100%; margin-top: .4rem; padding: .5rem; font: inherit; font-weight: 400; resize: none";
  button.parentElement.after(box);
  field.style.height = `${field.scrollHeight + 2}px`;
  field.focus();
  field.select();
  box.scrollIntoView({ block: "nearest" });
  if (document.execCommand("copy")) sayCopied(button); // the older way, which most of them still allow
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-share]");
  if (!button) return;
  event.preventDefault();
  const { share, text } = button.dataset;
  const url = new URL(share, location).href;
  const message = `${text}\n${url}`;
  try {
    if (navigator.share) return await navigator.share({ text, url });
    await navigator.clipboard.writeText(message);
    sayCopied(button);
  } catch (error) {
    // The player closed the sheet, or tapped again while it was opening.
    if (error.name !== "AbortError" && error.name !== "InvalidStateError") showForCopying(button, message);
  }
});
