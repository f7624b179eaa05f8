// One action, made on a copy of a board. A step is {board, faces}; stock.js explains the faces.
import { canLift, cardsOf, isColumn, isDown, isHome, lay, notation, pileNamed, pilesOf, runFrom, topOf } from "./piles.js";
import { takeOut } from "./row.js";
import { canTurn, turn } from "./stock.js";
import { isUnsure, targetsOf, Tour } from "./targets.js";

/** A move as it is queued. It names its cards too, so that it can be checked against a table that has changed. */
export function moveOf(card, pile) {
  const item = { action: notation(card, pile), card: card.dataset.card, unsure: isUnsure(card, pile) };
  if (card.closest(".row") && !item.unsure) item.onto = topOf(pile).dataset.card;
  return item;
}

/** The step after an action, with the `item` to send for it from here. Null if it is no longer that move, or not allowed. */
export function stepAfter({ board: before, faces }, item) {
  const board = before.cloneNode(true);
  board.dataset.ahead = "";
  if (item.action === "s") {
    if (!canTurn(board)) return null;
    // A dealt card may complete a suit unseen.
    return { board, faces: turn(board, faces), item: { ...item, unsure: "clears" in board.dataset } };
  }
  const [card, pile] = find(board, item);
  if (!card || !pile) return null;
  const step = { board, faces, item: moveOf(card, pile) };
  if (!targetsOf(card).includes(pile)) {
    // A move that was made on trust goes to the server all the same, which has the reason.
    if (!item.unsure && !step.item.unsure) return null;
    step.item.unsure = true;
  }
  const source = card.parentElement;
  lay(pile, board.dataset.jumps ? takeOut(source) : runFrom(card));
  uncover(source);
  if (board.dataset.clears) clearSuit(board, pile);
  return step;
}

/** Whether a move's card is one whose face has yet to arrive, as it can be after a reload. */
export function awaitsFace(board, { action, card }) {
  return Boolean(card) && Boolean(board.querySelector(`[data-pile="${action.split("-")[0]}"] > [data-turning]:last-child`));
}

/** A move's card and target. Piles in a row change their numbers, so they are found by their top cards. */
function find(board, { action, card: name, onto }) {
  const inRow = (top) => board.querySelector(`.row [data-card="${top}"]:last-child`);
  if (onto) return [inRow(name), inRow(onto)?.parentElement];
  const [, from, to, size = 1] = action.match(/^(\w+?)(?:-(\w+?))?(?:x(\d+))?$/);
  const card = board.querySelector(`[data-pile="${from}"] > :nth-last-child(${size})`);
  if (!card || (name && name !== card.dataset.card)) return [];
  return [card, to ? pileNamed(board, to) : new Tour().next(card)];
}

function uncover(pile) {
  const top = topOf(pile);
  if (top && isDown(top)) top.dataset.turning = "";
  else top?.removeAttribute("inert");
}

function clearSuit(board, column) {
  const cards = cardsOf(column);
  const first = cards[cards.length - Number(board.dataset.clears)];
  if (!isColumn(column) || !first || !canLift(first)) return;
  lay(pilesOf(board).find((pile) => isHome(pile) && !topOf(pile)), runFrom(first).reverse());
  uncover(column);
}
