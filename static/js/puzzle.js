// @ts-check
// A puzzle on the table. It stands in for the table's game, so that cards are tapped, dragged and keyed as in any other.
import { hooks } from "./table/hooks.js";
import { takeOverButtons } from "./table/input/buttons.js";
import { Cursor } from "./table/input/cursor.js";
import { Hand } from "./table/input/hand.js";
import { Keys } from "./table/input/keys.js";
import { Dragging } from "./table/input/pointer.js";
import { isInert } from "./table/piles.js";
import { once } from "./table/sync/requests.js";
import { stepAfter } from "./table/sync/step.js";
import { settle } from "./table/view/drawing.js";
import { shake } from "./table/view/motion.js";
import { showNotices } from "./table/view/notices.js";
import { playSounds } from "./table/view/sounds.js";

const PATIENCE_MS = 10000;
const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));

/** @type {(parent: ParentNode, selector: string) => HTMLElement} */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

class Puzzle extends EventTarget {
  table = part(form, "#table");
  confirmed = /** @type {HTMLElement} */ (this.table.cloneNode(true));
  forecast = { depth: 0, undos: 0, redos: 0, knownRedos: 0 }; // there is nothing to undo
  /** @type {HTMLElement | null} The board that is shown while an answer is on its way. */
  #ahead = null;
  #requests = 0;
  #looks = 0; // taps on a stock that comes round, which the server has yet to answer

  get board() {
    return part(this.table, ".board");
  }

  get takesMoves() {
    return !this.#ahead && !isInert(this.board);
  }

  /** @param {{action: string}} item */
  act(item) {
    const isLook = item.action === "s" && Boolean(this.board.querySelector("[data-refill]"));
    if (!(this.takesMoves || (isLook && this.#looks)) || item.action === "collect") return this.draw();
    const board = this.#ahead ?? part(this.confirmed, ".board");
    this.tell("acted", item);
    this.#send({ actions: item.action }, stepAfter({ board, faces: [] }, item)?.board ?? board);
    if (isLook) this.#looks++;
  }

  /** The server says why. @param {string} action @param {HTMLElement[]} cards */
  refuse(action, cards = []) {
    if (!this.takesMoves || action === "collect") return this.draw();
    this.tell("acted", { action, refused: true });
    this.#send({ actions: action }, null);
    shake(cards);
  }

  /** @param {string} control */
  press(control) {
    if (this.#ahead) return;
    this.tell("acted", { action: control });
    this.#send({ [control]: "on" }, part(this.confirmed, ".board"));
  }

  /** @param {Record<string, string>} fields @param {HTMLElement | null} ahead */
  async #send(fields, ahead) {
    const [mine, taps] = [++this.#requests, Number(this.confirmed.dataset.taps) + this.#looks];
    const hadFocus = Boolean(document.activeElement?.closest(".board, dialog, [data-control=moves]"));
    this.#ahead = ahead;
    this.draw();
    const { status = 500, content } = await once(form.action, { ...fields, taps }, PATIENCE_MS);
    if (mine !== this.#requests) return;
    [this.#ahead, this.#looks] = [null, 0];
    const [before, table] = [this.confirmed, content && part(content, "#table")];
    if (!table && status >= 500) return this.tell("declined", ahead ? "needsLine" : "illegal");
    if (!content || !table) return location.assign(form.dataset.list ?? "/"); // signed out, say, or past the limit
    if (status === 200) {
      this.confirmed = document.adoptNode(table);
      part(document, "#moves").replaceWith(part(content, "#moves"));
      history.replaceState(null, "", table.dataset.address); // for a reload
    }
    this.tell("heard", { before, table });
    this.draw();
    const onward = table.dataset.puzzle === "right" ? "next" : "again";
    if (hadFocus && isInert(this.board)) part(this.table, `[data-control="${onward}"]`).focus();
  }

  draw() {
    const next = /** @type {HTMLElement} */ (this.confirmed.cloneNode(true));
    if (this.#ahead) part(next, ".board").replaceWith(this.#ahead.cloneNode(true));
    next.toggleAttribute("data-busy", Boolean(this.#ahead));
    this.tell("drawing", next);
    settle(this.table, next);
    this.tell("drawn");
  }

  /** @param {string} name @param {(detail: any) => void} listener */
  on(name, listener) {
    this.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
  }

  /** @param {string} name @param {unknown} [detail] */
  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

/** @param {object} own The game's hooks. */
function start(own) {
  const { start: startGame } = /** @type {{start: (game: Puzzle, hand: Hand) => void}} */ (Object.assign(hooks, own));
  const puzzle = new Puzzle();
  const hand = new Hand(puzzle);
  const dragging = new Dragging(puzzle.table, hand);
  puzzle.on("drawing", () => dragging.tidy());
  puzzle.on("drawn", () => dragging.refresh());
  // The list of keys is a game's, and is not on this page.
  addEventListener("keydown", (event) => event.key === "?" && event.stopImmediatePropagation());
  new Keys(puzzle, hand, new Cursor(puzzle));
  takeOverButtons(puzzle, hand);
  playSounds(puzzle);
  showNotices(puzzle);
  startGame(puzzle, hand);
  puzzle.draw();
  form.dataset.ready = "";
}

const link = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[data-hooks]"));
Promise.resolve(link ? import(link.href) : {}).then(start);
