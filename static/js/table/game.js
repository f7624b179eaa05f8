// The game as this page knows it: the server's last table, with the outbox shown on top.
import { Clock } from "./clock.js";
import { afterFrame, isStill, setOff, shake } from "./motion.js";
import { Outbox } from "./outbox.js";
import { canLift, canPlaceAhead, isAhead, isDown, nameOf, notation, pileNamed, runFrom, targetsOf, topOf, words } from "./piles.js";
import { Forecast } from "./predict.js";
import { settle } from "./settle.js";

/**
 * Sends "drawing" and "drawn" around every change to the table, "acted" for each action, "answered" for each answer,
 * and "suit", "won" and "restarted" when the answer shows one of those.
 */
export class Game extends EventTarget {
  #forecast = new Forecast();
  #lastTapped = null;
  #behind = false; // an action has been taken that the table does not show yet

  constructor(table, url) {
    super();
    this.table = table;
    this.url = url;
    this.confirmed = table.cloneNode(true);
    this.clock = new Clock(table);
    this.clock.set(this.confirmed);
    this.outbox = new Outbox(url, this.seq, this);
  }

  get seq() {
    return Number(this.confirmed.dataset.seq);
  }

  get board() {
    return this.table.querySelector(".board");
  }

  start() {
    // Input is always read against a table that shows everything before it.
    for (const name of ["pointerdown", "keydown", "submit"]) addEventListener(name, () => this.#catchUp(), true);
    this.draw();
    this.outbox.flush();
  }

  tap(card) {
    const run = card.isConnected ? runFrom(card) : [];
    if (!run.length) return this.draw();
    const targets = targetsOf(card);
    const again = this.#lastTapped === card;
    if (isAhead(this.board) && canLift(card)) {
      // Naming the target makes what was shown what happens. Only the server knows where a second tap goes on to.
      const pile = !again && canPlaceAhead(card, targets) ? targets[0] : null;
      this.act(notation(card, pile && nameOf(pile)), null, [run, pile]);
    } else this.act(notation(card), targets.length ? null : run, [run, targets[0]]);
    this.#lastTapped = card;
  }

  drop(card, pile) {
    if (!pile) return this.draw();
    const top = topOf(pile);
    const unknown = (top && isDown(top) && nameOf(pile)[0] === "t") || this.board.querySelector("[data-waiting]");
    const taken = (isAhead(this.board) && unknown) || targetsOf(card).includes(pile);
    this.act(notation(card, nameOf(pile)), taken ? null : [], [runFrom(card), pile]);
  }

  turnStock() {
    const stock = pileNamed(this.board, "s");
    if (!stock) return;
    const first = pileNamed(this.board, words(stock.dataset.deals)[0]) ?? this.board.querySelector(".row > :last-child");
    const [from, to] = stock.children.length ? [stock, first] : [first, stock];
    const refused = isAhead(this.board) || "open" in stock.dataset ? null : [stock];
    this.act("s", refused, (from === stock || stock.dataset.refill) && topOf(from) && [[topOf(from)], to]);
  }

  undo() {
    if (this.table.querySelector('[data-control="undo"]').getAttribute("aria-disabled") !== "true") this.act("undo");
  }

  /**
   * `refused` lists what to shake if the markup already says that the action will not do.
   * `first` is some cards and a pile: they set off for it in this frame, and the rest of the work waits for the next.
   */
  act(action, refused = null, first = null) {
    this.#lastTapped = null;
    // While the cards shown are not where they will be, a move would be made with the wrong card.
    const { awaiting } = this.table.dataset;
    if (this.board.inert || (awaiting && !(awaiting === "undo" && action === "undo"))) return this.draw();
    this.outbox.add({ action, doomed: Boolean(refused) });
    this.table.toggleAttribute("data-busy", true);
    this.#behind = true;
    if (refused?.length) shake(refused);
    else if (first && !refused && !isStill()) setOff(...first);
    else this.#catchUp();
    afterFrame(() => this.#catchUp());
    this.#tell("acted", { action, refused });
  }

  #catchUp() {
    if (this.#behind) this.draw();
  }

  press(control) {
    if (!this.outbox.has(control)) this.outbox.add({ control });
    this.outbox.flush();
    this.draw();
  }

  answered(table, surprising, control) {
    if (surprising) this.#forecast.forget();
    const before = this.confirmed;
    this.confirmed = table;
    this.clock.set(table);
    this.draw();
    this.#tell("answered", { before, table });
    const suits = (each) => each.querySelectorAll(".spider .homes > :not(:empty)");
    if (control === "restart" && table.dataset.depth === "0") this.#tell("restarted");
    else if (table.dataset.status === "won" && before.dataset.status !== "won") this.#tell("won");
    else if (!control && suits(table).length > suits(before).length) {
      this.#tell("suit", pileNamed(this.board, `h${suits(table).length}`));
    }
  }

  troubled(yes) {
    this.#tell("troubled", yes);
  }

  draw() {
    if (this.#behind) this.outbox.flush();
    this.#behind = false;
    const next = this.#forecast.table(this.confirmed, this.outbox.unseen(this.seq));
    next.toggleAttribute("data-busy", !this.outbox.isEmpty);
    const awaited = ["restart", "rewind", "give-up", "pause"].find((control) => this.outbox.has(control));
    if (awaited) next.dataset.awaiting = awaited;
    this.#tell("drawing");
    settle(this.table, next);
    this.clock.draw();
    this.#tell("drawn");
  }

  on(name, listener) {
    this.addEventListener(name, (event) => listener(event.detail));
  }

  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
