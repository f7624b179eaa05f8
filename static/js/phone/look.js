// @ts-check
// A kept page has the preferences of the day on which it was kept. It is given those that this browser last showed.
import { keep, recall } from "../table/sync/storage.js";

const html = document.documentElement;
const dark = /** @type {HTMLLinkElement} */ (document.getElementById("dark"));

function noteLook() {
  const chosen = Object.entries(html.dataset).filter(([name]) => !["copy", "installs"].includes(name));
  keep("look", { ...Object.fromEntries(chosen), theme: { all: "dark", "not all": "light" }[dark.media] ?? "auto" });
}

export function watchLook() {
  if (!("copy" in html.dataset)) noteLook();
  addEventListener("change", noteLook);
}

export function wearLook() {
  const look = recall("look");
  const form = /** @type {HTMLFormElement} */ (document.getElementById("preferences"));
  for (const input of look ? form.querySelectorAll("input") : []) {
    const value = look[input.name.replace(/_(.)/, (_, letter) => letter.toUpperCase())];
    if (input.type === "hidden" || input.checked === (input.type === "radio" ? input.value === value : value !== undefined)) continue;
    input.checked = !input.checked;
    if (input.checked || input.type === "checkbox") input.dispatchEvent(new Event("shown", { bubbles: true }));
  }
}
