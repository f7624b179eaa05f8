// A race's countdown. The server keeps the cards until it ends, so then they are asked for.
import { digits } from "../time.js";

export function countDown(game) {
  let zero = null;

  function read() {
    const ms = game.confirmed.querySelector("[data-starts-in]")?.dataset.startsIn;
    zero = ms ? performance.now() + Number(ms) : null;
  }

  function tick() {
    if (zero === null) return;
    const left = zero - performance.now();
    game.table.querySelector("[data-starts-in]").textContent = digits(Math.max(0, Math.ceil(left / 1000)));
    if (left <= 0) game.press("look");
    setTimeout(tick, 50);
  }

  game.on("answered", read);
  read();
  tick();
}
