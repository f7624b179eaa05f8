// A row whose piles jump to the left, as in Accordion.
import { cardsOf, lists, topOf, words } from "./piles.js";

const rowOf = (board) => [...board.querySelector(".row").children];
const reachOf = (board) => words(board.dataset.jumps).map(Number);
const takes = (under, card) => Boolean(under) && under !== card && lists(under.dataset.takes, card);
const jumpsFrom = (tops, at, reach) => reach.filter((jump) => takes(tops[at - jump], tops[at]));
const jumpsIn = (tops, reach) => tops.flatMap((_, at) => jumpsFrom(tops, at, reach).map((jump) => [at, at - jump]));
const after = (tops, from, to) => tops.map((top, at) => (at === to ? tops[from] : top)).filter((_, at) => at !== from);

/** Jumps open after the best next one, jumps open now, and tops that still match some other. */
function outlook(tops, reach) {
  const jumps = jumpsIn(tops, reach);
  const later = Math.max(0, ...jumps.map((jump) => 1 + jumpsIn(after(tops, ...jump), reach).length));
  return [later, jumps.length, tops.filter((top) => tops.some((other) => takes(other, top))).length];
}

/** The piles that a pile can jump onto, the better first. */
export function landingsOf(pile) {
  const board = pile.closest(".board");
  const [row, reach] = [rowOf(board), reachOf(board)];
  const [tops, from] = [row.map(topOf), row.indexOf(pile)];
  const landings = jumpsFrom(tops, from, reach).map((jump) => from - jump);
  landings.sort((...pair) => {
    const [one, other] = pair.map((to) => outlook(after(tops, from, to), reach));
    return other.map((count, at) => count - one[at]).find(Boolean) ?? 0;
  });
  return landings.map((to) => row[to]);
}

/** Takes a pile out of the row, which closes up, and returns its cards. */
export function takeOut(pile) {
  const row = pile.parentElement;
  const cards = cardsOf(pile);
  pile.remove();
  renumber(row);
  return cards;
}

export function newPile(board) {
  const row = board.querySelector(".row");
  const pile = row.appendChild(document.createElement("div"));
  renumber(row);
  return pile;
}

function renumber(row) {
  [...row.children].forEach((pile, at) => (pile.dataset.pile = `p${at + 1}`));
}

export function markJumps(board) {
  const row = rowOf(board);
  const [tops, reach] = [row.map(topOf), reachOf(board)];
  row.forEach((pile, at) => {
    const open = jumpsFrom(tops, at, reach);
    if (open.length) pile.dataset.open = open.join(" ");
    else delete pile.dataset.open;
  });
}
