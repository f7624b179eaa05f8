// Turning the stock ahead of the server.
// A stock that is refilled comes round in the same order, so a player who has been through it need not wait to see a card again.
// `faces` lists its backs from the top: a card that the server has already shown there, or null. It is kept out of the page.
import { hooks } from "../hooks.js";
import { cardsOf, having, isAhead, isDown, lay, pileNamed, topOf, uncover, words } from "../piles.js";

const BACK = '<span data-card="#"><i></i></span>';

export const stockOf = (board) => having(board, "stock")[0];

export function canTurn(board) {
  const stock = stockOf(board);
  if (!stock) return false;
  const { deals, refill, needsCards, open } = stock.dataset;
  if (!isAhead(board)) return open !== undefined;
  const hasCards = (name) => Boolean(topOf(pileNamed(board, name)));
  if (!topOf(stock)) return Boolean(refill) && hasCards(refill);
  return needsCards === undefined || words(deals).every(hasCards);
}

/** Turns the stock's top card up, if it is not up yet, and returns the faces that are left. */
export function showTop(stock, faces) {
  const top = topOf(stock);
  if (!top || !isDown(top) || "turning" in top.dataset) return faces;
  if (faces[0]) top.replaceWith(faces[0].cloneNode(true));
  uncover(stock);
  return faces.slice(1);
}

/** Changes the board, and returns the faces that are then in the stock. */
export function turn(board, faces) {
  const stock = stockOf(board);
  if (!topOf(stock)) {
    const waste = cardsOf(pileNamed(board, stock.dataset.refill));
    for (const card of waste) card.remove();
    stock.innerHTML = BACK.repeat(waste.length);
    return waste.map((card) => (isDown(card) ? null : card));
  }
  for (const name of words(stock.dataset.deals).slice(0, stock.children.length)) {
    faces = showTop(stock, faces);
    lay(hooks.dealsOn(board, name), [topOf(stock)]);
  }
  return faces;
}
