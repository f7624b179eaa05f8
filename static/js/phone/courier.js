// @ts-check
// Sends the queues of games that are not open here, as their own tables would.
import { Outbox, storedQueue } from "../table/sync/outbox.js";
import { keep, keptKeys, recall } from "../table/sync/storage.js";
import { aboutOf, forgetGame, gameOf, keptUrls, noteAbout, noteTable } from "./games.js";
import { take } from "./locks.js";
import { noteNews } from "./news.js";
import { openSafe } from "./safe.js";

const TRIES = 3;

/** Ends a delivery. The queue stays as it is. */
class Undelivered extends Error {}

/** The games that have a queue, in the order in which they were played. */
export function waitingGames() {
  const [keys, when] = [new Set(keptKeys()), (/** @type {string} */ url) => aboutOf(url)?.at ?? 0];
  return keptUrls().filter((url) => keys.has(url) && url !== gameOf(location.pathname)).sort((one, other) => when(one) - when(other));
}

/**
 * @param {string} url
 * @returns {Promise<"sent" | "unsent" | "unknown">} the last if the server has no such game of this player's
 */
export async function send(url) {
  /** @type {Outbox | undefined} */
  let outbox;
  try {
    await take(url, "exclusive", () => outbox && (outbox.handedOver = true), async () => {
      await (await openSafe())?.refresh(url);
      outbox = outboxOf(url);
      await outbox?.flush();
    });
    return "sent";
  } catch (error) {
    if (error instanceof Undelivered) return error.message === "404" ? "unknown" : "unsent";
    throw error;
  }
}

/** @param {string} url */
function outboxOf(url) {
  const queue = storedQueue(url);
  if (!queue) {
    if (keptKeys().includes(url)) noteNews("refused", url);
    keep(url, null);
    return undefined;
  }
  const [clock, about] = [recall(`${url}clock`), aboutOf(url)];
  let failures = 0;
  const outbox = new Outbox(url, queue.seq, {
    fields: () => ({ away: "yes", ...(clock && { played: Math.round(clock.ms) }), ...(about?.offline && { played_at: about.at, now: Date.now() }) }),
    withdrawn() {},
    /** @type {(yes: boolean, status?: number) => void} */
    reached(yes, status) {
      failures = yes ? 0 : failures + 1;
      if (status === 404 || failures === TRIES) throw new Undelivered(String(status));
    },
    /** @param {{table: HTMLElement, control?: string, inStep: boolean, refused?: {refused?: boolean}}} answer */
    answered({ table, control, inStep, refused }) {
      // What follows a refused move was meant for other cards.
      const broke = inStep ? refused && !refused.refused : !control || outbox.hasActions;
      const { status = "", moves } = table.dataset;
      if (broke || status !== "playing") outbox.items = [];
      if (broke && status !== "won") noteNews("refused", url);
      else if (outbox.isEmpty && (!control || status !== "playing")) noteNews("arrived", url);
      if (status !== "playing") return void forgetGame(url);
      keep(`${url}clock`, null);
      if (!about || about.left) return;
      noteTable(url, table);
      if (outbox.isEmpty) noteAbout(url, { status, moves: Number(moves) });
    },
  });
  return outbox;
}
