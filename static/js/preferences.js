// A preference shows as soon as it is chosen, and is saved in the background.
// Until then it waits in a cookie, which the server reads with the next page (accounts/preferences/unsent.py).

const form = document.getElementById("preferences");
const DARK_WHEN = { auto: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };
const RETRY_MS = 3000;
const KEPT_SECONDS = 30 * 24 * 3600;
let saving = Promise.resolve();

const unsent = () => document.cookie.match(/(?:^|; )unsent_preferences=([^;]*)/)?.[1] ?? "";

function setUnsent(text) {
  document.cookie = `unsent_preferences=${text}; path=/; samesite=lax; max-age=${text ? KEPT_SECONDS : 0}`;
}

function keep(name, value) {
  const { account } = form.dataset;
  const earlier = new URLSearchParams(unsent());
  const changes = earlier.get("account") === account ? earlier : new URLSearchParams({ account });
  changes.set(name, value);
  setUnsent(changes.toString());
}

/** The server keeps only what differs from its `was-` field. */
function withChanges(changes) {
  const fields = new URLSearchParams(new FormData(form));
  if (changes.get("account") !== form.dataset.account) return fields;
  for (const [name, value] of changes) {
    fields.set(name, value);
    fields.delete(`was-${name}`);
  }
  return fields;
}

async function save() {
  for (let sent; (sent = unsent()); ) {
    const request = { method: "POST", body: withChanges(new URLSearchParams(sent)), headers: { "HX-Request": "true" } };
    const response = await fetch(form.action, request).catch(() => null);
    if (response?.ok && unsent() === sent) setUnsent("");
    if (response && response.status < 500) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function show({ target: { name, type, value, checked } }) {
  const attribute = `data-${name.replace("_", "-")}`;
  if (name === "theme") document.getElementById("dark").media = DARK_WHEN[value];
  else if (type === "checkbox") document.documentElement.toggleAttribute(attribute, checked);
  else document.documentElement.setAttribute(attribute, value);
  form.elements[`was-${name}`].value = type === "checkbox" ? checked : value;
}

form.addEventListener("shown", show); // by phone/look.js, of a choice that was saved elsewhere
form.addEventListener("change", (event) => {
  const { name } = event.target;
  show(event);
  keep(name, form.elements[`was-${name}`].value);
  saving = saving.then(save); // one at a time, so that the last choice is the last to arrive
});

form.addEventListener("submit", (event) => {
  const dialog = form.closest("dialog");
  if (!dialog) return;
  event.preventDefault();
  dialog.close();
});
