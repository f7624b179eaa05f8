// While the solver thinks, ask for the table again. The player can go on playing.
import { last } from "../piles.js";

const ASK_AFTER_MS = [120, 200, 300, 300, 300, 500];

export function awaitSolver(game) {
  let timer;
  let asked = 0;

  function check() {
    clearTimeout(timer);
    if (game.confirmed.dataset.verdict !== "thinking") asked = 0;
    else if (game.outbox.isEmpty) timer = setTimeout(look, ASK_AFTER_MS[asked++] ?? last(ASK_AFTER_MS));
  }
  const look = () => game.outbox.isEmpty && game.press("look");

  game.on("answered", check);
  check();
}
