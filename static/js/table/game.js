// The game as this page knows it: the server's last table, with the outbox shown on top.
import { Clock } from "./clock.js";
import { shake } from "./motion.js";
import { Outbox } from "./outbox.js";
import { canLift, canPlaceAhead, isAhead, nameOf, notation, pileNamed, runFrom, targetsOf, topOf, isDown } from "./piles.js";
import { Forecast } from "./predict.js";
import { settle } from "./settle.js";

/**
 * Sends "drawing" and "drawn" around every change to the table, "acted" for each action, "answered" for each answer,
 * and "suit", "won" and "restarted" when the answer shows one of those.
 */
export class Game extends EventTarget {
  #forecast = new Forecast();
  #lastTapped = null;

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
    this.draw();
    this.outbox.flush();
  }

  tap(card) {
    if (!card.isConnected || !runFrom(card).length) return;
    const targets = targetsOf(card);
    const again = this.#lastTapped === card;
    if (!isAhead(this.board) || !canLift(card)) this.act(notation(card), targets.length ? null : runFrom(card));
    // Naming the target makes what was shown what happens. Only the server knows where a second tap goes on to.
    else if (!again && canPlaceAhead(card, targets)) this.act(notation(card, nameOf(targets[0])));
    else this.act(notation(card));
    this.#lastTapped = card;
  }

  drop(card, pile) {
    if (!pile) return this.draw();
    const top = topOf(pile);
    const onTrust = isAhead(this.board) && ((top && isDown(top) && nameOf(pile)[0] === "t") || this.board.querySelector("[data-waiting]"));
    this.act(notation(card, nameOf(pile)), onTrust || targetsOf(card).includes(pile) ? null : []);
  }

  turnStock() {
    const stock = pileNamed(this.board, "s");
    if (stock) this.act("s", isAhead(this.board) || "open" in stock.dataset ? null : [stock]);
  }

  undo() {
    if (this.table.querySelector('[data-control="undo"]').getAttribute("aria-disabled") !== "true") this.act("undo");
  }

  /** `refused` lists what to shake if the markup already says that the action will not do. */
  act(action, refused = null) {
    this.#lastTapped = null;
    if (!this.board.inert && !this.outbox.has("restart", "rewind", "give-up", "pause")) {
      this.outbox.add({ action, doomed: Boolean(refused) });
      this.#tell("acted", { action, refused });
    }
    this.draw();
    shake(refused ?? []);
  }

  press(control) {
    if (!this.outbox.has(control)) this.outbox.add({ control });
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
    const next = this.#forecast.table(this.confirmed, this.outbox.unseen(this.seq));
    next.toggleAttribute("data-busy", !this.outbox.isEmpty);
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
