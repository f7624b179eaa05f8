// One action, made on a copy of a board. A step is {board, faces, item, moves}; stock.js explains the faces.
import { hooks } from "../hooks.js";
import { isCovered, isHome, lay, notation, pairs, pileNamed, pilesOf, runFrom, topOf, uncover, words } from "../piles.js";
import { collect } from "./collect.js";
import { canTurn, showTop, stockOf, turn } from "./stock.js";
import { isUnsure, targetsOf, Tour } from "./targets.js";

/** A move as it is queued. It names its cards too, so that it can be checked against a table that has changed. */
export function moveOf(card, pile) {
  const unsure = isUnsure(card, pile);
  return { action: notation(card, pile), card: card.dataset.card, unsure, ...(!unsure && hooks.describe(card, pile)) };
}

/** The step after an action, with the `item` to send for it from here. Null if it is no longer that move, or not allowed. */
export function stepAfter({ board: before, faces }, item) {
  const board = before.cloneNode(true);
  board.dataset.ahead = "";
  return make({ board, faces }, item);
}

/** The same, made on the board that is given. */
export function make({ board, faces }, item) {
  const step = { board, faces, item: { ...item }, moves: 1 };
  if (item.action !== "s") delete board.querySelector("[data-last]")?.dataset.last;
  if (item.action === "collect") return (step.moves = collect(step, false)) ? step : null;
  if (!(item.action === "s" ? turnStock(step) : moveCards(step))) return null;
  if (item.followed) step.moves += collect(step, true);
  const stock = stockOf(board);
  if (stock?.dataset.lifts) step.faces = showTop(stock, step.faces);
  for (const place of pilesOf(board).filter(isCovered)) {
    if (words(place.dataset.under).some((name) => topOf(pileNamed(board, name)))) continue;
    delete place.dataset.covered;
    uncover(place);
  }
  hooks.afterStep(step);
  return step;
}

function turnStock(step) {
  if (!canTurn(step.board)) return false;
  step.faces = turn(step.board, step.faces);
  return true;
}

function moveCards(step) {
  const { board, item } = step;
  const [card, pile] = hooks.find(board, item) ?? find(board, item);
  if (!card || !pile) return false;
  step.item = { ...moveOf(card, pile), followed: item.followed };
  step.target = pile;
  if (!targetsOf(card).includes(pile)) {
    // A move that was made on trust goes to the server all the same, which has the reason.
    if (!item.unsure && !step.item.unsure) return false;
    step.item.unsure = true;
  }
  const source = card.parentElement;
  if (isHome(source)) card.dataset.kept = "";
  if (!pairs(pile)) card.dataset.last = "";
  const effect = hooks.effects[pile.dataset.effect];
  if (effect) effect(card, pile);
  else lay(pile, runFrom(card));
  for (const each of [source, pile]) if (each !== stockOf(board)) uncover(each);
  return true;
}

/** A move's card and target. */
function find(board, { action, card: name }) {
  const [, from, to, size = 1] = action.match(/^(\w+?)(?:-(\w+?))?(?:x(\d+))?$/);
  const card = board.querySelector(`[data-pile="${from}"] > :nth-last-child(${size})`);
  if (!card || (name && name !== card.dataset.card)) return [];
  return [card, to ? pileNamed(board, to) : new Tour().next(card)];
}
