// The offline home page stands in at another page's address, and gives way to it when the site answers again.
import { listGames } from "./list.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 5000;
const standsIn = location.pathname !== "/offline/";

async function tryAgain() {
  const asking = new AbortController();
  setTimeout(() => asking.abort(), PATIENCE_MS);
  const answer = await fetch("/healthz", { signal: asking.signal }).catch(() => null);
  if (!answer?.ok) return setTimeout(tryAgain, RETRY_MS);
  if (standsIn) location.reload();
  else location.replace("/");
}

setTimeout(tryAgain, RETRY_MS);
for (const note of document.querySelectorAll("[data-at]")) note.hidden = note.dataset.at !== location.pathname;
// Also when Back brings this page out of the browser's memory.
addEventListener("pageshow", () => listGames().then((kept) => (document.getElementById("none-kept").hidden = kept > 0)));

// A theme chosen with no connection is newer than this page. It waits in a cookie (see preferences.js).
const unsent = new URLSearchParams(document.cookie.match(/(?:^|; )unsent_preferences=([^;]*)/)?.[1]);
const darkWhen = { auto: "(prefers-color-scheme: dark)", light: "not all", dark: "all" }[unsent.get("theme")];
if (darkWhen) document.getElementById("dark").media = darkWhen;

// The worker answers the switch with this page in the other language, but it cannot set the cookie.
const languageSwitch = document.querySelector("a.language");
if (standsIn) languageSwitch.search = new URLSearchParams({ next: location.pathname + location.search });
languageSwitch.addEventListener("click", () => {
  const { cookieName, cookieTerms } = document.querySelector("main").dataset;
  document.cookie = `${cookieName}=${languageSwitch.lang}; ${cookieTerms}`;
});
