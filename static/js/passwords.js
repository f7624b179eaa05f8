// @ts-check
// A password is asked for once, so each has a way to see it.

const wording = document.getElementById("passwords")?.dataset.wording ?? "";

/** @param {HTMLInputElement} field */
function offerToShow(field) {
  const tick = Object.assign(document.createElement("input"), { type: "checkbox" });
  const label = Object.assign(document.createElement("label"), { className: "tick show-password" });
  label.append(tick, wording);
  field.after(label);
  field.dataset.showable = "";
  // A keyboard must not learn or correct what is shown.
  Object.assign(field, { spellcheck: false, autocapitalize: "none" });
  field.setAttribute("autocorrect", "off");

  /** @param {boolean} shown */
  const show = (shown) => {
    tick.checked = shown;
    field.type = shown ? "text" : "password";
  };
  tick.addEventListener("change", () => show(tick.checked));
  // Browsers and forms.js remember what was typed in a text field.
  field.form?.addEventListener("submit", () => show(false));
  addEventListener("pagehide", () => show(false));
}

for (const field of document.querySelectorAll("input")) if (field.type === "password") offerToShow(field);
