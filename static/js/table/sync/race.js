// @ts-check
// A finished racer's place can change as others finish, and their review opens when all have. The strip hears of both.

/** @param {import("./game.js").Game} game */
export function followRace(game) {
  const newsNow = () =>
    `${document.querySelector("#race .mine")?.getAttribute("data-place")} ${document.querySelector("#race")?.hasAttribute("data-over")}`;
  let news = newsNow();
  document.addEventListener("htmx:afterSwap", () => {
    if (news !== newsNow() && game.table.dataset.status !== "playing") game.press("look");
    news = newsNow();
  });
}
