// @ts-check
// Offline deals are stored in IndexedDB. A killed browser can lose a minute of localStorage, which also fills up sooner.
// It is read whole, so that the table can go on reading and writing without waiting.
import { gameOf } from "./games.js";
import { load, save, storedKeys, useIndexedDb } from "./values.js";

const STORE = "values";
const [LEFT, TAKEN, NOTES_REMEMBERED] = ["left for the safe ", "notes taken", 20]; // phones have values under these names

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const request = indexedDB.open("solitaire");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

class IndexedDb extends EventTarget {
  /** @type {Map<string, string>} */
  #values = new Map();
  /** @type {Set<string>} */
  #games = new Set();
  /** @type {Map<string, number>} the keys whose latest values are not on the disk, each with the number of its change */
  #unwritten = new Map();
  #changes = 0;
  /** @type {Promise<void> | null} */
  #writing = null;
  #isLeaving = false;
  #note = "";
  isFull = false;
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    super();
    this.#database = database;
    addEventListener("pagehide", () => {
      this.#isLeaving = true;
      this.#leaveNote();
    });
    addEventListener("pageshow", () => (this.#isLeaving = false));
  }

  /**
   * iOS closes a hidden page's connection, at times without a word. So what fails is tried once more, on a new one.
   * @template T
   * @param {(database: IDBDatabase) => Promise<T>} work
   */
  async #using(work) {
    const used = this.#database;
    try {
      return await work(used);
    } catch {
      if (used === this.#database) this.#database = await connect();
      used.close();
      return work(this.#database);
    }
  }

  /** Reads what other pages have written under the keys that begin so. */
  async refresh(start = "") {
    const [keys, values] = await this.#using((database) => {
      const store = database.transaction(STORE).objectStore(STORE);
      return Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    });
    const read = keys.map((key, at) => /** @type {[string, string]} */ ([key, values[at]]));
    const isRead = (/** @type {string} */ key) => (key.startsWith(start) || key === TAKEN) && !this.#unwritten.has(key);
    this.#values = new Map([...[...this.#values].filter(([key]) => !isRead(key)), ...read.filter(([key]) => isRead(key))]);
    await this.#takeUpLeft();
    for (const key of this.#values.keys()) this.takeIn(key);
  }

  /** From now on a game's values are stored here. @param {string} url */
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
    this.#unwritten.set(key, ++this.#changes);
    if (this.#isLeaving) this.#leaveNote();
    this.#writing ??= Promise.resolve().then(() => this.#writeAll());
    return true;
  }

  async #writeAll() {
    let failed = false;
    while (this.#unwritten.size && !failed) await this.#using((database) => this.#write(database)).catch(() => (failed = true));
    this.#writing = null;
    if (failed || this.#note) this.#leaveNote();
    if (failed === this.isFull) return;
    this.isFull = failed;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {IDBDatabase} database */
  async #write(database) {
    const [changes, writing] = [[...this.#unwritten], database.transaction(STORE, "readwrite")];
    for (const [key] of changes) {
      if (this.#values.has(key)) writing.objectStore(STORE).put(this.#values.get(key), key);
      else writing.objectStore(STORE).delete(key);
    }
    writing.commit();
    await new Promise((resolve, reject) => Object.assign(writing, { oncomplete: resolve, onabort: reject }));
    for (const [key, change] of changes) if (this.#unwritten.get(key) === change) this.#unwritten.delete(key);
  }

  /** Writes that have failed, or that a page would take with it as it goes, are left in localStorage, which never waits. */
  #leaveNote() {
    if (this.#note) save(this.#note, null);
    this.#note = this.#unwritten.size ? LEFT + Math.random() : "";
    if (this.#note) save(this.#note, [...this.#unwritten.keys()].map((key) => [key, this.get(key)]));
  }

  /** Each note counts once, though a killed browser may bring it back. */
  async #takeUpLeft() {
    const notes = storedKeys().filter((key) => key.startsWith(LEFT) && key !== this.#note);
    const taken = this.get(TAKEN) ?? [];
    for (const note of notes.filter((each) => !taken.includes(each))) {
      for (const [key, value] of load(note) ?? []) this.set(key, value);
      this.set(TAKEN, [note, ...(this.get(TAKEN) ?? [])].slice(0, NOTES_REMEMBERED));
    }
    if (notes.length) await this.#writing;
    for (const note of this.isFull ? [] : notes) save(note, null);
  }
}

/** @type {Promise<IndexedDb | null> | undefined} */
let opening;

async function open() {
  const database = new IndexedDb(await connect());
  await database.refresh();
  useIndexedDb(database);
  return database;
}

/** Null where the browser allows no IndexedDB, and localStorage must do. */
export const openIndexedDb = () => (opening ??= open().catch(() => null));
