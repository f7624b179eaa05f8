// @ts-check
// A stored page has the preferences of the day on which it was stored. It is given those that this browser last showed.
import { load, save } from "./values.js";

const html = document.documentElement;
const dark = /** @type {HTMLLinkElement} */ (document.getElementById("dark"));

function noteAppearance() {
  const chosen = Object.entries(html.dataset).filter(([name]) => !["copy", "installs"].includes(name));
  save("look", { ...Object.fromEntries(chosen), theme: { all: "dark", "not all": "light" }[dark.media] ?? "auto" });
}

export function watchAppearance() {
  if (!("copy" in html.dataset)) noteAppearance();
  addEventListener("change", noteAppearance);
}

export function applyAppearance() {
  const look = load("look");
  const form = /** @type {HTMLFormElement} */ (document.getElementById("preferences"));
  for (const input of look ? form.querySelectorAll("input") : []) {
    const value = look[input.name.replace(/_(.)/, (_, letter) => letter.toUpperCase())];
    if (input.type === "hidden" || input.checked === (input.type === "radio" ? input.value === value : value !== undefined)) continue;
    input.checked = !input.checked;
    if (input.checked || input.type === "checkbox") input.dispatchEvent(new Event("shown", { bubbles: true }));
  }
}
