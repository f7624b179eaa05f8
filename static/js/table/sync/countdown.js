// A race's countdown. The server keeps the cards until it ends, so then they are asked for.
import { digits } from "../../time.js";

export function countDown(game) {
  let zero = null;
  let lastRead = null;

  function read() {
    if (lastRead === game.confirmed) return;
    lastRead = game.confirmed;
    const ms = lastRead.querySelector("[data-starts-in]")?.dataset.startsIn;
    zero = ms ? performance.now() + Number(ms) : null;
  }

  function draw() {
    if (zero === null) return;
    const left = Math.ceil((zero - performance.now()) / 1000);
    game.table.querySelector("[data-starts-in]").textContent = left > 0 ? digits(left) : "…";
  }

  function tick() {
    if (zero === null) return;
    draw();
    if (zero <= performance.now() && game.outbox.isEmpty) game.press("look");
    setTimeout(tick, 50);
  }

  game.on("drawing", read);
  game.on("drawn", draw);
  read();
  tick();
}
