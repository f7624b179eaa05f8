// @ts-check
// After a win, the offer to keep deals on the phone and to install the site. It is made once in each browser.
import { load, save } from "../../store/values.js";

const OFFERED = "offered-deals";

/** @param {import("../sync/game.js").Game} game */
export function offerOfflinePlay(game) {
  const offer = /** @type {HTMLTemplateElement} */ (document.getElementById("keeping")).content;
  let offering = false;
  game.on("won", () => {
    offering = !document.cookie.includes("phone=") && !load(OFFERED) && save(OFFERED, true);
    if (offering) game.draw();
  });
  game.on("drawing", (/** @type {HTMLElement} */ next) => offering && next.querySelector(".tip")?.replaceChildren(offer.cloneNode(true)));
}
