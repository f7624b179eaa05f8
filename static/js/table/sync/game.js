// The game as this page knows it: the server's last table, with the outbox shown on top.
import { isAhead, isInert, last } from "../piles.js";
import { settle } from "../view/drawing.js";
import { afterFrame, isStill, setOff, shake } from "../view/motion.js";
import { Clock } from "./clock.js";
import { Forecast } from "./forecast.js";
import { AWAITED, Outbox } from "./outbox.js";
import { csrfToken } from "./requests.js";

const NAMED = ["undo", "redo", "collect", "finish", "restart", "give-up"];

export const prefers = (name) => name in document.documentElement.dataset;

/**
 * Sends "drawing" and "drawn" around every change to the table, "heard" and "answered" around the drawing of an answer,
 * "acted" for each action, "declined" for what the page itself turns down, "unknown" when the server does not know the player,
 * and "won" and "restarted" when the answer shows one of those. A game's own script sends "suit" for one that is completed.
 */
export class Game extends EventTarget {
  #behind = false; // an action has been taken that the table does not show yet
  #begun = null; // an action whose cards have set off, and which is queued in the next frame
  #away = false;
  #unexplained = null; // the last action, if it was against the rules and the server has yet to be asked why
  unreachable = false; // the last request failed

  /** `faces` are those of the stock that an earlier page had seen. */
  constructor(table, url, pauses, faces = [], forecast = new Forecast(null)) {
    super();
    this.forecast = forecast;
    this.table = table;
    this.url = url;
    this.confirmed = table.cloneNode(true);
    this.outbox = new Outbox(url, this.seq, this);
    this.clock = new Clock(this, pauses);
    this.forecast.start(this.confirmed, false, faces);
    this.forecast.revise(this.outbox.unseen(this.seq));
  }

  get seq() {
    return Number(this.confirmed.dataset.seq);
  }

  get board() {
    return this.table.querySelector(".board");
  }

  get offline() {
    return this.unreachable || !navigator.onLine;
  }

  get unsaved() {
    return this.outbox.unsaved;
  }

  get takesMoves() {
    return !isInert(this.board) && !this.table.dataset.awaiting && !this.outbox.handedOver;
  }

  get away() {
    return this.#away;
  }

  set away(yes) {
    this.#away = yes;
    this.clock.rest(this.resting);
  }

  /** Pause was pressed, and the server has not answered it. */
  get pausing() {
    return this.outbox.latest("pause", "resume") === "pause";
  }

  get resting() {
    return this.#away || this.pausing || this.outbox.handedOver;
  }

  /** What the table shows of how the game has ended. */
  get status() {
    return this.confirmed.dataset.status;
  }

  start() {
    // Input is always read against a table that shows everything before it, and a page that goes leaves nothing unqueued.
    for (const name of ["pointerdown", "keydown", "submit", "pagehide", "visibilitychange"]) addEventListener(name, () => this.#catchUp(), true);
    this.clock.rest(this.resting);
    this.draw();
    this.outbox.flush();
  }

  /** `first` is some cards and a pile: they set off for it in this frame, and the rest of the work waits for the next. */
  act(item, first = null) {
    if (!this.takesMoves) return this.draw();
    this.#takeUp();
    this.#unexplained = null;
    const followed = prefers("autoCollect") && "collects" in this.board.dataset && !NAMED.includes(item.action);
    this.#begun = followed ? { ...item, followed } : item;
    if (first && !isStill()) {
      setOff(...first);
      this.#drawSoon();
    } else {
      const queued = this.#takeUp();
      this.draw();
      if (!queued) return;
    }
    this.tell("acted", { action: item.action });
  }

  /** Queues the action that was begun, if it holds. */
  #takeUp() {
    const queued = this.#begun && this.forecast.add(this.#begun);
    this.#begun = null;
    if (queued) this.outbox.add(queued);
    this.#behind ||= Boolean(queued);
    return queued;
  }

