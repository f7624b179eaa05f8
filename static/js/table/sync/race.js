// @ts-check
// A finished racer's place can change while they wait, as others finish. The strip above the table hears of that.

/** @param {import("./game.js").Game} game */
export function followRace(game) {
  const placeNow = () => document.querySelector("#race .mine")?.getAttribute("data-place");
  let place = placeNow();
  document.addEventListener("htmx:afterSwap", () => {
    if (place !== placeNow() && game.table.dataset.status !== "playing") game.press("look");
    place = placeNow();
  });
}
