// Turns what the player does to a card into a move that names its target, so that what is shown is what happens.
import { hooks } from "../hooks.js";
import { isInert, notation, pileNamed, runFrom, topOf, words } from "../piles.js";
import { safeCard } from "../sync/collect.js";
import { once } from "../sync/requests.js";
import { moveOf } from "../sync/step.js";
import { canTurn, stockOf } from "../sync/stock.js";
import { isUnsure, targetsOf, Tour } from "../sync/targets.js";

const UNDOS_IN_HAND = 3;

export class Hand {
  #tour = new Tour();
  #tapping = false;
  #actions = 0;
  #recalling = null;

  constructor(game) {
    this.game = game;
    game.on("acted", ({ refused }) => {
      this.#actions++;
      if (!this.#tapping && !refused) this.#tour.end();
    });
    for (const name of ["restarted", "suit"]) game.on(name, () => this.#tour.end());
    game.on("answered", () => this.#recall());
    this.#recall();
  }

  draw() {
    this.game.draw();
  }

  tap(card) {
    if (!card.isConnected) return this.draw();
    if (hooks.tap(card, this)) return;
    const pile = this.#tour.next(card);
    if (!pile) return this.game.refuse(notation(card), runFrom(card));
    this.#tapping = true;
    this.drop(card, pile);
    this.#tapping = false;
  }

  drop(card, pile) {
    if (!pile) return this.draw();
    if (targetsOf(card).includes(pile) || isUnsure(card, pile)) this.game.act(moveOf(card, pile), [runFrom(card), pile]);
    else this.game.refuse(notation(card, pile));
  }

  turnStock() {
    const { board } = this.game;
    const stock = stockOf(board);
    if (!stock) return;
    if (!canTurn(board)) return this.game.refuse("s", [stock]);
    const first = pileNamed(board, words(stock.dataset.deals)[0]) ?? board.querySelector(".row > :last-child");
    const [from, to] = topOf(stock) ? [stock, first] : [first, stock];
    this.game.act({ action: "s" }, [[topOf(from)], to]);
  }

  /** Undo is sent only once it can be shown, so the cards never have to wait for it. */
  async undo() {
    const { game } = this;
    if (game.forecast.depth === 0 || !game.takesMoves) return;
    if (game.forecast.undos === 0) {
      const actions = this.#actions;
      game.table.toggleAttribute("data-busy", true);
      await this.#recall();
      if (game.forecast.undos === 0) return game.tell("declined", "needsLine");
      if (actions !== this.#actions) return this.draw();
    }
    game.act({ action: "undo" });
    this.#recall();
  }

  undoCardMove() {
    const { game } = this;
    if (game.forecast.depth === 0 || !game.takesMoves) return;
    const count = game.forecast.undosToCardMove;
    if (!count) game.press("undo-card");
    for (let done = 0; done < count; done++) game.act({ action: "undo" });
  }

  collect() {
    const { game } = this;
    if (safeCard(game.board)) game.act({ action: "collect" });
    else if (game.board.dataset.collects) game.refuse("collect");
  }

  /** Fetches boards from before this page was loaded, before Undo runs out of them. */
  #recall() {
    const { forecast, url, board } = this.game;
    if (forecast.undos >= Math.min(UNDOS_IN_HAND, forecast.depth) || isInert(board)) return null;
    const load = async (depth) => [...((await once(`${url}earlier/?depth=${depth}`)).content?.querySelectorAll(".board") ?? [])];
    return (this.#recalling ??= forecast.recall(load).finally(() => (this.#recalling = null)));
  }
}
