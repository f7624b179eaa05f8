// Animation comes from comparing where cards were with where they are.
// Only faces move: a card takes taps at its new place from the first frame.

const GLIDE_MS = 170;
const LONGEST_CASCADE_MS = 900;
const EASE = "cubic-bezier(.2, .7, .3, 1)";
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const faceOf = (card) => card.firstElementChild;
export const shift = (x, y) => `translate(${x}px, ${y}px)`;
export const isStill = () => stillness.matches;

const centre = (rect) => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
const cardsIn = (table) => [...table.querySelectorAll("[data-card]")];

const leads = new Map(); // cards that have set off before the table is drawn again: where from, and their animation

/** Sends cards towards a pile without laying anything out, which a slow phone can do within a frame. */
export function setOff(cards, pile) {
  const first = cards[0].getBoundingClientRect();
  const onto = (pile?.parentElement.matches(".columns") && pile.lastElementChild) || pile;
  const place = onto?.getBoundingClientRect() ?? { x: first.x, y: first.y - 8 };
  const lower = onto === pile ? 0 : first.width * 0.45; // near enough: `glide` takes over in the next frame
  const starts = cards.map((card) => [centre(faceOf(card).getBoundingClientRect()), card.getBoundingClientRect()]);
  cards.forEach((card, at) => {
    const [seen, slot] = starts[at];
    const from = shift(seen.x - slot.x - slot.width / 2, seen.y - slot.y - slot.width * 0.7);
    const transform = [from, shift(place.x - first.x, place.y + lower - first.y)];
    const animation = faceOf(card).animate({ transform }, { duration: GLIDE_MS, easing: EASE, fill: "forwards" });
    animation.currentTime = 8; // so that the very first frame shows it moving
    leads.set(card, { seen, animation });
  });
}

export function measure(table) {
  return new Map(
    cardsIn(table).map((card, order) => [
      card,
      {
        order,
        pile: card.parentElement,
        slot: card.getBoundingClientRect(),
        seen: leads.get(card)?.seen ?? centre(faceOf(card).getBoundingClientRect()),
        since: leads.get(card)?.animation.startTime,
        dropped: card.classList.contains("dropped"),
      },
    ]),
  );
}

/** `standIns` maps each card that has just been turned over to the element that it replaces. */
export function glide(table, before, standIns) {
  for (const { animation } of leads.values()) animation.cancel();
  leads.clear();
  const moved = [];
  for (const card of cardsIn(table)) {
    const was = before.get(standIns.get(card) ?? card);
    if (!was || card.classList.contains("lifted")) continue;
    const slot = card.getBoundingClientRect();
    if (standIns.has(card) || was.dropped || slot.x !== was.slot.x || slot.y !== was.slot.y) {
      moved.push({ card, was, x: was.seen.x - slot.x - slot.width / 2, y: was.seen.y - slot.y - slot.width * 0.7 });
    }
  }
  // Many cards going home at once, for Finish or a completed suit, go one after another.
  const homing = moved.filter(({ card, was }) => card.closest(".homes") && was.pile !== card.parentElement);
  const height = ({ card }) => [...card.parentElement.children].indexOf(card);
  homing.sort((one, other) => height(one) - height(other));
  const beat = Math.min(35, LONGEST_CASCADE_MS / homing.length);

  for (const step of moved) {
    const { card, was, x, y } = step;
    card.classList.remove("dropped");
    faceOf(card).style.transform = "";
    if (isStill()) continue;
    const delay = homing.includes(step) ? homing.indexOf(step) * beat : 0;
    const animation = slide(card, x, y, delay, standIns.has(card) && !delay);
    if (was.since) animation.startTime = was.since;
    const closesUp = card.matches(".row > * > :only-child");
    if (was.dropped || (was.pile !== card.parentElement && !closesUp)) {
      raise(card, 200, GLIDE_MS + delay);
      if (delay) raise(card, 10 + was.order, delay);
    }
  }
}

/** Ends wherever the style sheet has the face, which may be lifted or on its edge. */
export function slide(card, x, y, delay = 0, turning = false) {
  const timing = { duration: GLIDE_MS, delay, easing: EASE, fill: "backwards" };
  return faceOf(card).animate([{ offset: 0, transform: `${shift(x, y)} scaleX(${turning ? 0.3 : 1})` }], timing);
}

function raise(card, zIndex, duration) {
  card.animate({ zIndex: [zIndex, zIndex] }, duration);
}

export function shake(cards) {
  if (isStill()) return;
  for (const card of cards) (faceOf(card) ?? card).animate({ transform: [0, -4, 4, -2, 0].map((x) => shift(x, 0)) }, 220);
}

/** Runs once the coming frame is on the screen, or soon anyway in a tab that draws none. */
export function afterFrame(then) {
  const timer = setTimeout(then, 100);
  requestAnimationFrame(() => setTimeout(() => (clearTimeout(timer), then())));
}
