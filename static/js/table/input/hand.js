// Turns what the player does to a card into a move that names its target, so that what is shown is what happens.
import { hooks } from "../hooks.js";
import { isInert, notation, runFrom, topOf, words } from "../piles.js";
import { safeCard } from "../sync/collect.js";
import { once } from "../sync/requests.js";
import { moveOf } from "../sync/step.js";
import { canTurn, stockOf } from "../sync/stock.js";
import { isUnsure, targetsOf, Tour } from "../sync/targets.js";

const STEPS_IN_HAND = 3;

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
    if (isUnsure(card, pile) && this.game.offline) this.game.tell("declined", "needsCard");
    else if (targetsOf(card).includes(pile) || isUnsure(card, pile)) this.game.act(moveOf(card, pile), [runFrom(card), pile]);
    else this.game.refuse(notation(card, pile));
  }

  turnStock() {
    const { board } = this.game;
    const stock = stockOf(board);
    if (!stock) return;
    if (!canTurn(board)) return this.game.refuse("s", [stock]);
    const first = hooks.dealsTowards(board, words(stock.dataset.deals)[0]);
    const [from, to] = topOf(stock) ? [stock, first] : [first, stock];
    this.game.act({ action: "s" }, [[topOf(from)], to]);
  }

  undo() {
    const { forecast } = this.game;
    if (forecast.depth > 0) this.#whenKnown("undo", () => forecast.undos > 0);
  }

  redo() {
    const { forecast } = this.game;
    if (forecast.redos > 0) this.#whenKnown("redo", () => forecast.knownRedos > 0);
  }

  /** Undo and Redo are sent only once they can be shown, so the cards never have to wait for them. */
  async #whenKnown(action, isKnown) {
    const { game } = this;
    if (!game.takesMoves) return;
    if (!isKnown()) {
      const actions = this.#actions;
      game.table.toggleAttribute("data-busy", true);
      await this.#recall();
      if (actions !== this.#actions) return this.draw();
      if (!isKnown()) return game.tell("declined", "needsLine");
    }
    game.act({ action });
    this.#recall();
  }

  undoCardMove() {
    const { game } = this;
    if (!game.takesMoves) return;
    if (game.forecast.depth === 0) return game.tell("declined", "nothingToUndo");
    const count = game.forecast.undosToCardMove;
    if (!count) game.press("undo-card");
    for (let done = 0; done < count; done++) game.act({ action: "undo" });
  }

  collect() {
    const { game } = this;
    if (safeCard(game.board)) game.act({ action: "collect" });
    else if (game.board.dataset.collects) game.refuse("collect");
  }

  /** Fetches boards from before this page was loaded, before Undo or Redo runs out of them. */
  #recall() {
    const { forecast, url, board } = this.game;
    const load = async (route, depth) => [...((await once(`${url}${route}/?depth=${depth}`)).content?.children ?? [])];
    const stepOf = ({ firstElementChild, dataset }) => ({ board: firstElementChild, faces: [], moves: Number(dataset.moves) });
    const undos = forecast.undos < Math.min(STEPS_IN_HAND, forecast.depth);
    const redos = forecast.knownRedos < Math.min(STEPS_IN_HAND, forecast.redos);
    if (!(undos || redos) || isInert(board)) return null;
    return (this.#recalling ??= Promise.all([
      undos && forecast.recall(async (depth) => (await load("earlier", depth)).filter((each) => each.matches(".board"))),
      redos && forecast.recallRedos(async (depth) => (await load("later", depth)).filter((each) => each.dataset.moves).map(stepOf)),
    ]).finally(() => (this.#recalling = null)));
  }
}