  /** An action that is against the rules. The server is asked why only if it has this very table, and so must refuse it. */
  refuse(action, cards = []) {
    if (!this.takesMoves) return this.draw();
    this.tell("acted", { action, refused: true });
    const isWaiting = isAhead(this.board) || this.outbox.hasActions;
    this.#unexplained = isWaiting && !this.offline ? action : null;
    if (this.offline || isWaiting) this.tell("declined", "illegal");
    else {
      this.outbox.add({ action, refused: true });
      this.#drawSoon();
    }
    if (cards.length) shake(cards);
    else this.draw();
  }

  /** Once the server has caught up, it can say why. A face that has arrived meanwhile may have made the move legal. */
  #askWhy() {
    if (!this.#unexplained || this.outbox.hasActions) return;
    const isOpen = !isInert(this.confirmed.querySelector(".board"));
    if (isOpen && this.forecast.forbids(this.#unexplained)) this.outbox.add({ action: this.#unexplained, refused: true });
    this.#unexplained = null;
  }

  #drawSoon() {
    this.table.toggleAttribute("data-busy", true);
    this.#behind = true;
    afterFrame(() => this.#catchUp());
  }

  #catchUp() {
    if (this.#behind) this.draw();
  }

  press(control) {
    this.#takeUp();
    this.#unexplained = null;
    if (this.offline && ["hint", ...AWAITED].includes(control)) return this.tell("declined", "needsLine");
    if (last(this.outbox.items)?.control !== control) this.outbox.add({ control });
    this.clock.rest(this.resting);
    this.outbox.flush();
    this.draw();
  }

  /** @returns {object} */
  fields() {
    return { ...this.clock.report(), ...(prefers("autoFinish") && { auto_finish: "on" }) };
  }

  reached(yes, status) {
    // Signed out, or the cookies are gone: the page itself explains, and what is queued is kept.
    if (status === 404 || (status === 403 && !csrfToken())) this.tell("unknown");
    if (this.unreachable !== yes) return;
    this.unreachable = !yes;
    if (!yes) this.draw();
  }

  withdrawn() {
    this.tell("declined", "needsLine");
  }

  answered({ table, control, inStep, refused }) {
    this.#takeUp();
    const { outbox, forecast, confirmed: before, status: was } = this;
    // A paused table has no cards, and the player has gone on already.
    if (inStep && "paused" in table.dataset && (outbox.hasActions || outbox.latest("resume"))) return;
    this.confirmed = table;
    forecast.start(table, inStep);
    const shown = (item) => item?.action && !item.refused;
    const { items, lost } = inStep
      ? forecast.revise(outbox.items, shown(refused) && refused.action !== "undo")
      : { items: outbox.items.filter(({ control }) => control && !AWAITED.includes(control)), lost: outbox.items.filter(shown).length };
    outbox.items = items;
    if (!inStep || refused || lost) this.#unexplained = null;
    this.#askWhy();
    this.clock.set(table, control);
    this.clock.rest(this.resting);
    this.tell("heard", { before, table, lost: table.dataset.status === "won" ? 0 : lost, stale: refused?.refused && outbox.hasActions });
    this.draw();
    this.tell("answered", { before, table, control });
    if (control === "restart" && table.dataset.depth === "0") this.tell("restarted");
    else if (table.dataset.status === "won" && was !== "won") this.tell("won");
  }

  draw() {
    this.#takeUp();
    if (this.#behind) this.outbox.flush();
    this.#behind = false;
    const next = this.forecast.table();
    next.toggleAttribute("data-busy", !this.outbox.isEmpty);
    const awaited = this.outbox.latest(...AWAITED);
    if (awaited) next.dataset.awaiting = awaited;
    if (this.pausing) cover(next);
    this.tell("drawing", next);
    settle(this.table, next);
    this.clock.draw();
    this.tell("drawn");
  }

  on(name, listener) {
    this.addEventListener(name, (event) => listener(event.detail));
  }

  tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}

function cover(table) {
  table.dataset.paused = "";
  table.querySelector(".board").setAttribute("inert", "");
  table.querySelector(".cover").replaceChildren(document.getElementById("paused").content.cloneNode(true));
}
