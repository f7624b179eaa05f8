// What the oldest browsers in package.json lack. Their styles are at the top of base.css.

const define = (target, members) => Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
const submitButton = ({ target }) => {
  const button = target.closest?.("button, input");
  return button?.type === "submit" && button.form ? button : null;
};

provideSubmitter(); // iOS 15.0 has the property but leaves it empty, so there is nothing to test for
if (!("inert" in HTMLElement.prototype)) provideInert();
if (!window.HTMLDialogElement) provideDialogs();
if (!CSS.supports("height", "100dvh")) measureWindow();

function provideSubmitter() {
  let pressed = null;
  const note = (event) => {
    pressed = submitButton(event);
    if (pressed) setTimeout(() => (pressed = null));
  };
  const tell = (event) => {
    if (!event.submitter && pressed?.form === event.target) define(event, { submitter: pressed });
  };
  addEventListener("click", note, true);
  addEventListener("submit", tell, true);
}

function provideInert() {
  define(HTMLElement.prototype, {
    get inert() {
      return this.hasAttribute("inert");
    },
    set inert(value) {
      this.toggleAttribute("inert", Boolean(value));
    },
  });
  // Taps pass through by the style sheet. Keys and screen readers can still reach a button.
  const refuse = (event) => {
    if (!event.target.closest?.("[inert]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("click", refuse, true);
}

function provideDialogs() {
  const modals = new Map(); // each open one, with its backdrop and what had the focus
  const topmost = () => [...modals.keys()].filter((dialog) => dialog.isConnected).pop();
  const enter = (dialog) => (dialog.querySelector("[autofocus]") ?? dialog.querySelector("a[href], button, input:not([type=hidden])"))?.focus();

  define(HTMLUnknownElement.prototype, {
    get open() {
      return this.hasAttribute("open");
    },
    showModal() {
      if (this.open) return;
      const backdrop = Object.assign(document.createElement("div"), { className: "backdrop" });
      backdrop.addEventListener("click", (event) => this.dispatchEvent(new MouseEvent("click", event)));
      modals.set(this, { backdrop, opener: document.activeElement });
      this.before(backdrop);
      for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" })) this.setAttribute(name, value);
      enter(this);
    },
    close(value) {
      if (!this.open) return;
      const { backdrop, opener } = modals.get(this) ?? {};
      modals.delete(this);
      this.removeAttribute("open");
      this.returnValue = value ?? this.returnValue ?? "";
      backdrop?.remove();
      opener?.focus();
      setTimeout(() => this.dispatchEvent(new Event("close")));
    },
  });

  addEventListener("click", (event) => {
    const button = submitButton(event);
    const method = button?.getAttribute("formmethod") ?? button?.form.getAttribute("method");
    if (method !== "dialog" || event.defaultPrevented) return;
    event.preventDefault();
    button.form.closest("dialog")?.close(button.value);
  });
  addEventListener("keydown", (event) => {
    const dialog = event.key === "Escape" && topmost();
    if (dialog && dialog.dispatchEvent(new Event("cancel", { cancelable: true }))) dialog.close();
  });
  addEventListener("focusin", ({ target }) => {
    const dialog = topmost();
    if (dialog && !dialog.contains(target)) enter(dialog);
  });
}

function measureWindow() {
  const measure = () => document.documentElement.style.setProperty("--window-height", `${document.documentElement.clientHeight}px`);
  addEventListener("resize", measure);
  measure();
}
