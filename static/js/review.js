// Steps through a review with the cards gliding. The next step is fetched before it is asked for.
import { settle } from "./table/view/drawing.js";

const table = document.getElementById("table");
const steps = new Map();
const button = (key) => table.querySelector(`[data-key="${key}"]`);

function load(step) {
  if (!steps.has(step)) {
    const loading = fetch(`?step=${step}`).then(async (response) => {
      return new DOMParser().parseFromString(await response.text(), "text/html").getElementById("table");
    });
    steps.set(step, loading.catch(() => null));
  }
  return steps.get(step);
}

table.addEventListener("submit", async (event) => {
  event.preventDefault();
  const step = event.submitter.value;
  const next = await load(step);
  if (!next) return location.assign(`?step=${step}`);
  settle(table, next);
  history.replaceState(null, "", `?step=${step}`); // for a reload
  load(button("ArrowRight").value);
});
addEventListener("keydown", (event) => event.key.startsWith("Arrow") && button(event.key)?.click());
load(button("ArrowRight").value);
