// Plays a replay at its real pace. Frames come a batch at a time, each a board and the clock when it was reached.
import { settle } from "./table/view/drawing.js";
import { clockText, digits } from "./time.js";

const SPEEDS = [1, 2, 4, 8];
const KEEP_EVERY_MS = 400;
const table = document.getElementById("table");
const part = (name) => table.querySelector(`[data-replay="${name}"]`);
const { batch, last } = Object.fromEntries(Object.entries(table.dataset).map(([name, text]) => [name, Number(text)]));
const batches = new Map();
let step = Number(part("seek").value);
let [clock, speed, playing, turn] = [0, 1, false, 0];
let [keptAt, keeping] = [-Infinity, 0];

function load(number) {
  const fetchBatch = async () => {
    const response = await fetch(`?from=${number * batch}`, { headers: { "HX-Request": "true" } }).catch(() => null);
    const html = response?.ok && (await response.text().catch(() => null));
    if (html) return [...new DOMParser().parseFromString(html, "text/html").body.children];
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return fetchBatch();
  };
  if (!batches.has(number)) batches.set(number, fetchBatch());
  return batches.get(number);
}

const frame = async (at) => (await load(Math.floor(at / batch)))[at % batch];

async function show(at) {
  const mine = ++turn;
  step = Math.max(0, Math.min(last, at));
  const { dataset, firstElementChild: board } = await frame(step);
  if (mine !== turn) return;
  settle(table.querySelector(".board"), board.cloneNode(true));
  clock = Number(dataset.ms);
  part("seek").value = step;
  part("said").textContent = playing ? "" : dataset.said;
  part("clock").textContent = clockText(clock);
  part("moves").textContent = digits(dataset.moves);
  keepPlace();
  frame(Math.min(last, step + 20));
  if (step === last) setPlaying(false);
  if (playing) goOn(mine);
}

/** Puts the step in the address, for a reload or a change of language. Safari allows 100 changes in 30 seconds. */
function keepPlace() {
  const wait = keptAt + KEEP_EVERY_MS - performance.now();
  clearTimeout(keeping);
  if (wait > 0) return (keeping = setTimeout(keepPlace, wait));
  keptAt = performance.now();
  history.replaceState(null, "", `?step=${step}`);
  table.querySelector(".language").search = new URLSearchParams({ next: location.pathname + location.search });
}

async function goOn(mine) {
  part("said").textContent = "";
  runUntil(Number((await frame(step + 1)).dataset.ms), mine, performance.now());
}

function runUntil(due, mine, then) {
  requestAnimationFrame(() => {
    if (mine !== turn || !playing) return;
    const now = performance.now();
    clock += Math.min(now - then, 250) * speed; // a hidden tab draws no frames, and so waits
    if (clock >= due) return show(step + 1);
    part("clock").textContent = clockText(clock);
    runUntil(due, mine, now);
  });
}

function setPlaying(yes) {
  playing = yes;
  const button = part("play");
  button.lastChild.nodeValue = button.dataset[yes ? "pause" : "play"];
  button.querySelector("use").setAttribute("href", yes ? "#pause" : "#play");
}

function stepTo(at) {
  setPlaying(false);
  show(at);
}

const CONTROLS = {
  previous: () => stepTo(step - 1),
  next: () => stepTo(step + 1),
  play() {
    setPlaying(!playing);
    if (playing && step === last) show(0);
    else if (playing) goOn(++turn);
  },
  speed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    part("speed").firstElementChild.textContent = `${digits(speed)}×`;
  },
};

table.addEventListener("submit", (event) => {
  event.preventDefault();
  CONTROLS[event.submitter?.dataset.replay]?.();
});
part("seek").addEventListener("input", (event) => stepTo(Number(event.target.value)));
addEventListener("keydown", ({ key, target, altKey }) => {
  if (!altKey && target !== part("seek")) CONTROLS[{ ArrowLeft: "previous", ArrowRight: "next" }[key]]?.();
});
for (const name of ["play", "speed", "seek"]) part(name).hidden = false;
if (step === 0) CONTROLS.play();
else show(step);
