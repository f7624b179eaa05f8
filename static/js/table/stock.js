// Klondike's stock comes round in the same order, so a player who has been through it once need not wait to see a card
// again. This remembers only what the server has already shown, and keeps it out of the page until it is turned.
import { pileNamed } from "./piles.js";

export class StockMemory {
  #seen = []; // the waste and then the stock, in the order turned, as far as they are known

  learn(board) {
    const waste = pileNamed(board, "w");
    if (!waste || !board.querySelector("[data-card]")) return;
    this.#seen = [...waste.children, ...this.#hiddenOn(board)];
  }

  /** The stock's next card, if all of the stock is known. */
  next(board) {
    const hidden = this.#hiddenOn(board);
    if (hidden.length !== pileNamed(board, "s").children.length) return null;
    const card = hidden[0].cloneNode(true);
    delete card.dataset.lit;
    return card;
  }

  #hiddenOn(board) {
    const showing = new Set([...board.querySelectorAll("button[data-card]")].map((card) => card.dataset.card));
    return this.#seen.filter((card) => !showing.has(card.dataset.card));
  }
}
