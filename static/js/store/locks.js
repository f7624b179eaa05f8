// @ts-check
// Which tab has a game. Before iOS 15.4 there are no locks, and every tab goes ahead.

// eslint-disable-next-line no-restricted-properties -- tested for
const { locks } = navigator;
const [IN_SIGHT, SENDING] = ["in sight ", "sending "];

/**
 * Does some work with a lock. An exclusive one is taken from any other page, which hears that it has lost it.
 * @param {string} name
 * @param {LockMode} mode
 * @param {() => void} onLost
 * @param {() => Promise<unknown>} work
 */
async function take(name, mode, onLost, work) {
  if (!locks) return work();
  return locks.request(name, { mode, steal: mode === "exclusive" }, work).catch((error) => {
    if (error.name !== "AbortError") throw error;
    onLost();
  });
}

/**
 * A table holds its game for as long as it is open. It stops any page that is sending the game's queue.
 * @param {string} url
 * @param {LockMode} mode exclusive takes it from other tables too
 * @param {() => void} onLost
 */
export async function holdGame(url, mode, onLost) {
  if (!locks) return;
  const hidden = () => new Promise((resolve) => (document.hidden ? resolve(null) : document.addEventListener("visibilitychange", resolve, { once: true })));
  const show = () => document.hidden || locks.request(IN_SIGHT + url, { mode: "shared" }, hidden);
  document.addEventListener("visibilitychange", show);
  show();
  await take(SENDING + url, "exclusive", () => {}, async () => {});
  await new Promise((held) => take(url, mode, onLost, () => new Promise(held)));
}

/**
 * Takes a game to send its queue, even from a hidden table, which may be frozen. A table in sight sends its own.
 * @param {string} url
 * @param {() => void} onLost
 * @param {() => Promise<unknown>} work
 */
export const borrowGame = (url, onLost, work) =>
  take(SENDING + url, "exclusive", onLost, async () => {
    const isInSight = (await locks?.query())?.held?.some(({ name }) => name === IN_SIGHT + url);
    if (!isInSight) await take(url, "exclusive", onLost, work);
  });

/**
 * Does some work when no other page is doing the same.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export const inTurn = async (name, work) => (locks ? await locks.request(name, work) : work());
