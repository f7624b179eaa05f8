// Reading a board's markup.

export const pilesOf = (board) => [...board.querySelectorAll("[data-pile]")];
export const pileNamed = (board, name) => board.querySelector(`[data-pile="${name}"]`);
export const nameOf = (pile) => pile.dataset.pile;
export const isDown = (card) => card.dataset.card === "#";
export const isColumn = (pile) => nameOf(pile)[0] === "t";
export const isHome = (pile) => nameOf(pile)[0] === "h";
export const isCell = (pile) => nameOf(pile)[0] === "c";
export const isAhead = (board) => "ahead" in board.dataset;
export const isInert = (element) => element.hasAttribute("inert");
export const words = (text) => (text ? text.split(" ") : []);
export const last = (list) => list[list.length - 1];
export const cardsOf = (pile) => [...pile.children];
export const topOf = (pile) => pile.lastElementChild;

/** A card and those on top of it. */
export function runFrom(card) {
  const cards = cardsOf(card.parentElement);
  return cards.slice(cards.indexOf(card));
}

export function notation(card, target) {
  const size = runFrom(card).length;
  return nameOf(card.parentElement) + (target ? `-${nameOf(target)}` : "") + (size > 1 ? `x${size}` : "");
}

export const lists = (list, card) => words(list).some((word) => word === "*" || card.dataset.card.toLowerCase().includes(word));

export function canLift(card) {
  const [run, pile] = [runFrom(card), card.parentElement];
  if (isDown(card) || "keeps" in pile.dataset) return false;
  return run.length === 1 || (isColumn(pile) && run.slice(1).every((above, at) => lists(run[at].dataset.takes, above)));
}

export function lay(pile, cards) {
  pile.append(...cards);
  if (!isColumn(pile)) for (const card of pile.children) card.toggleAttribute("inert", !isDown(card) && card !== topOf(pile));
}
