// @ts-check
// A phone may be shared. A guest's games follow them into an account; anybody else's cards are taken away.
import { forgetCards, forgetGame, noteAbout, storedGames } from "../store/games.js";
import { load, storedKeys } from "../store/values.js";
import { CHOICE, saveChoice } from "./downloads.js";

/** @type {(earlier: string, owner: string) => boolean} */
const hasJoined = (earlier, owner) => earlier.startsWith("guest") && owner.startsWith("account");

/** @param {string} owner who has the phone now */
export async function changeHands(owner) {
  const choosers = storedKeys().filter((key) => key.startsWith(CHOICE)).map((key) => key.slice(CHOICE.length));
  for (const game of storedGames().filter((each) => each.owner !== owner && !each.left)) {
    if (hasJoined(game.owner ?? "", owner)) noteAbout(game.url, { owner });
    else if (!storedKeys().includes(game.url)) await forgetGame(game.url);
    else await forgetCards(game.url).then(() => noteAbout(game.url, { left: true })); // its moves wait for their player
  }
  for (const guest of choosers.filter((chooser) => hasJoined(chooser, owner))) {
    await saveChoice(owner, load(CHOICE + guest));
    await saveChoice(guest, null);
  }
}
