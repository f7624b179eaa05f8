// A run from king to ace goes home by itself, and cards that cannot move are dimmed.
import { canLift, cardsOf, carries, having, isDown, lay, notation, rankOf, runFrom, topOf, uncover } from "../../js/table/piles.js";
import { afterGliding } from "../../js/table/view/flourishes.js";
import { faceOf } from "../../js/table/view/motion.js";

const SUIT = 13;

export const tally = (board) => `${having(board, "home").filter(topOf).length}/${having(board, "home").length}`;

export function afterStep({ board, item, target }) {
  const columns = having(board, "column");
  if (!target && columns.map(topOf).some(isDown)) item.unsure = true; // a dealt card may complete a suit unseen
  for (const column of target ? [target] : columns) clearSuit(board, column);
  for (const card of board.querySelectorAll(".columns button")) card.toggleAttribute("data-dim", !canLift(card));
}

/** The highest whole run that joins another in its suit, and then the one that makes the longest. */
export function finishingMove(board) {
  if (topOf(having(board, "stock")[0])) return null;
  const heads = having(board, "column").map((column) => cardsOf(column).find(canLift)).filter(Boolean);
  const joins = heads.flatMap((onto) => heads.filter((head) => carries(topOf(onto.parentElement), head)).map((head) => [head, onto]));
  joins.sort(([one, ontoOne], [other, ontoOther]) => rankOf(other) - rankOf(one) || rankOf(ontoOther) - rankOf(ontoOne));
  return joins.length ? notation(joins[0][0], joins[0][1].parentElement) : null;
}

function clearSuit(board, target) {
  const cards = cardsOf(target);
  const king = cards[cards.length - SUIT];
  if (!king || !canLift(king)) return;
  lay(having(board, "home").find((home) => !topOf(home)), runFrom(king).reverse());
  uncover(target);
}

export function start(game) {
  const suits = (table) => having(table, "home").filter(topOf);
  game.on("answered", ({ before, table, control }) => {
    const count = suits(table).length;
    if (control || table.dataset.status === "won" || count <= suits(before).length) return;
    const home = having(game.board, "home")[count - 1];
    game.tell("suit");
    afterGliding(home, () => glow(home));
  });
}

function glow(home) {
  const shine = ["0 0 0 0 #ffd35c", "0 0 18px 10px #ffd35c", "0 0 0 0 #ffd35c00"];
  const transform = ["scale(1)", "scale(1.25)", "scale(1)"];
  if (topOf(home)) faceOf(topOf(home)).animate({ transform, boxShadow: shine }, 450);
}
