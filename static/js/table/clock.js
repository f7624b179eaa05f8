// Shows the server's clock ticking. It is never sent back.
import { clockText } from "../time.js";

const JITTER_MS = 1500;

export class Clock {
  #zero = null; // when the clock would have read 0:00, while it runs

  constructor(table) {
    this.table = table;
    setInterval(() => this.draw(), 250);
  }

  set(confirmed) {
    const { ms, running } = confirmed.querySelector(".clock [role=timer]").dataset;
    const zero = Date.now() - Number(ms);
    if (running === undefined) this.#zero = null;
    else if (this.#zero === null || Math.abs(zero - this.#zero) > JITTER_MS) this.#zero = zero;
  }

  draw() {
    if (this.#zero === null) return;
    const text = this.table.querySelector(".clock [role=timer]").firstChild;
    const now = clockText(Date.now() - this.#zero);
    if (text.nodeValue !== now) text.nodeValue = now;
  }
}
