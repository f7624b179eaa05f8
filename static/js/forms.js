// A sent form shows that it is working and ignores a second tap, and a refused one shows its error.
// The server makes a repeat harmless (common/repeats/), so it is always safe to let the player try again.

const PATIENCE_MS = 15000;
const LAST_SENT = "last-sent-form";
let busy = null;

const setting = (name, form, button) => button?.getAttribute(`form${name}`) ?? form.getAttribute(name) ?? "";
const addressOf = (form, button) => new URL(setting("action", form, button), location).href;
const keyOf = (form) => (form.querySelector("[name=form_key]") ?? form.querySelector("[name=csrfmiddlewaretoken]"))?.value;
const isSecret = (field) => field.getAttribute("autocomplete") === "one-time-code";
const typedInto = (form) => [...form.elements].filter((field) => ["text", "email", "textarea"].includes(field.type) && !isSecret(field)); // never a password

function markBusy(form, button) {
  const marked = [form, button].filter(Boolean);
  for (const element of marked) element.setAttribute("aria-busy", "true");
  // A download leaves this page in place, and so does a navigation that was stopped or never answered.
  document.cookie = "form_download=; path=/; max-age=0";
  const due = Date.now() + PATIENCE_MS;
  const watch = setInterval(() => (document.cookie.includes("form_download=") || Date.now() > due) && recover(), 250);
  busy = { address: addressOf(form, button), marked, watch };
}

function recover() {
  if (!busy) return;
  clearInterval(busy.watch);
  for (const element of busy.marked) element.removeAttribute("aria-busy");
  busy = null;
}

/** When an answer is lost, the service worker brings the form's page back. It must be the same form, with what was typed. */
function restoreLastSent() {
  const [address, key, typed = {}] = JSON.parse(sessionStorage.getItem(LAST_SENT)) ?? [];
  sessionStorage.removeItem(LAST_SENT);
  for (const form of document.forms) {
    if (addressOf(form) !== address || !keyOf(form)) continue;
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "form_key", value: key }));
    for (const field of typedInto(form)) field.value ||= typed[field.name] ?? "";
  }
}

function ifStorageAllowed(use) {
  try {
    use();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

function showFirstError() {
  const error = [...document.querySelectorAll(".errorlist")].find((each) => each.offsetParent);
  if (!error) return;
  const field = error.id && document.querySelector(`[aria-describedby~="${error.id}"]`);
  error.tabIndex = -1;
  (field || error).focus({ preventScroll: true });
  const { top, bottom } = error.getBoundingClientRect();
  // The lower half of a phone's screen may be under its keyboard.
  if (top < 0 || bottom > innerHeight / 2) error.scrollIntoView({ block: "center" });
}

// On the window, so that any script that takes a form over has had its turn.
addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || setting("method", form, submitter).toLowerCase() !== "post") return;
  if (busy?.address === addressOf(form, submitter)) return event.preventDefault();
  recover();
  markBusy(form, submitter ?? form.querySelector("button"));
  const key = keyOf(form);
  const typed = Object.fromEntries(typedInto(form).map(({ name, value }) => [name, value]));
  if (key) ifStorageAllowed(() => sessionStorage.setItem(LAST_SENT, JSON.stringify([addressOf(form), key, typed])));
});
addEventListener("pageshow", ({ persisted }) => persisted && recover());
addEventListener("offline", recover);
window.navigation?.addEventListener("navigateerror", recover);

ifStorageAllowed(restoreLastSent);
showFirstError();
