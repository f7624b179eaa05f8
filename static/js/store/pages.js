// @ts-check
// Tables' pages, stored for the service worker with the files that they name. Those outlast a new release.
import { aboutOf, cachedPaths, noteAbout, ownerNow, PAGES } from "./games.js";
import { inTurn } from "./locks.js";

const FILES = "Kept-Files"; // a header of each stored page

/**
 * @param {string} url
 * @param {HTMLElement} page
 */
export async function savePage(url, page) {
  /** @type {(selector: string) => HTMLElement} */
  const part = (selector) => /** @type {HTMLElement} */ (page.querySelector(selector));
  const { edition } = part("[data-edition]").dataset;
  const { variant, grade } = part("#play").dataset;
  const { moves, seq } = part("#table").dataset;
  const figures = { status: "playing", moves: Number(moves), seq: Number(seq), at: Date.now() };
  const [name, label] = [".title h1", ".title small"].map((selector) => part(selector).textContent ?? "");
  const offline = Boolean(part("#dealt"));
  noteAbout(url, { ...figures, ...aboutOf(url), url, owner: ownerNow(), variant, grade, name, label, offline, left: false });
  if (offline) noteAbout(url, { ahead: Date.now() - Number(part("#dealt").dataset.now) });
  if (!window.caches) return;

  for (const name of ["style", "data-installs"]) page.removeAttribute(name); // scripts set these
  for (const dialog of page.querySelectorAll("dialog[open]")) dialog.removeAttribute("open");
  const named = [...page.querySelectorAll("script[src], link:is([rel=stylesheet], [rel=modulepreload], [rel=icon])")];
  const files = [...new Set(named.map((each) => each.getAttribute("src") ?? each.getAttribute("href") ?? ""))];
  const headers = { "Content-Type": "text/html; charset=utf-8", [FILES]: files.join(" "), "Offline-Deal": String(offline) };
  await inTurn(PAGES, async () => {
    const cache = await caches.open(PAGES);
    const here = new Set(await cachedPaths());
    await Promise.all(files.filter((file) => !here.has(file)).map((file) => cache.add(file)));
    if (aboutOf(url)) await cache.put(url, new Response(`<!doctype html>${page.outerHTML}`, { headers }));
    if (aboutOf(url)) noteAbout(url, { edition });
  });
}

/** Drops the files that no page names any more. */
export const dropUnusedFiles = () =>
  inTurn(PAGES, async () => {
    const cache = await caches.open(PAGES);
    const paths = await cachedPaths();
    const pages = await Promise.all(paths.filter((path) => path.startsWith("/table/")).map((path) => cache.match(path)));
    const used = new Set(pages.flatMap((page) => page?.headers.get(FILES)?.split(" ") ?? []));
    await Promise.all(paths.filter((path) => !path.startsWith("/table/") && !used.has(path)).map((path) => cache.delete(path, { ignoreVary: true })));
  });
