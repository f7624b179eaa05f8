// Makes the table on the page look like another, keeping its elements so that a drag or the focus survives.
import { isDown, pilesOf } from "../piles.js";
import { glide, measure } from "./motion.js";

export function settle(live, next) {
  const before = measure(live);
  const standIns = new Map();
  morph(live, next, standIns);
  glide(live, before, standIns);
}

function morph(live, next, standIns) {
  if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== next.nodeValue) live.nodeValue = next.nodeValue;
    return;
  }
  copyAttributes(live, next);
  if (live.matches(".board")) return arrange(live, next, standIns);
  const [have, want] = [[...live.childNodes], [...next.childNodes]];
  if (have.length === want.length && have.every((node, at) => node.nodeName === want[at].nodeName)) {
    have.forEach((node, at) => morph(node, want[at], standIns));
  } else {
    live.replaceChildren(...want.map((node) => node.cloneNode(true)));
  }
}

/** On cards and piles, `class` and `tabindex` belong to the page's script. */
function copyAttributes(live, next, ours = []) {
  for (const name of live.getAttributeNames()) {
    if (!next.hasAttribute(name) && !ours.includes(name)) live.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
}

function arrange(board, next, standIns) {
  const [row, nextRow] = [board.querySelector(".row"), next.querySelector(".row")];
  while (row && row.children.length < nextRow.children.length) row.append(nextRow.lastElementChild.cloneNode());
  const [piles, wanted] = [pilesOf(board), pilesOf(next)];
  const turn = board.querySelector(".turn");
  if (turn) copyAttributes(turn, next.querySelector(".turn"), ["tabindex"]);

  // Cards that stay where they are take their places first. The others are loose.
  const loose = [];
  const places = piles.map((pile, at) => {
    const have = [...pile.children];
    const want = [...(wanted[at]?.children ?? [])];
    const same = (index) => have[index]?.dataset.card === want[index]?.dataset.card;
    loose.push(...have.filter((_, index) => !same(index)));
    return want.map((like, index) => ({ pile, like, card: same(index) ? have[index] : null }));
  });
  const take = (test) => {
    const at = loose.map(test).lastIndexOf(true);
    return at < 0 ? null : loose.splice(at, 1)[0];
  };
  const open = () => places.flat().filter((place) => !place.card);
  for (const place of open()) {
    if (!isDown(place.like)) place.card = take((card) => card.dataset.card === place.like.dataset.card);
  }
  // What is left has been turned over, where it lay or on its way here.
  for (const anywhere of [false, true]) {
    for (const place of open()) {
      const origin = take((card) => anywhere || card.parentElement === place.pile);
      if (!origin && !anywhere) continue;
      place.card = origin && isDown(origin) && isDown(place.like) ? origin : place.like.cloneNode(true);
      if (origin && origin !== place.card) standIns.set(place.card, origin);
    }
  }

  for (const card of [...loose, ...standIns.values()]) card.remove();
  piles.forEach((pile, at) => {
    if (!wanted[at]) return pile.remove();
    copyAttributes(pile, wanted[at], ["class", "tabindex"]);
    places[at].forEach(({ card, like }, index) => {
      if (pile.children[index] !== card) pile.insertBefore(card, pile.children[index] ?? null);
      copyAttributes(card, like, ["class", "tabindex"]);
    });
  });
}
