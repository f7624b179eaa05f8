// In Accordion a pile's targets may be on the line above, so they light up as soon as it is touched, pointed at or focused.
import { targetsOf } from "./targets.js";

export function showJumps(game) {
  if (!game.board.dataset.jumps) return;

  function light(element) {
    for (const pile of game.table.querySelectorAll(".in-reach")) pile.classList.remove("in-reach");
    const card = element?.closest(".row button");
    for (const pile of card ? targetsOf(card) : []) pile.classList.add("in-reach");
  }

  let byKeys = false;
  for (const name of ["keydown", "pointerdown"]) addEventListener(name, () => (byKeys = name === "keydown"), true);
  for (const name of ["pointerover", "focusin"]) game.table.addEventListener(name, (event) => light(event.target));
  for (const name of ["pointerout", "focusout"]) game.table.addEventListener(name, () => light(null));
  game.on("drawn", () => light(byKeys ? document.activeElement : null));
}
