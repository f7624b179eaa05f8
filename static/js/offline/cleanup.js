// @ts-check
// Drops what the phone no longer needs.
import { aboutOf, cachedPaths, forgetGame, gameOf, idOf, isUnplayed, PAGES, storedGames } from "../store/games.js";
import { openIndexedDb } from "../store/indexed-db.js";
import { inTurn } from "../store/locks.js";
import { dropUnusedFiles } from "../store/pages.js";
import { load, save, storedKeys } from "../store/values.js";
import { fetchInTime } from "./requests.js";

const HOUR_MS = 3600 * 1000;
const MOST_COPIES = 20; // of games that are not offline deals

/** @type {(game: {url: string}) => boolean} */
const isIdle = ({ url }) => url !== gameOf(location.pathname) && !storedKeys().includes(url);

/** Moves made on the copy of a game that has gone on elsewhere would be refused. */
async function dropOvertaken() {
  const begun = storedGames().filter((game) => isIdle(game) && !isUnplayed(game) && Date.now() - game.at > HOUR_MS);
  if (!begun.length) return;
  const asked = new URLSearchParams(begun.map(({ url }) => ["game", idOf(url)]));
  const seqs = await (await fetchInTime(`/me/offline/progress/?${asked}`)).json();
  await (await openIndexedDb())?.refresh();
  for (const game of begun) if (isIdle(game) && seqs[game.url] > (aboutOf(game.url)?.seq ?? NaN)) await forgetGame(game.url);
}

/** A table that is left as its game ends may have no time to delete its own page. */
async function dropForgottenPages() {
  const database = await openIndexedDb();
  if (!database) return; // every offline deal would look forgotten
  const urls = (await cachedPaths()).filter((path) => gameOf(path) && !aboutOf(path));
  if (!urls.length) return;
  const cache = await caches.open(PAGES);
  await database.refresh(); // another tab may have kept some just now
  for (const url of urls) if (!aboutOf(url)) await cache.delete(url);
}

/** @param {string} edition */
export async function cleanUp(edition) {
  const games = storedGames();
  const surplus = games.filter((game) => !game.offline && isIdle(game)).slice(0, -MOST_COPIES);
  const left = games.filter((game) => game.left && isIdle(game));
  for (const { url } of [...surplus, ...left]) await forgetGame(url);
  if (window.caches) await inTurn(PAGES, dropForgottenPages);
  const last = load("tidied");
  if (last?.edition === edition && Math.abs(Date.now() - last.at) < HOUR_MS) return;
  await dropOvertaken();
  if (window.caches) await dropUnusedFiles();
  save("tidied", { edition, at: Date.now() });
}
