// Shows the server's clock ticking.
// A clock that pauses also rests while the player is away. The server may not hear of that until later, when it leaves
// out all the time since the last move. So the page then says how far its own clock had run, which can only add time.
import { load, save } from "../../store/values.js";
import { clockText } from "../../time.js";

const JITTER_MS = 1500;
const ASLEEP_MS = 5000; // between two ticks: the device slept without hiding the page

export class Clock {
  #ms = 0;
  #tickedAt = null; // until the first tick, when the clock has been told whether it rests
  #confirmed;
  #outbox;
  #resting = false;
  #away = false; // since the last report
  #reportingAway = false; // in a report that has not been answered

  constructor({ table, confirmed, url, outbox }, pauses) {
    Object.assign(this, { table, key: `${url}clock` });
    this.pauses = pauses;
    [this.#confirmed, this.#outbox] = [confirmed, outbox];
    const kept = pauses && load(this.key);
    this.#ms = Math.max(Number(this.#face(table).dataset.ms), kept?.seq === outbox.seq ? kept.ms : 0);
    setInterval(() => this.draw(), 250);
  }

  /** The page is hidden, or Pause covers the cards. */
  rest(yes) {
    if (yes === this.#resting) return;
    this.#tick();
    this.#resting = yes;
    this.#keep();
  }

  /** The page was opened without the server's knowing, so the time since the last move was not played. */
  missed() {
    this.#away = true;
  }

  get ms() {
    return this.#ms;
  }

  /** Fields for a request that is about to go. */
  report() {
    if (!this.pauses) return {};
    this.#tick();
    this.#reportingAway ||= this.#away;
    this.#away = false;
    return { played: Math.round(this.#ms), ...(this.#reportingAway && { away: "yes" }) };
  }

  /** Takes the time from the server's table, unless this page knows of something that the server has yet to hear. */
  set(confirmed, control) {
    this.#tick();
    const wasRunning = this.#running;
    this.#confirmed = confirmed;
    const reported = control !== "look";
    if (reported) this.#reportingAway = false;
    const ms = Number(this.#face(confirmed).dataset.ms);
    const informed = !this.pauses || (reported && !this.#away);
    const steady = wasRunning && this.#running && Math.abs(ms - this.#ms) < JITTER_MS;
    if (control === "restart" || (informed && !steady)) this.#ms = ms;
    this.#keep();
  }

  draw() {
    this.#tick();
    if (this.#confirmed.dataset.status !== "playing") return;
    const text = this.#face(this.table).firstChild;
    const now = clockText(this.#ms);
    if (text.nodeValue === now) return;
    text.nodeValue = now;
    this.#keep();
  }

  /** One that pauses runs unless it rests: the server may not know that the table was opened or resumed. */
  get #running() {
    return this.pauses ? this.#confirmed.dataset.status === "playing" : "running" in this.#face(this.#confirmed).dataset;
  }

  #face(table) {
    return table.querySelector(".clock [role=timer]");
  }

  #tick() {
    const now = Date.now();
    const gap = now - (this.#tickedAt ?? now);
    this.#tickedAt = now;
    if (this.pauses && (this.#resting || Math.abs(gap) > ASLEEP_MS)) this.#away = true;
    else if (this.#running) this.#ms += gap;
  }

  #keep() {
    const { seq, status } = this.#confirmed.dataset;
    if (this.pauses && !this.#outbox.handedOver) save(this.key, status === "playing" ? { seq: Number(seq), ms: this.#ms } : null);
  }
}
