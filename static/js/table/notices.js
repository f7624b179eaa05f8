// Tells the player, and their screen reader, what the server said.

const REFUSAL_SHOWN_MS = 5000;

export function showNotices(game) {
  const offline = document.getElementById("offline");
  const spoken = document.getElementById("spoken");
  let fading;

  game.on("troubled", (yes) => {
    const text = yes ? offline.dataset.text : "";
    if (offline.textContent !== text) offline.textContent = text;
  });

  game.on("answered", ({ table }) => {
    const notice = table.querySelector(".notice");
    if (spoken.textContent !== notice.textContent) spoken.textContent = notice.textContent;
    clearTimeout(fading);
    if (!notice.matches(".refusal")) return;
    fading = setTimeout(() => {
      notice.replaceChildren();
      game.draw();
    }, REFUSAL_SHOWN_MS);
  });
}
