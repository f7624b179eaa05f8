// What the table will look like once the server has applied the queued actions.
import { digits } from "../../time.js";
import { hooks } from "../hooks.js";
import { isInert } from "../piles.js";
import { safeCard } from "./collect.js";
import { finished, lacksFaces, playedOut } from "./finish.js";
import { snapshotOf, snapshotOfFaces, stepOf, withSnapshotFaces } from "./snapshots.js";
import { stepAfter } from "./step.js";

const STEPS_KEPT = 60;
const MOST_REDOS = 500; // as the server

export const isShown = (item) => Boolean(item?.action) && !item.refused;

export class Forecast {
  #confirmed;
  #past = new Map(); // the server's game: a step for each depth that this page knows, those that Redo leads to included
  #line; // the same, with the queued actions made
  #depth;
  #redos;
  #made = []; // for each queued action, the depth and the step that it leads to
  #branches = 0; // counts the actions that left nothing to redo
  #deal;

  /** With an offline `deal` (offline/play/deal.js), every face and every earlier step is known. */
  constructor(deal) {
    this.#deal = deal;
  }

  /** Begins again from a table of the server's. If it is `inStep`, it came of the actions that were added here. */
  start(confirmed, inStep, faces = []) {
    const applied = inStep ? confirmed.dataset.seq - this.#confirmed.dataset.seq : Infinity;
    if (applied > this.#made.length) this.#past = new Map();
    else for (const { depth, step } of this.#made.slice(0, applied)) this.#past.set(depth, step);
    this.#confirmed = confirmed;
    this.#depth = Number(confirmed.dataset.depth);
    this.#redos = Number(confirmed.dataset.redos);
    for (const depth of this.#past.keys()) if (depth > this.#depth + this.#redos || depth < this.#depth - STEPS_KEPT) this.#past.delete(depth);
    const finishes = Boolean(confirmed.querySelector('[data-control="finish"]'));
    this.#past.set(this.#depth, { faces, ...this.#past.get(this.#depth), board: confirmed.querySelector(".board"), finishes });
    this.#deal?.stepsOf(confirmed).forEach((step, depth) => this.#past.set(depth, step));
    [this.#line, this.#made] = [new Map(this.#past), []];
  }

  /** How many times Undo can be shown at once. */
  get undos() {
    return this.#depth - Math.min(...this.#line.keys());
  }

  get depth() {
    return this.#depth;
  }

  /** Where the queue leads. */
  get step() {
    return this.#line.get(this.#depth);
  }

  /** The stock's faces that are known on the server's table. */
  get confirmedFaces() {
    return this.#past.get(Number(this.#confirmed.dataset.depth)).faces;
  }

  get moves() {
    return this.#made.reduce((sum, { moves }) => sum + moves, Number(this.#confirmed.dataset.moves));
  }

  get actions() {
    return this.#made.length;
  }

  get redos() {
    return this.#redos;
  }

  /** How many times Redo can be shown at once. */
  get knownRedos() {
    let count = 0;
    while (count < this.#redos && this.#line.has(this.#depth + count + 1)) count++;
    return count;
  }

  /** Whether the rules forbid an action here. */
  forbids(action) {
    return !stepAfter(this.#line.get(this.#depth), { action });
  }

  /** How many undos take back the last move of cards and the stock taps since, or 0 if this page does not know. */
  get undosToCardMove() {
    for (let depth = this.#depth; this.#line.get(depth)?.item && this.#line.has(depth - 1); depth--) {
      if (depth === 1 || this.#line.get(depth).item.action !== "s") return this.#depth - depth + 1;
    }
    return 0;
  }

  /** Fills in the past from before this page. `load(depth)` gives the boards below that depth, the latest first. */
  async recall(load) {
    const past = this.#past;
    const oldest = Math.min(...this.#line.keys());
    const boards = await load(oldest);
    if (past !== this.#past) return;
    boards.forEach((board, at) => [past, this.#line].forEach((steps) => steps.set(oldest - 1 - at, { board, faces: [] })));
  }

  /** The same for what Redo leads to. `load(depth)` gives the steps above that depth, the next first. */
  async recallRedos(load) {
    const [past, branches, newest] = [this.#past, this.#branches, this.#depth + this.knownRedos];
    const steps = await load(newest);
    if (past !== this.#past || branches !== this.#branches) return;
    steps.forEach((step, at) => [past, this.#line].forEach((known) => known.set(newest + 1 + at, step)));
  }

  /** Makes a queued action. Returns it as it must now be sent, or null if it no longer holds. */
  add(item) {
    if (isInert(this.#line.get(this.#depth).board)) return null;
    const by = { undo: -1, redo: 1, restart: -this.#depth }[item.action];
    const queued = by === undefined ? this.#goOn(item) : this.#goBy(by, item);
    if (!queued) return null;
    const step = this.#line.get(this.#depth);
    this.#made.push({ action: queued.action, depth: this.#depth, step, moves: by <= 0 ? 0 : (step.moves ?? 1) });
    return queued;
  }

  #goBy(by, item) {
    const depth = this.#depth + by;
    const step = this.#line.get(depth) ?? (item.leadsTo && stepOf(item.leadsTo));
    if (!step || depth < 0 || this.#redos < by) return null;
    this.#line.set((this.#depth = depth), step);
    this.#redos = item.action === "restart" ? 0 : Math.min(MOST_REDOS, this.#redos - by);
    if (this.#deal) return item;
    // Far down a queue, the step comes of actions that will be made again after a reload.
    const isNeeded = this.#made.length < STEPS_KEPT || step === this.#past.get(depth);
    return isNeeded ? { leadsTo: snapshotOf(step), ...item } : item;
  }

  #goOn(item) {
    const { board, faces: known } = this.#line.get(this.#depth);
    const faces = withSnapshotFaces(known, item.faces ?? []);
    const step = this.#after({ board, faces }, item);
    if (!step) return null;
    this.#line.set(++this.#depth, step);
    this.#redos = 0;
    this.#branches++;
    const shown = faces.slice(0, Math.max(0, faces.length - step.faces.length));
    return shown.some(Boolean) && !this.#deal ? { ...step.item, faces: snapshotOfFaces(shown) } : step.item;
  }

  #after(step, item) {
    if (this.#deal) return this.#deal.after(step, item);
    return item.action === "finish" ? { ...finished(step), item } : stepAfter(step, item);
  }

  /**
   * Makes a queue again, keeping what is still the same cards to the same places. `refused` is the item that stood before it, if the server refused one.
   * Returns the items to send, and how many moves that were shown will not be made.
   */
  revise(queue, refused) {
    const items = [];
    const held = isShown(refused) && refused.action !== "undo" ? [false] : []; // for each move that has not been undone
    for (const item of queue) {
      if (item.action === "undo" && held.pop() === false) continue; // its move is gone already
      const shown = isShown(item);
      const same = shown ? this.add(item) : item;
      if (same) items.push(same);
      if (shown && item.action !== "undo") held.push(Boolean(same));
    }
    return { items, lost: held.filter((holds) => !holds).length };
  }

  /** A copy of the server's table with the actions shown on it. */
  table() {
    const table = this.#confirmed.cloneNode(true);
    if (!this.#made.length) return table;
    const board = this.#line.get(this.#depth).board.cloneNode(true);
    board.dataset.ahead = "";
    table.querySelector(".board").replaceWith(board);

    const control = (name) => table.querySelector(`[data-control="${name}"]`);
    table.querySelector(".moves b").textContent = digits(this.moves);
    table.querySelector(".tally b")?.replaceChildren(digits(hooks.tally(board)));
    control("redo").setAttribute("aria-disabled", this.#redos === 0);
    control("undo").setAttribute("aria-disabled", this.#depth === 0);
    delete table.dataset.hint;
    delete table.dataset.verdict;
    for (const lit of table.querySelectorAll("[data-lit]")) delete lit.dataset.lit;
    // Turning the stock is no way out of a dead end.
    if ("stuck" in table.dataset && !this.#confirmed.dataset.verdict && this.#made.every(({ action }) => action === "s")) return table;
    delete table.dataset.stuck;
    const step = this.#line.get(this.#depth);
    step.finishes ??= Boolean(playedOut(step)) || (lacksFaces(step) && Boolean(this.#confirmed.querySelector('[data-control="finish"]')));
    table.querySelector(".offer").replaceChildren(...(step.finishes ? [document.getElementById("finish").content.cloneNode(true)] : []));
    control("collect").hidden = step.finishes || !safeCard(board);
    table.querySelector(".notice").replaceChildren();
    return table;
  }
}
