// Pairs: one tap chooses a card, a second its partner, and both go home.
import { canLift, having, isHome, lay, topOf } from "../../js/table/piles.js";
import { isUnsure, targetsOf } from "../../js/table/sync/targets.js";
import { say } from "../../js/table/view/notices.js";

let chosen = null;

export const effects = {
  pair: (card, pile) => lay(having(pile.closest(".board"), "home")[0], [card, topOf(pile)]),
};

function choose(card) {
  chosen?.classList.remove("held");
  chosen?.removeAttribute("aria-pressed");
  chosen = card;
  chosen?.classList.add("held");
  chosen?.setAttribute("aria-pressed", "true");
}

/** A second card that does not fit is refused, and chosen in the first one's place. */
export function tap(card, hand) {
  const [first, pile] = [chosen, card.parentElement];
  const texts = document.getElementById("spoken").dataset;
  choose(null);
  if (!canLift(card) || targetsOf(card).some(isHome)) return false;
  if (first === card) say(texts.letGo);
  else if (first && (targetsOf(first).includes(pile) || isUnsure(first, pile))) hand.drop(first, pile);
  else {
    if (first) hand.drop(first, pile);
    choose(card);
    say(texts.chosen.replace("{card}", card.getAttribute("aria-label")));
  }
  return true;
}

export function start(game) {
  // The first tap may have been made before this script arrived.
  chosen = game.board.querySelector("[data-held]");
  const held = game.confirmed.querySelector("[data-held]");
  for (const name of ["data-held", "aria-pressed"]) held?.removeAttribute(name);
  if (held) game.confirmed.querySelector(".notice").replaceChildren();
  for (const name of ["acted", "restarted"]) game.on(name, () => choose(null));
  game.on("drawn", () => choose(chosen?.isConnected && game.takesMoves && canLift(chosen) ? chosen : null));
}
