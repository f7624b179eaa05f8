// @ts-check
// A game in play reopens with no connection, from a copy of its page and the server's last table.
import { applyAppearance, watchAppearance } from "../../store/appearance.js";
import { aboutOf, forgetGame, noteAbout, noteTable } from "../../store/games.js";
import { savePage } from "../../store/pages.js";
import { load } from "../../store/values.js";
import { storedQueue } from "./outbox.js";
import { withCards } from "./pause.js";
import { csrfToken } from "./requests.js";
import { elementOf, snapshotOfFaces, withSnapshotFaces } from "./snapshots.js";

/** @typedef {import("./game.js").Game} Game */

const isCopy = "copy" in document.documentElement.dataset; // the service worker marks what it serves
/** @type {(table: HTMLElement) => number} */
const seqOf = (table) => Number(table.dataset.seq);
/** The service worker answers this address with no copy. @type {(url: string) => void} */
const askServer = (url) => location.replace(`${url}?again`);

/**
 * The page's table, once it is the latest that this browser has had, and the faces seen in its stock.
 * Even the server's own page can be behind: on a slow line, moves are answered while a reload is on its way.
 * @param {string} url
 */
export function lastTable(url) {
  const own = /** @type {HTMLElement} */ (document.getElementById("table"));
  const last = load(`${url}table`);
  const table = last?.html && elementOf(last.html);
  if (!table || seqOf(table) < seqOf(own)) return { table: own, faces: [] };
  const faces = withSnapshotFaces([], last.faces);
  if (!isCopy && seqOf(table) === seqOf(own)) {
    const whole = withCards(own, table);
    if (whole !== own) own.replaceWith(whole);
    return { table: whole, faces };
  }
  const clock = table.querySelector("[data-running]");
  if (clock && !document.querySelector("[data-pauses]")) clock.dataset.ms = Number(clock.dataset.ms) + Math.max(0, Date.now() - last.at);
  own.replaceWith(table);
  return { table, faces };
}

/**
 * @param {Game} game
 * @param {HTMLElement} page as it came, before any script changed it
 */
export function saveCopy(game, page) {
  const { url } = game;
  function note() {
    if (game.confirmed.dataset.status !== "playing") return storedQueue(url) ? null : forgetGame(url);
    return noteTable(url, game.confirmed, snapshotOfFaces(game.forecast.confirmedFaces));
  }
  game.on("answered", note);
  game.on("drawn", () => game.outbox.handedOver || !aboutOf(url) || noteAbout(url, { moves: game.forecast.moves, status: game.hasWon ? "won" : game.status }));
  game.on("unknown", () => (isCopy ? askServer(url) : location.reload()));
  watchAppearance();
  const isStoredTable = isCopy || game.seq > seqOf(/** @type {HTMLElement} */ (page.querySelector("#table")));
  if (isStoredTable) game.outbox.add({ control: game.clock.pauses ? "return" : "look" });
  if (isCopy) return wake(game);
  if (game.status === "playing") savePage(url, page).catch(() => {}); // with no room for it, the game goes on
  note();
}

/**
 * The server does not know that this page is open, and what it says of the player may be out of date.
 * @param {Game} game
 */
function wake(game) {
  applyAppearance();
  for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) field.setAttribute("value", csrfToken());
  game.unreachable = true;
  game.clock.missed();
  // The last table could not be stored, so the queue cannot be shown.
  if (game.outbox.seq > game.seq) askServer(game.url);
}

/**
 * Another page has the game now. This one opens afresh when the player comes back to it.
 * @param {Game} game
 */
export function handOver(game) {
  game.outbox.handedOver = true;
  game.clock.rest(true);
  for (const name of ["pointerdown", "keydown", "visibilitychange"]) addEventListener(name, () => document.hidden || location.reload(), true);
}
