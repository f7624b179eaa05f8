// @ts-check
// An offline deal's page has the board as it was dealt, with every face. All else is played from that, by the markup.
import { isInert, last, words } from "../../table/piles.js";
import { isWon, playedOut } from "../../table/sync/finish.js";
import { stepAfter } from "../../table/sync/step.js";

/** @typedef {import("../../table/sync/snapshots.js").Step & {status?: string, item?: object}} Step */

/** @type {(step: Step, status: string) => Step} */
function ended(step, status) {
  step.board.setAttribute("inert", "");
  return { ...step, status };
}

export class Deal {
  /** @type {Step[]} */
  #steps;
  /** @type {string[]} those that lead from each step to the next */
  #actions = [];
  #clears;

  /** @param {HTMLTemplateElement} dealt */
  constructor(dealt) {
    this.#steps = [{ board: document.importNode(/** @type {HTMLElement} */ (dealt.content.firstElementChild), true), faces: [] }];
    this.#clears = dealt.dataset.clears;
  }

  /**
   * The step at each depth of a table of the server's, those that Redo leads to included.
   * @param {HTMLElement} table
   */
  stepsOf(table) {
    if (isInert(table.querySelector(".board"))) return [];
    const line = words(table.dataset.line);
    const differs = this.#actions.findIndex((action, at) => action !== line[at]);
    if (differs >= 0) [this.#actions.length, this.#steps.length] = [differs, differs + 1];
    for (const action of line.slice(this.#actions.length)) {
      const step = this.after(last(this.#steps), { action: action.replace("*", ""), followed: action.endsWith("*") });
      if (!step) return [];
      this.#actions.push(action);
      this.#steps.push(step);
    }
    return this.#steps;
  }

  /**
   * Null if the action is not allowed.
   * @param {Step} step
   * @param {{action: string, followed?: boolean}} item
   * @returns {Step | null}
   */
  after(step, item) {
    if (item.action === "give-up") return ended({ board: /** @type {HTMLElement} */ (step.board.cloneNode(true)), faces: [], moves: 0, item }, "given-up");
    const next = item.action === "finish" ? playedOut(step) : stepAfter(step, item);
    return next && isWon(next.board, this.#clears) ? ended({ item, ...next }, "won") : next;
  }
}
