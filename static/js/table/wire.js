// One request to the table, repeated until it is answered.

const PATIENCE_MS = [4000, 8000, 15000];
const LONGEST_WAIT_MS = 3000;

export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

/** Resolves to the answer's status and table. `onTrouble` hears whether the last try failed. */
export async function ask(url, fields, onTrouble) {
  for (let tries = 0; ; tries++) {
    const answer = await once(url, fields, PATIENCE_MS[tries] ?? PATIENCE_MS.at(-1)).catch(() => null);
    onTrouble(!answer);
    if (answer) return answer;
    await pause(Math.min(LONGEST_WAIT_MS, 250 * 2 ** tries) * (0.75 + Math.random() / 2));
  }
}

async function once(url, fields, patience) {
  const response = await fetch(url, {
    method: fields ? "POST" : "GET",
    body: fields && new URLSearchParams(fields),
    headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
    signal: AbortSignal.timeout(patience),
  });
  const page = document.createElement("template");
  page.innerHTML = await response.text();
  const table = page.content.querySelector("#table");
  if (table) return { status: response.status, table: document.adoptNode(table) };
  // Signed out, or the cookies are gone: the page itself explains, and what is queued is kept.
  if (response.status === 404 || (response.status === 403 && !csrfToken())) location.reload();
  return null;
}

function pause(ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(done, ms);
    function done() {
      clearTimeout(timer);
      removeEventListener("online", done);
      resolve();
    }
    addEventListener("online", done);
  });
}
