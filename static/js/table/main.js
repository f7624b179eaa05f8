import { takeOverButtons } from "./buttons.js";
import { Dragging } from "./drag.js";
import { Game } from "./game.js";
import { showNotices } from "./notices.js";
import { watchPresence } from "./presence.js";
import { awaitSolver } from "./thinking.js";

const form = document.getElementById("play");
const game = new Game(document.getElementById("table"), form.dataset.url);
const dragging = new Dragging(game.table, game);

game.on("drawn", () => dragging.refresh());
takeOverButtons(game);
showNotices(game);
awaitSolver(game);
watchPresence(game, "pauses" in form.dataset);
game.start();
form.dataset.ready = "";
