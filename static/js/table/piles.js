// Reading a board's markup. games/catalogue/README.md lists the attributes.

export const pilesOf = (board) => [...board.querySelectorAll("[data-pile]")];
export const pileNamed = (board, name) => board.querySelector(`[data-pile="${name}"]`);
export const having = (board, role) => [...board.querySelectorAll(`[data-role="${role}"]`)];
export const nameOf = (pile) => pile.dataset.pile;
export const isDown = (card) => card.dataset.card === "#";
export const isUnknown = (card) => isDown(card) && !card.dataset.face;
export const rankOf = (card) => "A23456789TJQK".indexOf(card.dataset.card[0]) + 1;
export const suitOf = (card) => card.dataset.card[1];
export const roleOf = (pile) => pile.getAttribute("data-role");
export const isColumn = (pile) => roleOf(pile) === "column";
export const isHome = (pile) => roleOf(pile) === "home";
export const isCell = (pile) => roleOf(pile) === "cell";
export const isPlace = (pile) => roleOf(pile) === "place";
export const isCovered = (pile) => "covered" in pile.dataset;
export const pairs = (pile) => pile.dataset.effect === "pair";
export const isAhead = (board) => "ahead" in board.dataset;
export const isInert = (element) => element.hasAttribute("inert");
export const words = (text) => (text ? text.split(" ") : []);
export const last = (list) => list[list.length - 1];
export const cardsOf = (pile) => [...pile.children];
export const topOf = (pile) => pile.lastElementChild;
/** A place is out of play while it is covered, and once it is empty. */
export const inPlay = (pile) => !isPlace(pile) || (Boolean(topOf(pile)) && !isCovered(pile));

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
export const carries = (under, card) => lists(under.dataset.carries ?? under.dataset.takes, card);

export function canLift(card) {
  const [run, pile] = [runFrom(card), card.parentElement];
  const { lifts } = pile.dataset;
  if (isDown(card) || !lifts || isCovered(pile)) return false;
  return run.length === 1 || (lifts === "run" && run.slice(1).every((above, at) => carries(run[at], above)));
}

/** Whether the markup lets a card onto a pile. A card whose face has yet to arrive takes nothing. */
export function takes(pile, card) {
  const top = topOf(pile);
  const { accepts } = pile.dataset;
  return !isCovered(pile) && lists(top && accepts !== "same" ? accepts && top.dataset[accepts] : pile.dataset.takes, card);
}

export function lay(pile, cards) {
  pile.append(...cards);
  if (!isColumn(pile)) for (const card of pile.children) card.toggleAttribute("inert", !isDown(card) && card !== topOf(pile));
}

/** Shows a pile's top card, or turns it on its edge if only the server knows it. An offline deal's backs name their faces. */
export function uncover(pile) {
  const top = topOf(pile);
  if (top?.dataset.face) top.replaceWith(document.getElementById("faces").content.querySelector(`[data-card="${top.dataset.face}"]`).cloneNode(true));
  else if (top && isDown(top)) top.dataset.turning = "";
  else for (const name of ["inert", "aria-disabled"]) top?.removeAttribute(name);
}
