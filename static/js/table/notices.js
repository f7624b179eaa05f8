// Tells the player, and their screen reader, what the server said.

const REFUSAL_SHOWN_MS = 5000;

/** A new element each time, so that the same words are read out again. */
export function say(text) {
  const line = document.createElement("span");
  line.textContent = text;
  document.getElementById("spoken").replaceChildren(line);
}

export function showNotices(game) {
  const offline = document.getElementById("offline");
  let fading;

  game.on("troubled", (yes) => {
    const text = yes ? offline.dataset.text : "";
    if (offline.textContent !== text) offline.textContent = text;
  });

  game.on("answered", ({ before, table }) => {
    const notice = table.querySelector(".notice");
    const stillThinking = [before, table].every(({ dataset }) => dataset.verdict === "thinking");
    const text = [table.dataset.said, notice.textContent].filter(Boolean).join(" ");
    if (text && !stillThinking) say(text);
    clearTimeout(fading);
    if (!notice.matches(".refusal")) return;
    fading = setTimeout(() => {
      notice.replaceChildren();
      game.draw();
    }, REFUSAL_SHOWN_MS);
  });
}
