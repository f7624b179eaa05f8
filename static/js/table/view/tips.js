// A game's first lesson, and the offer to send cards home by themselves. The page brings their words (games/views/tips.py).
import { carries, having, isColumn, pairs, pileNamed, roleOf, topOf } from "../piles.js";
import { once } from "../sync/requests.js";
import { canTurn } from "../sync/stock.js";
import { targetsOf } from "../sync/targets.js";

const PATIENCE = 5; // actions for which a tip stays unheeded

const kindOf = (pile) => (pairs(pile) ? "pair" : roleOf(pile));

/** It neither splits a run nor takes a whole column to an empty one. */
const isWorthMoving = (card, pile) => (card.previousSibling ? !isColumn(card.parentElement) || !carries(card.previousSibling, card) : topOf(pile));

/** What to touch for a move of some kind, if there is one. */
function example(board, kind) {
  const cards = [...board.querySelectorAll(':not([data-role="home"]) > button[data-card]')];
  const card = cards.find((each) => {
    const [pile] = targetsOf(each);
    return pile && kindOf(pile) === kind && (kind !== "column" || isWorthMoving(each, pile));
  });
  return card ? [card, ...(kind === "pair" ? [topOf(targetsOf(card)[0])] : [])] : [];
}

export function showTips(game) {
  const tips = [...game.table.querySelectorAll(".tip p")].map((tip) => tip.cloneNode(true));
  const lesson = new Map(tips.filter((tip) => tip.dataset.teaches).map((tip) => [tip.dataset.teaches, tip]));
  const stockTip = lesson.get("stock");
  let offer = tips.find((tip) => tip.dataset.offerAt);
  let [shown, unheeded, offered, turned] = [null, 0, false, false];
  let actionsLeft = Number(tips[0]?.dataset.for);
  if (!tips.length) return;

  const answer = (value) => once(`${game.url}tip/`, { answer: value });

  function endLesson() {
    lesson.clear();
    answer("skip");
  }

  /** The first step that can be tried now. With none, the stock is the way to more. */
  function choose(board) {
    if (turned && lesson.has("turned")) return lesson.get("turned");
    if (lesson.size) {
      const kind = [...lesson.keys()].find((each) => example(board, each).length);
      return kind ? lesson.get(kind) : (lesson.get("stock") ?? (stockTip && !hasMove(board) ? stockTip : null));
    }
    const atHome = having(board, "home").flatMap((home) => [...home.children]).length;
    return offer && (offered || atHome >= offer.dataset.offerAt) && !("autoCollect" in document.documentElement.dataset) ? offer : null;
  }

  game.on("acted", ({ action, refused }) => {
    if (refused) return;
    const outstayed = shown && ++unheeded >= PATIENCE;
    if (outstayed && shown === offer) offer = null;
    if (!lesson.size) return;
    const target = pileNamed(game.board, action.match(/-([a-wyz]\w*?)(x\d+)?$/)?.[1]);
    if (turned && action.startsWith("w")) lesson.delete("turned");
    turned ||= action === "s";
    lesson.delete(action === "s" ? "stock" : target && kindOf(target));
    if (outstayed) lesson.delete(shown.dataset.teaches);
    if (!lesson.size || --actionsLeft <= 0) endLesson();
  });

  game.on("tipAnswered", (value) => {
    if (value === "skip") endLesson();
    else offer = null;
    // Ticking the boxes saves them as any other preference, with or without a connection.
    if (value === "yes") for (const box of document.querySelectorAll('#preferences [name^="auto_"]:not(:checked)')) box.click();
    game.draw();
  });

  game.on("drawing", (next) => {
    const free = next.dataset.status === "playing" && !next.querySelector(".cover > *") && !next.querySelector(".offer button");
    const tip = free ? choose(next.querySelector(".board")) : null;
    if (tip !== shown) [shown, unheeded] = [tip, 0];
    if (tip && tip === offer && !offered) offered = Boolean(answer("no")); // so that it is not made again
    if (tip) tip.hidden = false;
    next.querySelector(".tip").replaceChildren(...(tip ? [tip.cloneNode(true)] : []));
    if (tip && !game.unreachable) next.querySelector('[data-control="collect"]').hidden = true; // the offline notice hides the tip
  });

  game.on("drawn", () => {
    const { board } = game;
    for (const lit of board.querySelectorAll(".taught")) lit.classList.remove("taught");
    const kind = shown?.dataset.teaches;
    if (!kind || game.table.dataset.hint) return;
    const stock = kind === "stock" && canTurn(board) && !hasMove(board) ? [board.querySelector("[data-turns]")] : [];
    for (const each of [...stock, ...example(board, kind)]) each.classList.add("taught");
  });
}

const hasMove = (board) => ["home", "column", "row", "waste", "pair"].some((kind) => example(board, kind).length);
