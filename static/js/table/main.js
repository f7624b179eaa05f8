import { takeOverButtons } from "./buttons.js";
import { Cursor } from "./cursor.js";
import { Dragging } from "./drag.js";
import { addFlourishes } from "./flourishes.js";
import { Game } from "./game.js";
import { showJumps } from "./jumps.js";
import { Keys } from "./keys.js";
import { listMoves } from "./moves.js";
import { showNotices } from "./notices.js";
import { watchPresence } from "./presence.js";
import { playSounds } from "./sounds.js";
import { awaitSolver } from "./thinking.js";

const form = document.getElementById("play");
const game = new Game(document.getElementById("table"), form.dataset.url);
const dragging = new Dragging(game.table, game);

game.on("drawn", () => dragging.refresh());
new Keys(game, new Cursor(game));
takeOverButtons(game);
listMoves(game);
showJumps(game);
playSounds(game);
showNotices(game);
awaitSolver(game);
watchPresence(game, "pauses" in form.dataset);
game.start();
addFlourishes(game);
form.dataset.ready = "";
