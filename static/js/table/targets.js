// Where a card may go. The server's markup says so; once the table is ahead of it, that follows from what piles take.
import { canLift, isAhead, isCell, isColumn, isHome, last, lists, nameOf, pileNamed, pilesOf, runFrom, topOf, words } from "./piles.js";
import { landingsOf } from "./row.js";

/** How well a pile suits a card, 0 being best, or null if it does not take it. */
function fit(pile, card) {
  const top = topOf(pile);
  if (isHome(pile)) return lists(top ? top.dataset.home : pile.dataset.takes, card) ? 0 : null;
  if (!top) return lists(pile.dataset.takes, card) ? (isColumn(pile) ? 3 : 4) : null;
  if (!isColumn(pile)) return null;
  return lists(top.dataset.takes, card) ? 1 : lists(top.dataset.bears, card) ? 2 : null;
}

/** The longest run that may move to a pile. */
function room(board, target) {
  if (!isColumn(target)) return 1;
  if (!("limitsRuns" in board.dataset)) return Infinity;
  const empty = pilesOf(board).filter((pile) => pile !== target && !topOf(pile));
  return (empty.filter(isCell).length + 1) << empty.filter(isColumn).length;
}

/** The piles that a card may go to, best first. A card whose face has yet to arrive takes nothing. */
export function targetsOf(card) {
  const [board, source] = [card.closest(".board"), card.parentElement];
  if (!isAhead(board)) return words(card.dataset.to).map((name) => pileNamed(board, name));
  if (!canLift(card)) return [];
  if (board.dataset.jumps) return landingsOf(source);
  const size = runFrom(card).length;
  return pilesOf(board)
    .filter((pile) => pile !== source && fit(pile, card) !== null && size <= room(board, pile))
    .sort((one, other) => fit(one, card) - fit(other, card));
}

/** Whether only the server knows if the pile takes the card, since the face on top of it has yet to arrive. */
export function isUnsure(card, pile) {
  const source = card.parentElement;
  const top = topOf(pile);
  return Boolean(top) && "turning" in top.dataset && pile !== source && pile.parentElement.matches(".columns, .row") && canLift(card);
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
    const targets = targetsOf(card).filter((pile) => !(isCell(pile) && isCell(source)));
    const [target] = targets.sort((one, other) => turn(one) - turn(other));
    if (!target) return null;
    this.#size = size;
    this.#visited = [...visited.filter((name) => name !== nameOf(target)), nameOf(target)];
    return target;
  }

  end() {
    this.#visited = [];
  }
}
