// Tells the player, and their screen reader, what the server said and what went wrong.
import { digits } from "../../time.js";

const SHOWN_MS = 5000;

/** A new element each time, so that the same words are read out again. */
export function say(text) {
  const line = document.createElement("span");
  line.textContent = text;
  document.getElementById("spoken").replaceChildren(line);
}

export function showNotices(game) {
  const texts = document.getElementById("spoken").dataset;
  let refusal = null; // {text, since, lasting}. It outlives the answer that brought it
  let fading;

  /** News of lost moves is `lasting`: it stays until the player has had time to read it, and then acts. */
  function show(text, lasting = false) {
    if (refusal?.lasting && !lasting && Date.now() - refusal.since < SHOWN_MS) return;
    refusal = text ? { text, lasting, since: Date.now() } : null;
    clearTimeout(fading);
    if (text && !lasting) fading = setTimeout(() => (show(""), game.draw()), SHOWN_MS);
  }

  game.on("acted", () => show(""));
  game.on("declined", (why) => {
    show(texts[why]);
    say(texts[why]);
    game.draw();
  });

  game.on("heard", ({ before, table, lost, stale }) => {
    const notice = table.querySelector(".notice");
    const told = [stale ? "" : notice.textContent, lost ? texts.lost.replace("{count}", digits(lost)) : ""].join(" ").trim();
    const stillThinking = [before, table].every(({ dataset }) => dataset.verdict === "thinking");
    if ((told || table.dataset.said) && (lost || !stillThinking)) say(`${table.dataset.said ?? ""} ${told}`.trim());
    if (lost || notice.matches(".refusal")) {
      show(told, lost > 0);
      if (notice.matches(".refusal")) notice.textContent = table.dataset.advice ?? "";
      notice.classList.remove("refusal");
    } else if (told) show("");
  });

  game.on("drawing", (next) => {
    const news = game.unsaved ? "unsaved" : next.querySelector("[data-turning]") ? "needsCard" : "offline";
    next.querySelector("#offline").textContent = game.unreachable ? texts[news] : "";
    if (!refusal) return;
    const notice = next.querySelector(".notice");
    notice.textContent = refusal.text;
    notice.classList.add("refusal");
  });
}
