// @ts-check
// Fills in offline/games.html: the games that can go on, and the deals that are kept.
import { isUnplayed, playableGames, storedGames } from "../store/games.js";
import { openIndexedDb } from "../store/indexed-db.js";
import { digits } from "../time.js";

/** @type {(root: ParentNode, selector: string) => HTMLElement} */
const part = (root, selector) => /** @type {HTMLElement} */ (root.querySelector(selector));

/** Resolves to the number of deals that are kept. */
export async function listGames() {
  await (await openIndexedDb())?.refresh();
  const [games, rows] = [await playableGames(), /** @type {HTMLTemplateElement} */ (part(document, "#rows"))];
  const [unplayed, { left = "", moves = "" }] = [games.filter(isUnplayed), rows.dataset];

  /** @type {(game: import("../store/games.js").About, words: string, count: number) => HTMLElement} */
  function rowOf({ url, variant, grade }, words, count) {
    const row = document.importNode(part(rows.content, `[data-variant="${variant}"]`), true);
    part(row, "a").setAttribute("href", url);
    part(row, "small").textContent = words.replace(" {count}", `\u00a0${digits(count)}`);
    if (grade) part(row, "a").append(document.importNode(part(rows.content, `.grade.${grade}`), true));
    return row;
  }

  const variants = [...rows.content.querySelectorAll("[data-variant]")].map((row) => row.getAttribute("data-variant"));
  const deals = variants.flatMap((variant) => {
    const some = unplayed.filter((game) => game.variant === variant);
    const row = some.length ? rowOf(some[0], left, some.length) : null;
    row?.firstElementChild?.setAttribute("data-offline-deal", some[0].variant);
    return row ?? [];
  });
  const begun = games.filter((game) => !isUnplayed(game)).reverse();
  const resumes = begun.map((game) => rowOf({ ...game, grade: "" }, `${game.label} · ${moves}`, game.moves));
  for (const [id, filled] of Object.entries({ "#kept": deals, "#begun": resumes })) {
    part(document, id).hidden = !filled.length;
    part(document, `${id} ul`).replaceChildren(...filled);
  }
  const [note, finished] = [part(document, "#finished"), storedGames().filter((game) => game.status !== "playing" && !game.left).length];
  Object.assign(note, { hidden: !finished, textContent: rows.dataset.finished?.replace("{count}", digits(finished)) });
  return unplayed.length;
}
