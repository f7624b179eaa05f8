// @ts-check
// The page on which a player chooses to keep deals.
import { isUnplayed, ownerNow, playableGames } from "../store/games.js";
import { load } from "../store/values.js";
import { digits } from "../time.js";
import { CHOICE, fetchDeals, Refused } from "./downloads.js";
import { listGames } from "./list.js";
import { catchUp, edition } from "./sync.js";

// At most, as benchmarks/offline.py measures them.
const [DEAL_KB, SHARED_KB] = [9, 90];
const WHEN_SHORT_MS = 4000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("choice"));
/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const texts = part("progress").dataset;
let working = false;
let again = 0;

function chosen() {
  const fields = new FormData(form);
  return { variants: fields.getAll("variant").map(String), grade: String(fields.get("grade")), count: Number(fields.get("count")) };
}

/** @type {(text?: string, figures?: Record<string, number>) => string} */
const filled = (text = "", figures = {}) => text.replace(/{(\w+)}/g, (_, name) => digits(figures[name]));

async function showSize() {
  const { variants, count } = chosen();
  const [deals, isFirst] = [variants.length * count, !(await playableGames()).some(isUnplayed)];
  const size = deals * DEAL_KB + (isFirst ? SHARED_KB : 0);
  part("size").textContent = deals ? filled(texts.size, { count: deals, size }) : filled(texts.none);
}

/** `whole` is whether all that was chosen has arrived. @type {(whole: boolean) => Promise<void>} */
async function showKept(whole) {
  const count = await listGames();
  const [before, after] = (texts.kept ?? "").split("{count}");
  const figure = Object.assign(document.createElement("b"), { textContent: digits(count) });
  figure.dataset.dealsKept = String(count);
  if (whole) part("progress").replaceChildren(...(count ? [before, figure, after] : []));
  part("remove").hidden = !count;
  await showSize();
}

/** @param {import("./downloads.js").Choice} choice */
async function keepDeals(choice, first = true) {
  const say = (/** @type {string} */ text) => (part("progress").textContent = text);
  clearTimeout(again);
  working = true;
  form.setAttribute("aria-busy", "true");
  try {
    if (first) say(filled(texts.asking));
    await catchUp();
    const answer = await fetchDeals(choice, edition, first ? { chosen: "on" } : {}, (done, all) => say(filled(texts.progress, { done, all })));
    await navigator.serviceWorker.ready;
    if (answer.problem || answer.missing) say(answer.problem || filled(texts.missing, { count: answer.missing }));
    if (answer.missing) again = setTimeout(() => keepDeals(choice, false), WHEN_SHORT_MS);
    await showKept(!answer.problem && !answer.missing);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    say(error instanceof Refused ? error.message : filled(isFull ? texts.full : texts.failed));
    await showKept(false);
  }
  working = false;
  form.removeAttribute("aria-busy");
}

async function start() {
  form.addEventListener("change", showSize);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const removing = event.submitter?.id === "remove";
    if (working || !(removing || chosen().variants.length)) return;
    if (!removing) navigator.storage?.persist?.(); // eslint-disable-line no-restricted-properties -- tested for
    keepDeals(removing ? { ...chosen(), variants: [] } : chosen());
  });
  addEventListener("synced", () => working || showStored(false));
  await catchUp();
  await showStored(true);
  // Only now, since the counts above the buttons can move them.
  for (const button of form.querySelectorAll("button")) button.disabled = false;
}

/** @param {boolean} inForm */
async function showStored(inForm) {
  const choice = load(CHOICE + ownerNow());
  for (const input of inForm && choice ? form.querySelectorAll("input") : []) {
    input.checked = [...choice.variants, choice.grade, String(choice.count)].includes(input.value);
  }
  const ready = (await playableGames()).filter((game) => isUnplayed(game) && game.edition === edition).length;
  if (!working) await showKept(Boolean(choice) && ready >= choice.variants.length * choice.count);
}

if (navigator.serviceWorker && window.caches) start();
else [form.hidden, part("unable").hidden] = [true, false];
