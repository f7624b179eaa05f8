// Where a card may go. The server's markup says so; once the table is ahead of it, that follows from what piles take.
import { hooks } from "../hooks.js";
import { canLift, carries, isAhead, isCell, isColumn, isHome, last, nameOf, pairs, pileNamed, pilesOf, runFrom, topOf, words } from "../piles.js";

/** How well a pile suits a card that it takes, 0 being best. */
function fit(pile, card) {
  if (isHome(pile)) return 0;
  if (!topOf(pile)) return isCell(pile) ? 4 : 3;
  return carries(topOf(pile), card) ? 1 : 2;
}

/** The piles that a card may go to, best first. */
export function targetsOf(card) {
  const [board, source] = [card.closest(".board"), card.parentElement];
  if (!isAhead(board)) return words(card.dataset.to).map((name) => pileNamed(board, name));
  if (!canLift(card)) return [];
  const alone = card === topOf(source);
  const piles = pilesOf(board).filter((pile) => pile !== source && (alone || isColumn(pile)) && hooks.accepts(pile, card));
  return hooks.bestFirst(piles.sort((one, other) => fit(one, card) - fit(other, card)), card);
}

/** Whether only the server knows if the pile takes the card, since the face on top of it has yet to arrive. */
export function isUnsure(card, pile) {
  const top = topOf(pile);
  return Boolean(top) && "turning" in top.dataset && pile !== card.parentElement && pile.dataset.accepts === "takes" && canLift(card);
}

/** Where a table has only one pile that takes cards, a tap means that pile even before its face has arrived. */
function onTrust(card) {
  const [pile, another] = card.closest(".board").querySelectorAll("[data-accepts]");
  return pile && !another && isUnsure(card, pile) ? pile : null;
}

/** The piles that one run has been tapped through. Repeated taps visit every column before any comes round again. */
export class Tour {
  #size = 0;
  #visited = [];

  /** Where a tap sends this card, if anywhere. */
  next(card) {
    const [source, size] = [card.parentElement, runFrom(card).length];
    const visited = size === this.#size && last(this.#visited) === nameOf(source) ? this.#visited : [nameOf(source)];
    const turn = (pile) => (isHome(pile) ? -2 : isCell(pile) ? visited.length : isColumn(pile) ? visited.indexOf(nameOf(pile)) : -1);
    const targets = targetsOf(card).filter((pile) => !pairs(pile) && !(isCell(pile) && isCell(source)));
    const [target] = targets.sort((one, other) => turn(one) - turn(other));
    if (!target) return onTrust(card);
    this.#size = size;
    this.#visited = [...visited.filter((name) => name !== nameOf(target)), nameOf(target)];
    return target;
  }

  end() {
    this.#visited = [];
  }
}
