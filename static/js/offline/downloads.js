// @ts-check
// Keeps the phone supplied with the offline deals that its player has chosen.
import { aboutOf, forgetGame, gameOf, idOf, isUnplayed, noteAbout, ownerNow, playableGames, queuedUrls, storedGames } from "../store/games.js";
import { openIndexedDb } from "../store/indexed-db.js";
import { inTurn } from "../store/locks.js";
import { savePage } from "../store/pages.js";
import { load, save, storedKeys } from "../store/values.js";
import { csrfToken } from "../table/sync/requests.js";
import { fetchInTime } from "./requests.js";

/** @typedef {{variants: string[], grade: string, count: number, checkedAt?: number, short?: boolean}} Choice */
/** @typedef {{deals: {url: string}[], missing: number, problem: string}} Answer */

const DEALS = "/me/offline/deals/";
export const CHOICE = "choice of "; // and its owner
const CHECK_EVERY_MS = 3600 * 1000; // the server dates no win before the last check that found it unplayed
const WHEN_SHORT_MS = 60 * 1000;
const AT_ONCE = 3;

/** The server said why not, in the player's language. */
export class Refused extends Error {}

/** @type {(owner: string, choice: Choice | null) => Promise<void>} */
export async function saveChoice(owner, choice) {
  (await openIndexedDb())?.takeIn(CHOICE + owner);
  save(CHOICE + owner, choice);
}

/** @type {(choice: Choice, fields: Record<string, string>) => Promise<Answer>} */
async function ask({ variants, grade, count }, fields) {
  const body = new URLSearchParams({ grade, count: String(count), ...fields });
  for (const name of variants) body.append("variant", name);
  await (await openIndexedDb())?.refresh();
  for (const url of queuedUrls()) body.append("waiting", idOf(url));
  const answer = await fetchInTime(DEALS, { method: "POST", body, headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() } }, 400);
  if (answer.status === 400) throw new Refused((await answer.json()).problem);
  return answer.json();
}

/** @param {string} url */
async function download(url) {
  const answer = await fetchInTime(`${url}?keep`, {}, 404);
  return { url, page: new DOMParser().parseFromString(await answer.text(), "text/html") };
}

/** @param {{url: string, page: Document}} deal */
async function saveDeal({ url, page }) {
  if (await isBusy(url)) return;
  if (!page.getElementById("dealt")) return forgetGame(url); // it has been ended on another phone
  await savePage(url, page.documentElement);
  // The last table is in the earlier page's language. It goes only once a page that is as far on has been stored.
  const { seq, moves } = page.getElementById("table")?.dataset ?? {};
  if ((await isBusy(url)) || !(Number(seq) >= (aboutOf(url)?.seq ?? NaN))) return;
  save(`${url}table`, null);
  noteAbout(url, { seq: Number(seq), moves: Number(moves) });
}

/** Whether a game is open here, or has moves to send. Another tab may have made them. @param {string} url */
async function isBusy(url) {
  if (url === gameOf(location.pathname)) return true;
  const database = await openIndexedDb();
  await database?.refresh(url);
  database?.takeIn(url);
  return storedKeys().includes(url);
}

/** The player's offline deals whose pages are of another language or release, or have gone. @type {(owner: string, edition: string) => Promise<string[]>} */
async function outdated(owner, edition) {
  const here = new Set((await playableGames()).map(({ url }) => url));
  const own = storedGames().filter((game) => game.offline && game.owner === owner && game.status === "playing");
  return own.filter((game) => game.edition !== edition || !here.has(game.url)).map(({ url }) => url);
}

/**
 * Makes the phone's deals those of a choice. `fields` are for the server's `KeepForm`.
 * @param {Choice} choice
 * @param {string} edition
 * @param {Record<string, string>} fields
 * @param {(done: number, all: number) => void} onProgress
 */
export const fetchDeals = (choice, edition, fields, onProgress = () => {}) =>
  inTurn(DEALS, async () => {
    const answer = await ask(choice, fields);
    await saveChoice(ownerNow(), choice.variants.length ? { ...choice, checkedAt: Date.now(), short: Boolean(answer.missing || answer.problem) } : null);
    const listed = answer.deals.map(({ url }) => url);
    for (const { url } of storedGames().filter(isUnplayed)) {
      if (!listed.includes(url) && !(await isBusy(url)) && !aboutOf(url)?.moves) await forgetGame(url);
    }
    const wanted = fields.check_only ? [] : [...listed.filter((url) => !aboutOf(url)), ...(await outdated(ownerNow(), edition))];
    for (let done = 0; done < wanted.length; done += AT_ONCE) {
      onProgress(done, wanted.length);
      for (const deal of await Promise.all(wanted.slice(done, done + AT_ONCE).map(download))) await saveDeal(deal);
    }
    return answer;
  });

/** Replaces what has been used, unless the browser is saving data. @type {(owner: string, edition: string) => Promise<void>} */
export async function replaceUsed(owner, edition) {
  /** @type {Choice | null} */
  const choice = load(CHOICE + owner);
  if (!choice) return;
  const since = Math.abs(Date.now() - (choice.checkedAt ?? 0));
  // @ts-expect-error -- only Chromium has it
  const savesData = Boolean(navigator.connection?.saveData); // eslint-disable-line compat/compat, no-restricted-properties
  const ready = (await playableGames()).filter(isUnplayed).length;
  const lacks = ready < choice.variants.length * choice.count && !(choice.short && since < WHEN_SHORT_MS);
  if (since < CHECK_EVERY_MS && (savesData || !(lacks || (await outdated(owner, edition)).length))) return;
  await fetchDeals(choice, edition, { owner, ...(savesData && { check_only: "on" }) });
}
