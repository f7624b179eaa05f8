import { hooks } from "./hooks.js";
import { takeOverButtons } from "./input/buttons.js";
import { Cursor } from "./input/cursor.js";
import { Hand } from "./input/hand.js";
import { Keys } from "./input/keys.js";
import { listMoves } from "./input/move-list.js";
import { Dragging } from "./input/pointer.js";
import { countDown } from "./sync/countdown.js";
import { Game } from "./sync/game.js";
import { watchPresence } from "./sync/presence.js";
import { followRace } from "./sync/race.js";
import { awaitSolver } from "./sync/solver.js";
import { addFlourishes } from "./view/flourishes.js";
import { showNotices } from "./view/notices.js";
import { playSounds } from "./view/sounds.js";
import { showTips } from "./view/tips.js";

function start(own) {
  Object.assign(hooks, own);
  const form = document.getElementById("play");
  const game = new Game(document.getElementById("table"), form.dataset.url, "pauses" in form.dataset);
  const hand = new Hand(game);
  const dragging = new Dragging(game.table, hand);

  game.on("drawing", () => dragging.tidy());
  game.on("drawn", () => dragging.refresh());
  new Keys(game, hand, new Cursor(game));
  takeOverButtons(game, hand);
  listMoves(game);
  playSounds(game);
  showNotices(game);
  showTips(game);
  awaitSolver(game);
  followRace(game);
  watchPresence(game);
  hooks.start(game, hand);
  game.start();
  addFlourishes(game);
  countDown(game);
  form.dataset.ready = "";
}

// If a game's own script does not arrive, the table stays a plain form rather than forecast by the wrong rules.
const own = document.querySelector("link[data-hooks]");
if (own) import(own.href).then(start);
else start({});
