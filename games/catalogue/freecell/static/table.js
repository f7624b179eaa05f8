// Free cells and empty columns limit how long a run may move.
import { isCell, isColumn, pilesOf, runFrom, takes, topOf } from "../../js/table/piles.js";

function room(target) {
  const empty = pilesOf(target.closest(".board")).filter((pile) => pile !== target && !topOf(pile));
  return (empty.filter(isCell).length + 1) << empty.filter(isColumn).length;
}

export const accepts = (pile, card) => takes(pile, card) && runFrom(card).length <= room(pile);
