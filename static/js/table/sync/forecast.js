// What the table will look like once the server has applied the queued actions.
import { digits } from "../../time.js";
import { isInert } from "../piles.js";
import { awaitsFace, stepAfter } from "./step.js";

const STEPS_KEPT = 60;

export class Forecast {
  #confirmed;
  #past = new Map(); // the server's game: a step for each depth, as far back as this page knows it
  #line; // the same, with the queued actions made
  #depth;
  #made = []; // for each queued action, the depth and the step that it leads to
  #stuck = false; // at an action that needs a board or a face that this page has not seen

  /** Begins again from a table of the server's. If it is `inStep`, it came of the actions that were added here. */
  start(confirmed, inStep) {
    const applied = inStep ? confirmed.dataset.seq - this.#confirmed.dataset.seq : Infinity;
    if (applied > this.#made.length) this.#past = new Map();
    else for (const { depth, step } of this.#made.slice(0, applied)) this.#past.set(depth, step);
    this.#confirmed = confirmed;
    this.#depth = Number(confirmed.dataset.depth);
    for (const depth of this.#past.keys()) if (depth > this.#depth || depth < this.#depth - STEPS_KEPT) this.#past.delete(depth);
    this.#past.set(this.#depth, { board: confirmed.querySelector(".board"), faces: this.#past.get(this.#depth)?.faces ?? [] });
    [this.#line, this.#made, this.#stuck] = [new Map(this.#past), [], false];
  }

  /** How many times Undo can be shown at once. */
  get undos() {
    return this.#depth - Math.min(...this.#line.keys());
  }

  get depth() {
    return this.#depth;
  }

  /** Fills in the past from before this page. `load(depth)` gives the boards below that depth, the latest first. */
  async recall(load) {
    const past = this.#past;
    const oldest = Math.min(...past.keys());
    const boards = await load(oldest);
    if (past !== this.#past) return;
    boards.forEach((board, at) => [past, this.#line].forEach((steps) => steps.set(oldest - 1 - at, { board, faces: [] })));
  }

  /** Makes a queued action. Returns it as it must now be sent, or null if it no longer holds. */
  add(item) {
    if (this.#stuck) return item;
    let step = this.#line.get(this.#depth);
    if (isInert(step.board) || (item.action === "undo" && this.#depth === 0)) return null;
    if (item.action === "undo") {
      this.#stuck = this.undos === 0;
      if (this.#stuck) return { ...item, unsure: true };
      step = this.#line.get(--this.#depth);
    } else if (item.action !== "finish") {
      this.#stuck = !item.onto && awaitsFace(step.board, item);
      if (this.#stuck) return { ...item, waits: true };
      step = stepAfter(step, item);
      if (!step) return null;
      this.#line.set(++this.#depth, step);
      item = step.item;
    }
    this.#made.push({ action: item.action, depth: this.#depth, step });
    return item;
  }

  /**
   * Makes a queue again, keeping what is still the same cards to the same places. `refused` is a move that stood before it.
   * Returns the items to send, and how many moves that were shown will not be made.
   */
  revise(queue, refused) {
    const items = [];
    const held = refused ? [false] : []; // for each move that has not been undone
    for (const item of queue) {
      if (item.action === "undo" && held.pop() === false) continue; // its move is gone already
      const shown = item.action && !item.refused;
      const same = shown ? this.add(item) : item;
      if (same) items.push(same);
      if (shown && item.action !== "undo") held.push(Boolean(same));
    }
    return { items, lost: held.filter((holds) => !holds).length };
  }

  /** A copy of the server's table with the actions shown on it. */
  table() {
    const table = this.#confirmed.cloneNode(true);
    if (this.#stuck) table.dataset.awaiting = "cards";
    if (!this.#made.length) return table;
    const board = this.#line.get(this.#depth).board.cloneNode(true);
    board.dataset.ahead = "";
    table.querySelector(".board").replaceWith(board);

    const count = (name) => this.#made.filter(({ action }) => action === name).length;
    const moves = Number(table.dataset.moves) + this.#made.length - count("undo") - count("finish");
    table.querySelector(".moves b").textContent = digits(moves);
    table.querySelector('[data-control="undo"]').setAttribute("aria-disabled", this.#depth === 0);
    delete table.dataset.hint;
    delete table.dataset.verdict;
    for (const lit of table.querySelectorAll("[data-lit]")) delete lit.dataset.lit;
    for (const offer of table.querySelectorAll(".tray button")) if (offer.value !== "finish" || count("finish")) offer.remove();
    table.querySelector(".notice").replaceChildren();
    return table;
  }
}
