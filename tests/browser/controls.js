// Finds a table's buttons and links, presses them, and tells whether anything came of it.
// A control is named by a path: the labels of any that open its dialog or unfold it, and then its own.
{
  const find = (selector) => document.querySelector(selector);
  const textOf = (selector) => find(selector)?.textContent ?? "";
  const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent.trim();
  const opens = (control) => control.matches("summary, [name=ask]") || Boolean(find(`#ask-${control.dataset.control}`));
  const isLocal = (control) => opens(control) || control.matches("[formmethod=dialog], [method=dialog] *, #preferences *, .tip button");
  const controlsIn = (scope) =>
    [...(find("dialog[open]") ?? find(scope)).querySelectorAll("a[href], button, summary")]
      .filter((each) => each.getClientRects().length && !each.closest(".board, [inert], [aria-disabled=true], #moves"))
      .filter((each) => each.matches("summary") || !each.closest("details:not([open])"));

  function reach(path, scope) {
    for (const open of document.querySelectorAll("dialog[open]")) open.close();
    for (const open of document.querySelectorAll("details[open]")) open.open = false;
    const labelled = (label) => controlsIn(scope).find((each) => labelOf(each) === label);
    for (const label of path.slice(0, -1)) labelled(label).click();
    return labelled(path.at(-1));
  }

  /** Each path, and whether its control only opens or closes something. */
  window.pathsIn = (scope) => {
    const [paths, found] = [[[[], true]], new Set()];
    for (const [path] of paths) {
      const control = reach(path, scope);
      if (control && !opens(control)) continue;
      control?.click();
      for (const each of controlsIn(scope).filter((each) => !found.has(each))) {
        found.add(each);
        paths.push([[...path, labelOf(each)], isLocal(each)]);
      }
    }
    return paths.slice(1);
  };

  const cards = () => [...document.querySelectorAll(".board [data-card]")].map((card) => card.parentElement.dataset.pile + card.dataset.card);
  window.shown = () => [location.pathname, document.documentElement.lang, textOf(".cover h2") || cards()].join();
  const unfolded = () => [...document.querySelectorAll("[open]")].map((each) => each.localName + each.id) + textOf(".tip span");

  window.leaves = (path, scope) => !reach(path, scope).matches("[data-control], [data-confirm], [data-undo-card]");

  let answered = false;
  const watcher = new MutationObserver(() => hasAnswered()); // a notice does not last

  /** `isKnown` makes the browser say that it is offline. */
  window.press = (path, scope, isKnown = false) => {
    const control = reach(path, scope);
    find("#spoken").replaceChildren();
    sessionStorage.before = JSON.stringify({ shown: shown(), unfolded: unfolded(), isLocal: isLocal(control) });
    answered = false;
    watcher.observe(document, { subtree: true, childList: true });
    if (isKnown) Object.defineProperty(navigator, "onLine", { value: false, configurable: true });
    control.click();
    delete navigator.onLine;
  };

  /** The banner about moves that wait is no answer, and nor is the same table opened again. */
  function isAnswer() {
    const before = JSON.parse(sessionStorage.before);
    const refusal = textOf("#spoken") && textOf(".refusal") === textOf("#spoken") && !find("dialog[open]") ? textOf(".refusal") : "";
    const said = refusal + textOf("dialog[open] #moves") + textOf(".heading h1");
    if (/connection|paused/.test(said)) return true;
    if (!find("#play[data-ready]") || /Waiting/.test(said)) return false;
    return shown() !== before.shown || (before.isLocal && unfolded() !== before.unfolded);
  }
  window.hasAnswered = () => (answered ||= isAnswer());

  // On a line that hangs nothing is answered and no page comes. The long waits for it are cut short.
  const [wait, send] = [setTimeout, fetch];
  window.line = "good";
  window.setTimeout = (then, ms) => wait(then, line === "hanging" && ms >= 4000 ? 500 : ms);
  window.fetch = (url, options) =>
    line === "hanging" ? new Promise((_, reject) => options?.signal?.addEventListener("abort", reject)) : send(url, options);
  window.stayOnThePage = () => {
    const over = new AbortController();
    const stay = (event) => (event.type === "submit" ? event.submitter.formMethod !== "dialog" : event.target.closest("a")) && event.preventDefault();
    for (const name of ["submit", "click"]) addEventListener(name, stay, { signal: over.signal });
    queueMicrotask(() => over.abort());
  };
}
