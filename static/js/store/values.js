// Values that outlast the page. With storage off or full, nothing does.

let database = null; // indexed-db.js, once a page has opened it

export function useIndexedDb(opened) {
  database = opened;
}

export function load(key) {
  if (database?.covers(key)) return database.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Saving null forgets the key. Returns whether it worked. */
export function save(key, value) {
  if (database?.covers(key)) return database.set(key, value);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {string[]} */
export function storedKeys() {
  const inDatabase = database?.keys() ?? [];
  try {
    return [...inDatabase, ...Object.keys(localStorage)];
  } catch {
    return inDatabase;
  }
}
