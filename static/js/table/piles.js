// Reading a board's markup. Nothing here knows a rule: cards and piles say what they take.

export const pilesOf = (board) => [...board.querySelectorAll("[data-pile]")];
export const pileNamed = (board, name) => board.querySelector(`[data-pile="${name}"]`);
export const nameOf = (pile) => pile.dataset.pile;
export const isDown = (card) => card.dataset.card === "#";
export const isColumn = (pile) => nameOf(pile)[0] === "t";
export const isAhead = (board) => "ahead" in board.dataset;
export const words = (text) => (text ? text.split(" ") : []);

/** A pile's cards, without those whose tap is with the server: it will have taken them away. */
export const cardsOf = (pile) => [...pile.children].filter((card) => !("waiting" in card.dataset));
export const topOf = (pile) => cardsOf(pile).at(-1);

/** A card and those on top of it. */
export function runFrom(card) {
  const cards = cardsOf(card.parentElement);
  return cards.includes(card) ? cards.slice(cards.indexOf(card)) : [];
}

export function notation(card, target) {
  const size = runFrom(card).length;
  return nameOf(card.parentElement) + (target ? `-${target}` : "") + (size > 1 ? `x${size}` : "");
}

export const lists = (list, card) => words(list).some((word) => word === "*" || card.dataset.card.toLowerCase().includes(word));

export function canLift(card) {
  const run = runFrom(card);
  const holds = (under, at) => at === run.length - 1 || lists(under.dataset.takes, run[at + 1]);
  return run.length > 0 && !isDown(card) && (run.length === 1 || (isColumn(card.parentElement) && run.every(holds)));
}

/** How well a pile suits a card, 0 being best, or null if it does not take it. */
function fit(pile, card) {
  const top = topOf(pile);
  if (nameOf(pile)[0] === "h") return lists(top ? top.dataset.home : pile.dataset.takes, card) ? 0 : null;
  if (!top) return lists(pile.dataset.takes, card) ? (isColumn(pile) ? 3 : 4) : null;
  if (!"tp".includes(nameOf(pile)[0])) return null;
  return lists(top.dataset.takes, card) ? 1 : lists(top.dataset.bears, card) ? 2 : null;
}

/** The piles that a card may go to, best first. Exact unless the table is ahead of the server. */
export function targetsOf(card) {
  const board = card.closest(".board");
  if (!isAhead(board)) return words(card.dataset.to).map((name) => pileNamed(board, name));
  if (!canLift(card)) return [];
  const source = card.parentElement;
  const place = (pile) => Number(nameOf(pile).slice(1));
  const inReach = (pile) => !board.dataset.jumps || words(board.dataset.jumps).includes(`${place(source) - place(pile)}`);
  const single = runFrom(card).length === 1;
  return pilesOf(board)
    .filter((pile) => pile !== source && inReach(pile) && (single || isColumn(pile)) && fit(pile, card) !== null)
    .sort((one, other) => fit(one, card) - fit(other, card));
}

/** Whether the markup is enough to say where a tap goes while the table is ahead of the server. */
export function canPlaceAhead(card, targets) {
  const board = card.closest(".board");
  if (board.dataset.jumps) return targets.length === 1;
  const unseen = board.querySelector(".columns [data-turning]:last-child, [data-waiting]");
  const sure = targets.length > 0 && (!unseen || fit(targets[0], card) < 2);
  return sure && !("limitsRuns" in board.dataset && runFrom(card).length > 1);
}
