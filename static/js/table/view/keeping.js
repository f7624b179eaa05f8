// @ts-check
// After a win, the offer to keep deals on the phone and to install the site. It is made once in each browser.
import { keep, recall } from "../sync/storage.js";

const OFFERED = "offered-deals";

/** @param {import("../sync/game.js").Game} game */
export function offerToKeep(game) {
  const offer = /** @type {HTMLTemplateElement} */ (document.getElementById("keeping")).content;
  let offering = false;
  game.on("won", () => {
    offering = !document.cookie.includes("phone=") && !recall(OFFERED) && keep(OFFERED, true);
    if (offering) game.draw();
  });
  game.on("drawing", (/** @type {HTMLElement} */ next) => offering && next.querySelector(".tip")?.replaceChildren(offer.cloneNode(true)));
}
