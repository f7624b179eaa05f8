// The time until the deals change. It counts from the server's figure, since a phone's clock may be wrong.
import { clockText } from "./time.js";

const timer = document.querySelector("[data-ms-left]");
const midnight = Date.now() + Number(timer.dataset.msLeft);
// Spread over a few seconds, so that every open page does not ask at once.
const reloadAt = midnight + 1000 + Math.random() * 10000;

const ticking = setInterval(() => {
  timer.textContent = clockText(midnight - Date.now());
  if (Date.now() > reloadAt && !document.hidden) {
    clearInterval(ticking);
    location.reload();
  }
}, 500);
