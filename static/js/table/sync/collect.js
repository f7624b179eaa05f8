// Sending safe cards home ahead of the server, by the rule in games/engine/columns.py.
import { having, isDown, lay, pileNamed, topOf, uncover, words } from "../piles.js";

const OTHER_COLOUR = { S: "HD", C: "HD", H: "SC", D: "SC" };
const homeOf = (board, suit) => pileNamed(board, `h${suit}`);

function isSafe(board, card) {
  const [rank, suit] = ["_A23456789TJQK".indexOf(card.dataset.card[0]), card.dataset.card[1]];
  if (homeOf(board, suit).children.length !== rank - 1) return false;
  const lowest = (suits) => Math.min(...[...suits].map((each) => homeOf(board, each).children.length));
  const [other, own] = [lowest(OTHER_COLOUR[suit]), lowest(OTHER_COLOUR[OTHER_COLOUR[suit][0]])];
  return (other >= rank - 2 && own >= rank - 3) || (other >= rank - 1 && !homeOf(board, suit).dataset.lifts);
}

const topsOf = (board) => words(board.dataset.collects).flatMap((role) => having(board, role).map(topOf)).filter(Boolean);

/** `byItself` leaves the cards that were brought down from home. */
export const safeCard = (board, byItself = false) =>
  topsOf(board).find((card) => !isDown(card) && !(byItself && "kept" in card.dataset) && isSafe(board, card));

/** Changes a step, and returns how many cards went. A face that has yet to arrive may be safe too. */
export function collect({ board, item }, byItself) {
  let count = 0;
  for (let card; (card = safeCard(board, byItself)); count++) {
    const source = card.parentElement;
    delete card.dataset.last;
    lay(homeOf(board, card.dataset.card[1]), [card]);
    uncover(source);
  }
  item.unsure ||= topsOf(board).some(isDown);
  return count;
}
