// The deal and a win. Only faces move, so the deal is not in the way of a tap.
import { having } from "../piles.js";
import { faceOf, isStill, shift, slide } from "./motion.js";

const DEAL_MS = 450;
const RING_MS = 1900;
const RING_CARDS = 52;

export function addFlourishes(game) {
  const isDealt = (table) => table.dataset.depth === "0" && table.dataset.status === "playing";
  if (game.seq === 0 && isDealt(game.table) && game.outbox.isEmpty) deal(game.board);
  game.on("restarted", () => deal(game.board));
  game.on("won", () => isStill() || celebrate(game));
}

/** The result waits until this is over, or until a tap or a key ends it. */
async function celebrate({ board, table }) {
  const classes = document.body.classList;
  const notice = table.querySelector(".notice");
  const skip = () => board.getAnimations({ subtree: true }).forEach((animation) => animation.finish());
  const over = new AbortController();
  const end = () => (over.abort(), classes.remove("celebrating"), notice.replaceChildren(), skip());
  classes.add("celebrating");
  notice.textContent = document.getElementById("spoken").dataset.skip;
  for (const name of ["pointerup", "keydown"]) addEventListener(name, end, { signal: over.signal });
  await atRest(board);
  if (over.signal.aborted) return;
  ring(board);
  await atRest(board);
  end();
}

const atRest = (element) => Promise.allSettled(element.getAnimations({ subtree: true }).map((animation) => animation.finished));

export function afterGliding(element, then) {
  if (!isStill()) atRest(element).then(then);
}

function deal(board) {
  if (isStill()) return;
  const { x, y, width } = board.getBoundingClientRect();
  const from = having(board, "stock")[0]?.getBoundingClientRect() ?? { x: x + width / 2, y: y - width / 4 };
  const cards = [...board.querySelectorAll(":is(.columns, .row, .places) [data-card]")];
  const slots = cards.map((card) => ({ card, slot: card.getBoundingClientRect() }));
  slots.sort((one, other) => one.slot.y - other.slot.y);
  slots.forEach(({ card, slot }, at) => slide(card, from.x - slot.x, from.y - slot.y, (at * DEAL_MS) / slots.length));
}

/** The cards leave home, open into a ring round the table, and close up again. */
function ring(board) {
  const { x, y, width, height } = board.getBoundingClientRect();
  const all = [...board.querySelectorAll("[data-card]")];
  const cards = all.filter((_, at) => at % Math.ceil(all.length / RING_CARDS) === 0);
  const slots = cards.map((card) => card.getBoundingClientRect());
  cards.forEach((card, at) => {
    const slot = slots[at];
    const turn = at / cards.length;
    const across = x + width / 2 + Math.sin(turn * 2 * Math.PI) * (width / 2 - slot.width * 0.75) - slot.x - slot.width / 2;
    const down = y + height / 2 - Math.cos(turn * 2 * Math.PI) * (height / 2 - slot.width * 0.8) - slot.y - slot.width * 0.7;
    const out = { transform: `${shift(across, down)} rotate(${turn}turn)`, easing: "ease-in-out" };
    const home = (turns) => ({ transform: `${shift(0, 0)} rotate(${turns}turn)`, easing: "ease-out" });
    const frames = [home(0), { ...out, offset: 0.22 }, { ...out, offset: 0.78 }, home(1)];
    faceOf(card).animate(frames, { duration: RING_MS, delay: turn * 500 });
  });
}
