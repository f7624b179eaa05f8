// @ts-check
// Looks after the games on this phone whenever a page is opened. install.js loads it only if there are any.
import { keep, keptKeys, recall } from "../table/sync/storage.js";
import { send, waitingGames } from "./courier.js";
import { replaceUsed } from "./deals.js";
import { aboutOf, forgetGame, gameOf, keptGames } from "./games.js";
import { watchLook } from "./look.js";
import { noteNews, showNews } from "./news.js";
import { changeHands } from "./owners.js";
import { dropUnusedFiles } from "./pages.js";
import { openSafe } from "./safe.js";

const RETRY_MS = 10 * 1000;
const UNKNOWN_FOR_MS = 10 * 60 * 1000; // a guest's game may still be on its way to their account
const LEFT_KEPT_MS = 90 * 24 * 3600 * 1000;
const MOST_COPIES = 20; // of games that are not offline deals

export const { owner = "", edition = "" } = /** @type {HTMLElement} */ (document.querySelector("[data-keeper]")).dataset;
const isCopy = "copy" in document.documentElement.dataset; // so its owner and edition may be out of date

/** Resolves to whether the server has had all that it will take. */
async function sendAll() {
  const known = recall("unknown")?.owner === owner ? recall("unknown") : { owner, games: {} };
  for (const url of waitingGames().filter((each) => !(Date.now() - known.games[each] < UNKNOWN_FOR_MS))) {
    const fate = await send(url);
    if (fate === "unsent") return false;
    if (fate === "sent") continue;
    if (!(url in known.games)) noteNews("unknown", url);
    known.games[url] = Date.now();
    keep("unknown", known);
  }
  return true;
}

async function tidy() {
  const games = keptGames().filter(({ url }) => url !== gameOf(location.pathname));
  const isWaiting = (/** @type {{url: string}} */ { url }) => keptKeys().includes(url);
  const surplus = games.filter((game) => !game.offline && !isWaiting(game)).slice(0, -MOST_COPIES);
  const left = games.filter((game) => game.left && (!isWaiting(game) || Date.now() - game.at > LEFT_KEPT_MS));
  for (const { url } of [...surplus, ...left]) await forgetGame(url);
  if (!window.caches || recall("tidied") === edition + games.every((game) => game.edition === edition)) return;
  await dropUnusedFiles();
  keep("tidied", edition + games.every((game) => game.edition === edition));
}

/** Resolves to whether it got through. */
async function round() {
  await openSafe();
  if (!isCopy) await changeHands(owner);
  const sent = await sendAll();
  await showNews();
  if (sent && !isCopy) await tidy();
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
    if (!done) retry = setTimeout(lookAfter, RETRY_MS);
    return done;
  });
  return going;
}

async function lookAfter() {
  if ((await catchUp()) && !isCopy) await replaceUsed(owner, edition).catch(putUpWith);
  dispatchEvent(new Event("looked-after"));
}

/** Signing out sends first. If that fails it warns, and a second press goes ahead. @param {HTMLElement} part */
function guardSignOut(part) {
  const warning = /** @type {HTMLElement} */ (part.querySelector("[role=alert]"));
  const isWaiting = () => waitingGames().some((url) => !aboutOf(url)?.left);
  part.addEventListener("submit", async (event) => {
    if (!warning.hidden || !isWaiting()) return;
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    form.querySelector("button")?.setAttribute("aria-busy", "true");
    await catchUp();
    form.querySelector("button")?.removeAttribute("aria-busy");
    if (isWaiting()) warning.hidden = false;
    else form.submit();
  });
}

const signOut = document.getElementById("sign-out");
if (signOut) guardSignOut(signOut);
watchLook();
addEventListener("online", lookAfter);
lookAfter();
