// Sending safe cards home ahead of the server, by the rule in games/engine/columns.py.
import { having, isDown, lay, rankOf, suitOf, takes, topOf, uncover, words } from "../piles.js";

const SUITS = "SHDC";
const homeFor = (board, card) => having(board, "home").find((home) => takes(home, card));

/** The rank up to which every copy of each of these suits is home. */
function levelOf(board, suits) {
  const homes = having(board, "home");
  const sizes = (suit) => homes.filter((home) => topOf(home) && suitOf(topOf(home)) === suit).map((home) => home.children.length);
  return Math.min(...[...suits].map(sizes).map((each) => (each.length * SUITS.length < homes.length ? 0 : Math.min(...each))));
}

function isSafe(board, card) {
  const [home, below] = [homeFor(board, card), rankOf(card) - 1];
  if (!home || levelOf(board, suitOf(card)) < below) return false;
  const buildersOf = (suit) => words(board.dataset.builds)[SUITS.indexOf(suit)];
  const onIt = buildersOf(suitOf(card));
  const [first, second] = [levelOf(board, onIt), levelOf(board, buildersOf(onIt[0]))];
  return (first >= below - 1 && second >= below - 2) || (first >= below && !home.dataset.lifts);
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
    lay(homeFor(board, card), [card]);
    uncover(source);
  }
  item.unsure ||= topsOf(board).some(isDown);
  return count;
}
