// @ts-check
// The server's paused table has no cards. The page keeps those that it had, so that Resume needs no connection.

/** @type {(table: HTMLElement) => boolean} */
export const lacksCards = (table) => "paused" in table.dataset;

/**
 * The server's table or, if that is paused, an earlier one of the same position, marked as `stopped`.
 * @param {HTMLElement} table
 * @param {HTMLElement | null} earlier
 */
export function withCards(table, earlier) {
  if (!lacksCards(table) || !earlier || lacksCards(earlier) || earlier.dataset.seq !== table.dataset.seq) return table;
  const whole = /** @type {HTMLElement} */ (earlier.cloneNode(true));
  for (const name of ["said", "verdict", "advice", "hint"]) delete whole.dataset[name];
  Object.assign(whole.dataset, { stopped: "", visit: table.dataset.visit });
  for (const part of [".clock", ".notice"]) whole.querySelector(part)?.replaceWith(table.querySelector(part)?.cloneNode(true) ?? "");
  return whole;
}
