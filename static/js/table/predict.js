// What the table will look like once the server has applied the queued actions.
import { cardsOf, isAhead, isColumn, isDown, lists, nameOf, pileNamed, topOf, words } from "./piles.js";
import { StockMemory } from "./stock.js";

const BOARDS_KEPT = 60;

export class Forecast {
  #boards = new Map(); // by depth, so that Undo can be shown at once
  #stock = new StockMemory();

  /** The game changed in a way that this page did not see. */
  forget() {
    this.#boards.clear();
  }

  /** A copy of the server's table with the actions shown on it. */
  table(confirmed, actions) {
    const table = confirmed.cloneNode(true);
    let depth = Number(table.dataset.depth);
    let board = table.querySelector(".board");
    const slot = board;
    this.#boards.set(depth, board);
    this.#stock.learn(board);
    for (const action of actions) {
      if (action === "finish") {
        table.querySelector('[data-control="finish"]')?.remove();
        break;
      }
      if (action === "undo") {
        if (!this.#boards.has(depth - 1)) {
          table.dataset.awaiting = "undo"; // of a move that this page did not see
          break;
        }
        board = this.#boards.get(--depth).cloneNode(true);
      } else {
        board = board.cloneNode(true);
        if (action === "s") turnStock(board, this.#stock);
        else move(board, action);
        this.#boards.set(++depth, board);
      }
      board.dataset.ahead = "";
    }
    this.#boards.delete(depth - BOARDS_KEPT);
    if (actions.length) {
      const shown = board.cloneNode(true);
      shown.dataset.ahead = "";
      if (shown.dataset.jumps) markJumps(shown);
      slot.replaceWith(shown);
      dropStale(table, depth);
    }
    return table;
  }
}

function dropStale(table, depth) {
  delete table.dataset.hint;
  delete table.dataset.verdict;
  for (const lit of table.querySelectorAll("[data-lit]")) delete lit.dataset.lit;
  table.querySelector('[data-control="rewind"]')?.remove();
  table.querySelector(".notice").replaceChildren();
  table.querySelector(".cover").replaceChildren();
  table.querySelector('[data-control="undo"]').setAttribute("aria-disabled", depth === 0);
}

function move(board, action) {
  const [, from, to, size = 1] = action.match(/^(\w+?)(?:-(\w+?))?(?:x(\d+))?$/);
  const source = pileNamed(board, from);
  const run = source ? cardsOf(source).slice(-size) : [];
  if (!run.length) return;
  const target = pileNamed(board, to ?? (isAhead(board) ? "" : words(run[0].dataset.to)[0]));
  const jumps = Boolean(board.dataset.jumps);
  if (target) lay(target, jumps ? cardsOf(source) : run);
  else for (const card of run) card.dataset.waiting = "";
  if (jumps) closeGap(source, !target);
  else uncover(source);
}

function lay(pile, cards) {
  pile.append(...cards);
  if (!isColumn(pile)) for (const card of pile.children) card.inert = !isDown(card) && card !== pile.lastElementChild;
}

function uncover(pile) {
  const top = topOf(pile);
  if (top && isDown(top)) top.dataset.turning = "";
  else if (top) top.inert = false;
}

/** A pile whose tap is with the server stays in sight, but gives up its number: wherever it lands, it leaves here. */
function closeGap(pile, waiting) {
  const row = pile.parentElement;
  if (waiting) pile.dataset.pile = "p0";
  else pile.remove();
  renumber(row);
}

function renumber(row) {
  [...row.children].filter((pile) => nameOf(pile) !== "p0").forEach((pile, at) => (pile.dataset.pile = `p${at + 1}`));
}

function markJumps(board) {
  const piles = [...board.querySelector(".row").children].filter((pile) => nameOf(pile) !== "p0");
  const tops = piles.map(topOf);
  piles.forEach((pile, at) => {
    const open = words(board.dataset.jumps).filter((jump) => lists(tops[at - jump]?.dataset.takes, tops[at]));
    if (open.length) pile.dataset.open = open.join(" ");
    else delete pile.dataset.open;
  });
}

function turnStock(board, memory) {
  const stock = pileNamed(board, "s");
  if (!stock.children.length && stock.dataset.refill) {
    for (const card of cardsOf(pileNamed(board, stock.dataset.refill))) {
      card.remove();
      stock.insertAdjacentHTML("beforeend", '<span data-card="#"><i></i></span>');
    }
    return;
  }
  for (const name of words(stock.dataset.deals)) {
    const card = stock.lastElementChild;
    if (!card) break;
    const known = memory.next(board);
    if (known) card.remove();
    else card.dataset.turning = "";
    lay(name === "row" ? newPile(board) : pileNamed(board, name), [known ?? card]);
  }
}

function newPile(board) {
  const row = board.querySelector(".row");
  const pile = row.appendChild(document.createElement("div"));
  pile.dataset.pile = "p";
  renumber(row);
  return pile;
}
