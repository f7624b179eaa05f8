// Tells the player, and their screen reader, what the server said and what went wrong.
import { digits } from "../../time.js";
import { isInert } from "../piles.js";
import { lacksCards } from "../sync/pause.js";

const SHOWN_MS = 5000;

/** A new element each time, so that the same words are read out again. */
export function say(text) {
  const line = document.createElement("span");
  line.textContent = text;
  document.getElementById("spoken").replaceChildren(line);
}

/** The name of the text that says what having no connection means just now. */
function whileOffline(game, table) {
  if (game.unsaved) return "unsaved";
  if (lacksCards(game.confirmed)) return "needsCards";
  return game.forecast.step.doubtful || table.querySelector("[data-turning]") ? "needsCard" : "offline";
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

  game.on("acted", () => {
    show("");
    // The table may have been drawn for this action already, and with no connection nothing draws it again.
    const shown = !refusal && game.table.querySelector(".refusal");
    if (shown) Object.assign(shown, { className: "notice", textContent: "" });
  });
  game.on("declined", (why) => {
    const text = (why === "needsLine" && isInert(game.board) && texts.needsLineAlone) || texts[why];
    show(text);
    say(text);
    game.draw();
  });

  game.on("heard", ({ before, table, control, lost, stale }) => {
    const notice = table.querySelector(".notice");
    const told = [stale ? "" : notice.textContent, lost ? texts.lost.replace("{count}", digits(lost)) : ""].join(" ").trim();
    const stillThinking = [before, table].every(({ dataset }) => dataset.verdict === "thinking");
    if ((told || table.dataset.said) && (lost || !stillThinking)) say(`${table.dataset.said ?? ""} ${told}`.trim());
    if (lost || notice.matches(".refusal")) {
      show(told, lost > 0);
      if (notice.matches(".refusal")) notice.textContent = table.dataset.advice ?? "";
      notice.classList.remove("refusal");
    } else if (told) show("");
    else if (control === "look" && before.dataset.seq !== table.dataset.seq) show(""); // what was withdrawn had arrived after all
  });

  game.on("drawing", (next) => {
    const notice = next.querySelector(".notice");
    next.querySelector("#offline").textContent = game.unreachable ? texts[whileOffline(game, next)] : "";
    if (game.unreachable && next.dataset.verdict === "thinking") notice.textContent = texts.needsLine;
    if (!refusal) return;
    notice.textContent = refusal.text;
    notice.classList.add("refusal");
  });
}
