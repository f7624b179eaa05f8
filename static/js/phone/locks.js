// @ts-check
// Which tab has a game. Before iOS 15.4 there are no locks, and every tab goes ahead.

// eslint-disable-next-line no-restricted-properties -- tested for
const { locks } = navigator;

/**
 * Holds a game for as long as the page is open, and resolves once it does. An exclusive hold takes it from any other page.
 * @param {string} url
 * @param {LockMode} mode
 * @param {() => void} onLost
 * @returns {Promise<unknown>}
 */
export async function holdGame(url, mode, onLost) {
  return locks && new Promise((held) => take(url, mode, onLost, () => new Promise(held)));
}

/**
 * Takes a game from any other page while `work` is done.
 * @param {string} url
 * @param {LockMode} mode
 * @param {() => void} onLost
 * @param {() => Promise<unknown>} work
 */
export async function take(url, mode, onLost, work) {
  if (!locks) return work();
  return locks.request(url, { mode, steal: mode === "exclusive" }, work).catch((error) => {
    if (error.name !== "AbortError") throw error;
    onLost();
  });
}

/**
 * Does some work when no other page is doing the same.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export const inTurn = async (name, work) => (locks ? await locks.request(name, work) : work());
