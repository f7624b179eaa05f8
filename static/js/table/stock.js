// Tapping the stock ahead of the server.
// Klondike's stock comes round in the same order, so a player who has been through it need not wait to see a card again.
// `faces` lists the stock from the top: a card that the server has already shown there, or null. It is kept out of the page.
import { cardsOf, isAhead, isDown, lay, pileNamed, topOf, words } from "./piles.js";
import { newPile } from "./row.js";

const BACK = '<span data-card="#"><i></i></span>';

export function canTurn(board) {
  const stock = pileNamed(board, "s");
  if (!stock) return false;
  const { deals, refill, needsCards, open } = stock.dataset;
  if (!isAhead(board)) return open !== undefined;
  const hasCards = (name) => Boolean(topOf(pileNamed(board, name)));
  if (!topOf(stock)) return Boolean(refill) && hasCards(refill);
  return needsCards === undefined || words(deals).every(hasCards);
}

/** Changes the board, and returns the faces that are then in the stock. */
export function turn(board, faces) {
  const stock = pileNamed(board, "s");
  if (!topOf(stock)) {
    const waste = cardsOf(pileNamed(board, stock.dataset.refill));
    for (const card of waste) card.remove();
    stock.innerHTML = BACK.repeat(waste.length);
    return waste.map((card) => (isDown(card) ? null : card));
  }
  const piles = words(stock.dataset.deals).slice(0, stock.children.length);
  piles.forEach((name, at) => {
    const back = topOf(stock);
    back.remove();
    back.dataset.turning = "";
    lay(name === "row" ? newPile(board) : pileNamed(board, name), [faces[at]?.cloneNode(true) ?? back]);
  });
  return faces.slice(piles.length);
}
