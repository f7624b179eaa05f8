// The board is one stop for Tab, and has a cursor. The focus stays with the cursor's pile while cards come and go.
import { cardsOf, isDown, isInert, last, nameOf, pileNamed, pilesOf } from "./piles.js";

/** Where the cursor can rest in a pile, from the bottom up: its playable cards, or else the pile itself. */
export function stopsOf(pile) {
  const cards = cardsOf(pile).filter((card) => !isDown(card) && !isInert(card));
  return cards.length ? cards : [pile];
}

export class Cursor {
  #stop = null;
  #pile = null;
  #focused = null; // what had the focus before the table changed
  #byKeys = false;

  constructor(game) {
    this.game = game;
    for (const name of ["keydown", "pointerdown"]) addEventListener(name, () => (this.#byKeys = name === "keydown"), true);
    game.table.addEventListener("focusin", ({ target }) => target.closest("[data-pile]") && this.#restOn(target));
    game.on("drawing", () => (this.#focused = game.table.contains(document.activeElement) && document.activeElement));
    game.on("drawn", () => this.#keep());
  }

  get stop() {
    return this.#stop;
  }

  get pile() {
    return this.#stop.closest("[data-pile]");
  }

  goTo(stop) {
    if (!stop) return;
    this.#restOn(stop);
    stop.focus();
  }

  goToPile(pile) {
    if (pile) this.goTo(last(stopsOf(pile)));
  }

  #restOn(stop) {
    if (this.#stop && this.#stop !== stop) this.#stop.tabIndex = -1;
    this.#stop = stop;
    this.#pile = nameOf(this.pile);
    stop.tabIndex = 0;
  }

  #keep() {
    const { board, table } = this.game;
    for (const button of board.querySelectorAll("button:not([tabindex])")) button.tabIndex = -1;
    const row = board.querySelector(".row");
    const pile =
      pileNamed(board, this.#pile ?? (row ? "p1" : "t1")) ?? row?.lastElementChild ?? pilesOf(board)[0];
    const stops = stopsOf(pile);
    this.#restOn(stops.includes(this.#stop) ? this.#stop : last(stops));

    const panel = table.querySelector(".cover .panel");
    const had = this.#focused;
    if (panel && !("announced" in panel)) {
      panel.announced = true;
      if (!document.querySelector("dialog[open]")) (panel.querySelector('[data-control="resume"]') ?? panel).focus({ focusVisible: this.#byKeys });
    } else if (had && (had !== document.activeElement || board.contains(had))) {
      (panel ?? this.#stop).focus({ focusVisible: this.#byKeys });
    }
  }
}
