// Values that outlast the page. With storage off or full, nothing does.

let safe = null; // phone/safe.js, once a page has opened it

export function useSafe(opened) {
  safe = opened;
}

export function recall(key) {
  if (safe?.covers(key)) return safe.get(key);
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

/** Keeping null forgets the key. Returns whether it worked. */
export function keep(key, value) {
  if (safe?.covers(key)) return safe.set(key, value);
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {string[]} */
export function keptKeys() {
  const inSafe = safe?.keys() ?? [];
  try {
    return [...inSafe, ...Object.keys(localStorage)];
  } catch {
    return inSafe;
  }
}
