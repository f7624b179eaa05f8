// A preference shows as soon as it is chosen, and is saved in the background.

const form = document.getElementById("preferences");
const DARK_WHEN = { auto: "(prefers-color-scheme: dark)", light: "not all", dark: "all" };
const RETRY_MS = 3000;
let saving = Promise.resolve();

async function save() {
  const request = { method: "POST", body: new URLSearchParams(new FormData(form)), headers: { "HX-Request": "true" } };
  while (!(await fetch(form.action, request).then((response) => response.status < 500, () => false))) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

form.addEventListener("change", ({ target: { name, type, value, checked } }) => {
  const attribute = `data-${name.replace("_", "-")}`;
  if (name === "theme") document.getElementById("dark").media = DARK_WHEN[value];
  else if (type === "checkbox") document.documentElement.toggleAttribute(attribute, checked);
  else document.documentElement.setAttribute(attribute, value);
  saving = saving.then(save); // one at a time, so that the last choice is the last to arrive
});

form.addEventListener("submit", (event) => {
  const dialog = form.closest("dialog");
  if (!dialog) return;
  event.preventDefault();
  dialog.close();
});
