// What the player has done and the server has not yet acknowledged.
// One request is out at a time, and is repeated unchanged until answered: the server applies it once.
import { ask } from "./wire.js";

const MOST_IN_A_REQUEST = 200;

export class Outbox {
  // Items are {action, doomed} or {control}. `sent` of them are in the request that is out, made at `seq`.
  #state;
  #busy = false;

  /** `listener` has answered(table, surprising, control) and troubled(yes). */
  constructor(url, seq, listener) {
    this.url = url;
    this.listener = listener;
    this.#state = this.#stored() ?? { seq, items: [], sent: 0 };
  }

  get isEmpty() {
    return this.#state.items.length === 0;
  }

  has(...controls) {
    return this.#state.items.some((item) => controls.includes(item.control));
  }

  /** The actions still to be shown on a table at `seq`. After a reload, it may have some of them already. */
  unseen(seq) {
    const applied = seq - this.#state.seq;
    if (applied < 0 || applied > this.#state.sent) return [];
    return this.#state.items.slice(applied).filter((item) => item.action && !item.doomed).map((item) => item.action);
  }

  /** A doomed action is one that the markup says will be refused. It is sent for the reason, and not shown. */
  add(item) {
    this.#state.items.push(item);
    this.#store();
  }

  async flush() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (!this.isEmpty) await this.#sendNext();
    } finally {
      this.#busy = false;
    }
  }

  async #sendNext() {
    const state = this.#state;
    const { control } = state.items[0];
    const actions = state.items.findIndex((item) => !item.action);
    state.sent ||= control ? 1 : Math.min(MOST_IN_A_REQUEST, actions < 0 ? state.items.length : actions);
    this.#store();
    const batch = state.items.slice(0, state.sent);
    const fields = control ? { only_at: state.seq } : { seq: state.seq, actions: batch.map((item) => item.action).join(" ") };
    const request = control === "look" ? [this.url, undefined] : [`${this.url}${control ?? "act"}/`, fields];
    const { status, table } = await ask(...request, (yes) => this.listener.troubled(yes));

    const applied = Number(table.dataset.seq) - state.seq;
    const foreseen = status === 422 && batch[applied]?.doomed;
    const expected = foreseen || (status === 200 && applied === (control ? 0 : batch.length));
    // Later actions were made on a table that turned out not to be, so they go too.
    state.items.splice(0, foreseen ? applied + 1 : batch.length);
    if (!expected) state.items = state.items.filter((item) => item.control);
    state.seq += applied;
    state.sent = 0;
    this.#store();
    this.listener.answered(table, !expected, control);
  }

  #stored() {
    try {
      return JSON.parse(localStorage.getItem(this.url));
    } catch {
      return null;
    }
  }

  #store() {
    try {
      if (this.isEmpty) localStorage.removeItem(this.url);
      else localStorage.setItem(this.url, JSON.stringify(this.#state));
    } catch {
      // Storage is off or full: the queue then lasts as long as the page.
    }
  }
}
