// @ts-check
// A line that hangs must not hold up what comes after.

const PATIENCE_MS = 30 * 1000;

/**
 * Throws a TypeError, as a failed fetch does, unless the answer is good or has an `expected` status.
 * @type {(url: string, options?: RequestInit, expected?: number) => Promise<Response>}
 */
export async function fetchInTime(url, options = {}, expected = 200) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE_MS);
  const answer = await fetch(url, { ...options, signal: limit.signal });
  if (!answer.ok && answer.status !== expected) throw new TypeError(`The server answered ${answer.status}.`);
  return answer;
}
