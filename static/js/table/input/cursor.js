// The board is one stop for Tab, and has a cursor. The focus stays with the cursor's pile while cards come and go.
import { cardsOf, inPlay, isInert, last } from "../piles.js";

const PILE = "[data-pile], [data-turns]"; // a button that turns the stock counts as one

export const pilesInReach = (board) => [...board.querySelectorAll(PILE)].filter(inPlay);

/** The piles that the number keys count, which for places is from left to right. */
export function mainPiles(board) {
  const places = [...board.querySelectorAll(".places > *")].filter(inPlay);
  places.sort((one, other) => one.getBoundingClientRect().x - other.getBoundingClientRect().x);
  return [...board.querySelectorAll(".columns > *, .row > *"), ...places];
}

export function nearest(piles, to) {
  const from = to.getBoundingClientRect();
  const distance = ({ x, y }) => Math.abs(x - from.x) + Math.abs(y - from.y);
  return piles.sort((one, other) => distance(one.getBoundingClientRect()) - distance(other.getBoundingClientRect()))[0];
}

/** Where the cursor can rest in a pile, from the bottom up: its playable cards, or else the pile itself. */
export function stopsOf(pile) {
  const cards = cardsOf(pile).filter((card) => card.matches("button") && !isInert(card));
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
    game.table.addEventListener("focusin", ({ target }) => target.closest(PILE) && this.#restOn(target));
    game.on("drawing", () => (this.#focused = game.table.contains(document.activeElement) && document.activeElement));
    game.on("drawn", () => this.#keep());
  }

  get stop() {
    return this.#stop;
  }

  get pile() {
    return this.#stop.closest(PILE);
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
    this.#pile = this.pile;
    stop.tabIndex = 0;
  }

  /** The cursor's pile or, if that has gone, one close to it. */
  #pileOn(board) {
    const pile = this.#pile;
    if (!pile) return mainPiles(board)[0];
    if (!pile.isConnected) return last(mainPiles(board));
    return inPlay(pile) ? pile : nearest(mainPiles(board), pile);
  }

  #keep() {
    const { board, table } = this.game;
    for (const button of board.querySelectorAll("button:not([tabindex])")) button.tabIndex = -1;
    const stops = stopsOf(this.#pileOn(board) ?? pilesInReach(board)[0]);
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
