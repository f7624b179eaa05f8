// @ts-check
// Offline deals are kept in IndexedDB. A killed browser can lose a minute of localStorage, which also fills up sooner.
// It is read whole, so that the table can go on reading and writing without waiting.
import { useSafe } from "../table/sync/storage.js";
import { gameOf } from "./games.js";

const STORE = "values";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

class Safe extends EventTarget {
  /** @type {Map<string, string>} */
  #values = new Map();
  /** @type {Set<string>} */
  #games = new Set();
  /** @type {Set<string>} keys whose latest values are not on the disk */
  #unsaved = new Set();
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    super();
    this.#database = database;
  }

  get isFull() {
    return this.#unsaved.size > 0;
  }

  /** Reads what other pages have written under the keys that begin so. */
  async refresh(start = "") {
    const store = this.#database.transaction(STORE).objectStore(STORE);
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    const read = keys.map((key, at) => /** @type {[string, string]} */ ([key, values[at]]));
    this.#values = new Map([...[...this.#values].filter(([key]) => !key.startsWith(start)), ...read.filter(([key]) => key.startsWith(start))]);
    for (const key of this.#values.keys()) this.takeIn(key);
  }

  /** From now on a game's values are kept here. @param {string} url */
  takeIn(url) {
    this.#games.add(gameOf(url) ?? url);
  }

  /** @param {string} key */
  covers(key) {
    return this.#games.has(gameOf(key) ?? key);
  }

  keys() {
    return [...this.#values.keys()];
  }

  /** @param {string} key */
  get(key) {
    try {
      return JSON.parse(this.#values.get(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** What could not be written before is tried again. @type {(key: string, value: unknown) => boolean} */
  set(key, value) {
    if (value === null) this.#values.delete(key);
    else this.#values.set(key, JSON.stringify(value));
    this.#write([key, ...this.#unsaved]);
    return true;
  }

  /** @param {string[]} keys */
  async #write(keys) {
    const wasFull = this.isFull;
    try {
      const writing = this.#database.transaction(STORE, "readwrite");
      for (const key of keys) {
        if (this.#values.has(key)) writing.objectStore(STORE).put(this.#values.get(key), key);
        else writing.objectStore(STORE).delete(key);
      }
      await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
      for (const key of keys) this.#unsaved.delete(key);
    } catch {
      for (const key of keys) this.#unsaved.add(key);
    }
    if (wasFull !== this.isFull) this.dispatchEvent(new Event("change"));
  }
}

/** @type {Promise<Safe | null> | undefined} */
let opening;

async function open() {
  const request = indexedDB.open("solitaire");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const safe = new Safe(await resultOf(request));
  await safe.refresh();
  useSafe(safe);
  return safe;
}

/** Null where the browser allows no IndexedDB, and localStorage must do. */
export const openSafe = () => (opening ??= open().catch(() => null));
