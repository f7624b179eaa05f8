// @ts-check
// The chain grows with each card from the peaks, and a tap on the stock ends it. layout.py marks the same.
import { digits } from "../../js/time.js";

/** @param {HTMLElement} board */
export const tally = (board) => board.dataset.chain ?? "0";

/** @param {{board: HTMLElement, item: {action: string}}} step */
export function afterStep({ board, item }) {
  const chain = item.action === "s" ? 0 : Number(tally(board)) + 1;
  const best = Math.max(chain, Number(board.dataset.best ?? 0));
  Object.assign(board.dataset, { chain, best, shown: chain > 1 ? `×${digits(chain)}` : "" });
}
