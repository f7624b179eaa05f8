// The list of all moves, for choosing a target without dragging. The server writes it, once it has every move made.
import { once } from "../sync/requests.js";

export function listMoves(game) {
  const list = document.getElementById("moves");
  const dialog = list.closest("dialog");

  const sayWhyNot = () => (list.textContent = document.getElementById("spoken").dataset.needsLineAlone);

  async function load() {
    if (!dialog.open || !game.outbox.isEmpty) return;
    const { status, content } = await once(`${game.url}?ask=moves`);
    if (status !== 200) return (sayWhyNot(), setTimeout(load, 1000));
    list.replaceChildren(content);
    if (Number(list.querySelector("[name=seq]").value) !== game.seq) game.press("look"); // another tab has played on
    list.querySelector("button")?.focus();
  }

  dialog.addEventListener("opened", () => {
    list.textContent = list.dataset.waitingText;
    if (game.offline) sayWhyNot();
    load();
  });
  game.on("answered", load);
  game.on("drawn", () => dialog.open && game.unreachable && sayWhyNot());
}
