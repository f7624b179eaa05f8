// @ts-check
// Brings the stored games and the server into step, whenever a page is opened: sends moves, and replaces used deals.
import { watchAppearance } from "../store/appearance.js";
import { aboutOf, ownerNow } from "../store/games.js";
import { openIndexedDb } from "../store/indexed-db.js";
import { load, save } from "../store/values.js";
import { cleanUp } from "./cleanup.js";
import { replaceUsed } from "./downloads.js";
import { noteNews, showNews } from "./news.js";
import { changeHands } from "./owners.js";
import { send, waitingGames } from "./unsent-moves.js";

const RETRY_MS = 10 * 1000;
const UNKNOWN_FOR_MS = 10 * 60 * 1000; // a guest's game may still be on its way to their account

export const { edition = "" } = /** @type {HTMLElement} */ (document.querySelector("[data-sync]")).dataset;
const isCopy = "copy" in document.documentElement.dataset; // so its edition may be out of date

/** Resolves to whether the server has had all that it will take. */
async function sendAll() {
  const owner = ownerNow();
  const known = load("unknown")?.owner === owner ? load("unknown") : { owner, games: {} };
  for (const url of waitingGames().filter((each) => !(Date.now() - known.games[each] < UNKNOWN_FOR_MS))) {
    const fate = await send(url);
    if (fate === "unsent") return false;
    if (fate !== "unknown") continue;
    if (!(url in known.games)) noteNews("unknown", url);
    known.games[url] = Date.now();
    save("unknown", known);
  }
  return true;
}

/** Resolves to whether it got through. */
async function round() {
  await (await openIndexedDb())?.refresh();
  if (!isCopy) await changeHands(ownerNow());
  const sent = await sendAll();
  await showNews();
  if (sent && !isCopy) await cleanUp(edition);
  return sent;
}

/** The line failed, or the phone is full. Anything else is a fault. @param {unknown} error */
function putUpWith(error) {
  if (error instanceof TypeError || error instanceof DOMException || error instanceof SyntaxError) return false;
  throw error;
}

/** @type {Promise<boolean> | null} */
let going = null;
let retry = 0;

/** Sends what is waiting, and goes on trying until that has worked. */
export function catchUp() {
  going ??= round().catch(putUpWith).then((done) => {
    going = null;
    clearTimeout(retry);
    if (!done) retry = setTimeout(sync, RETRY_MS);
    return done;
  });
  return going;
}

async function sync() {
  if ((await catchUp()) && !isCopy) await replaceUsed(ownerNow(), edition).catch(putUpWith);
  dispatchEvent(new Event("synced"));
}

/** Signing out sends first. If that fails it warns, and a second press goes ahead. @param {HTMLElement} part */
function guardSignOut(part) {
  const warning = /** @type {HTMLElement} */ (part.querySelector("[role=alert]"));
  const isWaiting = () => waitingGames().some((url) => !aboutOf(url)?.left);
  part.addEventListener("submit", async (event) => {
    if (!warning.hidden) return;
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    form.querySelector("button")?.setAttribute("aria-busy", "true");
    await (await openIndexedDb())?.refresh();
    if (isWaiting()) await catchUp();
    form.querySelector("button")?.removeAttribute("aria-busy");
    if (isWaiting()) warning.hidden = false;
    else form.submit();
  });
}

const signOut = document.getElementById("sign-out");
if (signOut) guardSignOut(signOut);
watchAppearance();
addEventListener("online", sync);
sync();
