// Leaving the page stops a new deal's clock, and coming back goes on with it.
import { csrfToken } from "./requests.js";

export function watchPresence(game) {
  const { clock } = game;

  function leave() {
    if (clock.pauses) {
      const fields = { visit: game.confirmed.dataset.visit, csrfmiddlewaretoken: csrfToken(), ...clock.report() };
      navigator.sendBeacon(`${game.url}leave/`, new URLSearchParams(fields));
    }
    game.away = true;
  }

  function comeBack() {
    if (!game.away) return;
    game.away = false;
    game.press(clock.pauses ? "return" : "look"); // another tab may have played on meanwhile
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : comeBack()));
  addEventListener("pagehide", () => game.away || leave());
  addEventListener("pageshow", () => document.hidden || comeBack());
  // A move that arrives after the leaving starts the clock again.
  game.on("answered", () => game.away && game.outbox.isEmpty && leave());
  if (document.hidden) leave();
}
