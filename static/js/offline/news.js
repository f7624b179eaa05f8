// @ts-check
// Tells the player which waiting games have arrived. The news is stored until a page has shown it.
import { idOf } from "../store/games.js";
import { load, save } from "../store/values.js";
import { once } from "../table/sync/requests.js";
import { fetchInTime } from "./requests.js";

const NEWS = "news";
/** @type {string[][] | null} with no room to store it, this page can still show it */
let unstored = null;

/** @type {(what: "arrived" | "refused" | "unknown", url: string) => void} */
export function noteNews(what, url) {
  const news = [...(unstored ?? load(NEWS) ?? []), [what, idOf(url)]];
  unstored = save(NEWS, news) ? null : news;
}

export async function showNews() {
  const news = unstored ?? load(NEWS);
  if (!news || !document.querySelector(".masthead")) return;
  const { status, content } = await once(`/me/offline/news/?${new URLSearchParams(news)}`, null);
  if (status !== 200) return;
  unstored = null;
  save(NEWS, null);
  const note = content?.querySelector("#news");
  if (!note) return;
  document.getElementById("news")?.remove();
  document.body.append(note);
  note.querySelector("button")?.addEventListener("click", () => note.remove());
  await refreshResults();
}

/** This page was made before the games arrived. */
async function refreshResults() {
  const parts = [...document.querySelectorAll("[id][data-refresh]")];
  const answer = parts.length ? await fetchInTime(location.href).catch(() => null) : null;
  if (!answer) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const part of parts) part.replaceChildren(...(page.getElementById(part.id) ?? part).childNodes);
}
