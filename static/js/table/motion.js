// Animation comes from comparing where cards were with where they are.
// Only faces move: a card takes taps at its new place from the first frame.

const GLIDE_MS = 170;
const TURN_MS = 110;
const LONGEST_CASCADE_MS = 900;
const EASE = "cubic-bezier(.2, .7, .3, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const faceOf = (card) => card.firstElementChild;
export const isStill = () => stillness.matches;

const centre = (rect) => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
const cardsIn = (table) => [...table.querySelectorAll("[data-card]")];

export function measure(table) {
  return new Map(
    cardsIn(table).map((card, order) => [
      card,
      {
        order,
        pile: card.parentElement,
        slot: card.getBoundingClientRect(),
        seen: centre(faceOf(card).getBoundingClientRect()),
        dropped: card.classList.contains("dropped"),
      },
    ]),
  );
}

/** `standIns` maps each card that has just been turned over to the element that it replaces. */
export function glide(table, before, standIns) {
  const moved = [];
  for (const card of cardsIn(table)) {
    const was = before.get(standIns.get(card) ?? card);
    if (!was || card.classList.contains("lifted")) continue;
    const slot = card.getBoundingClientRect();
    if (standIns.has(card) || was.dropped || slot.x !== was.slot.x || slot.y !== was.slot.y) {
      moved.push({ card, was, x: was.seen.x - slot.x - slot.width / 2, y: was.seen.y - slot.y - slot.width * 0.7 });
    }
  }
  // Many cards going home at once, for Finish or a Spider suit, go one after another.
  const homing = moved.filter(({ card, was }) => card.closest(".homes") && was.pile !== card.parentElement);
  const height = ({ card }) => [...card.parentElement.children].indexOf(card);
  homing.sort((one, other) => height(one) - height(other));
  const beat = Math.min(35, LONGEST_CASCADE_MS / homing.length);

  for (const step of moved) {
    const { card, was, x, y } = step;
    card.classList.remove("dropped");
    faceOf(card).style.translate = "";
    if (isStill()) continue;
    const delay = homing.includes(step) ? homing.indexOf(step) * beat : 0;
    slide(card, x, y, delay);
    if (was.dropped || (was.pile !== card.parentElement && !card.closest(".row > :has(> :only-child)"))) {
      raise(card, 200, GLIDE_MS + delay);
      if (delay) raise(card, 10 + was.order, delay);
    }
    if (standIns.has(card)) faceOf(card).animate({ scale: [".3 1", "1 1"] }, TURN_MS);
  }
}

export function slide(card, x, y, delay = 0) {
  const timing = { duration: GLIDE_MS, delay, easing: EASE, fill: "backwards" };
  faceOf(card).animate({ translate: [`${x}px ${y}px`, "0 0"] }, timing);
}

function raise(card, zIndex, duration) {
  card.animate({ zIndex: [zIndex, zIndex] }, duration);
}

export function shake(cards) {
  if (isStill()) return;
  for (const card of cards) (faceOf(card) ?? card).animate({ translate: ["0 0", "-4px 0", "4px 0", "-2px 0", "0 0"] }, 220);
}
