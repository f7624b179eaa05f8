// What a game's own table.js may replace, by exporting the same name. docs/table.md describes each.
import { pileNamed, takes } from "./piles.js";

export const hooks = {
  accepts: takes,
  bestFirst: (piles) => piles,
  effects: {},
  dealsOn: pileNamed,
  dealsTowards: pileNamed,
  describe: () => null,
  find: () => null,
  finishingMove: (_board) => null,
  afterStep() {},
  tally: (_board) => "",
  isWon: (_board) => null,
  tap: () => false,
  start() {},
};
