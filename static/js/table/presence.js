// Leaving the page pauses a new deal, and coming back goes on with it.
import { csrfToken } from "./wire.js";

export function watchPresence(game, pauses) {
  let away = false;

  function leave() {
    away = true;
    if (!pauses) return;
    const fields = { visit: game.confirmed.dataset.visit, csrfmiddlewaretoken: csrfToken() };
    navigator.sendBeacon(`${game.url}leave/`, new URLSearchParams(fields));
  }

  function comeBack() {
    if (away) game.press(pauses ? "return" : "look"); // another tab may have played on meanwhile
    away = false;
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : comeBack()));
  addEventListener("pagehide", () => away || leave());
  addEventListener("pageshow", comeBack);
  // A move that arrives after the leaving starts the clock again.
  game.on("answered", () => away && game.outbox.isEmpty && leave());
}
