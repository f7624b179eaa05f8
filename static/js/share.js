// Shares a link through the phone's share sheet, or else the clipboard.

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-share]");
  if (!button) return;
  event.preventDefault();
  const { share, text, copied } = button.dataset;
  const url = new URL(share, location).href;
  try {
    if (navigator.share) return await navigator.share({ text, url });
    await navigator.clipboard.writeText(`${text}\n${url}`);
    const label = (button.label ??= button.textContent);
    button.textContent = copied;
    setTimeout(() => (button.textContent = label), 2500);
  } catch (error) {
    if (error.name === "AbortError") return;
    // Neither is allowed here, so show the link for copying by hand.
    if (button.href) location.assign(url);
    else button.previousElementSibling.select();
  }
});
