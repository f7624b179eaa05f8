// Plays a review's winning line by itself, or a step at a time. The next step is fetched before it is asked for.
import { settle } from "./table/view/drawing.js";

const [MOVE_MS, TAP_MS] = [1400, 500];
const table = document.getElementById("table");
const steps = new Map();
const button = (key) => table.querySelector(`[data-key="${key}"]`);
let [playing, turn, timer] = [new URLSearchParams(location.search).get("step") === "1", 0, 0];

function load(step) {
  if (!steps.has(step)) {
    const loading = fetch(`?step=${step}`).then(async (response) => {
      return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("table");
    });
    steps.set(step, loading.catch(() => null));
  }
  return steps.get(step);
}

async function show(step) {
  const mine = ++turn;
  const next = await load(step);
  if (mine !== turn) return;
  if (!next) return location.assign(`?step=${step}`);
  settle(table, next);
  history.replaceState(null, "", `?step=${step}`); // for a reload
  goOn();
}

function goOn() {
  const [next, watch] = [button("ArrowRight"), table.querySelector("[data-watch]")];
  playing &&= next.getAttribute("aria-disabled") === "false";
  watch.hidden = false;
  watch.lastChild.nodeValue = watch.dataset[playing ? "pause" : "play"];
  watch.querySelector("use").setAttribute("href", playing ? "#pause" : "#play");
  load(next.value);
  clearTimeout(timer);
  if (playing) timer = setTimeout(show, table.querySelector("[data-turns][data-lit]") ? TAP_MS : MOVE_MS, next.value);
}

table.addEventListener("submit", (event) => {
  event.preventDefault();
  const { dataset, value } = event.submitter;
  const atTheEnd = button("ArrowRight").getAttribute("aria-disabled") === "true";
  playing = "watch" in dataset && !playing;
  clearTimeout(timer);
  if (!("watch" in dataset)) show(value);
  else if (atTheEnd) show("1");
  else goOn();
});
addEventListener("keydown", (event) => event.key.startsWith("Arrow") && button(event.key)?.click());
goOn();
