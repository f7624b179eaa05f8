// The list of all moves, for choosing a target without dragging. The server writes it, once it has every move made.

export function listMoves(game) {
  const list = document.getElementById("moves");
  const dialog = list.closest("dialog");

  async function load() {
    if (!dialog.open || !game.outbox.isEmpty) return;
    const html = await fetch(`${game.url}?ask=moves`, { headers: { "HX-Request": "true" } }).then(
      (response) => response.ok && response.text(),
      () => null,
    );
    if (!html) return setTimeout(load, 1000);
    list.innerHTML = html;
    if (Number(list.querySelector("[name=seq]").value) !== game.seq) game.press("look"); // another tab has played on
    list.querySelector("button")?.focus();
  }

  dialog.addEventListener("opened", () => {
    list.textContent = list.dataset.waitingText;
    load();
  });
  game.on("answered", load);
}
