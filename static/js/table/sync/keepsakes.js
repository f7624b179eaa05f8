// @ts-check
// What a queued action takes along as text, so that it can still be shown after a reload, with no connection.

/** @typedef {(HTMLElement | null)[]} Faces Those of the stock's cards that the page has seen, from the top. */
/** @typedef {{board: HTMLElement, faces: Faces, moves?: number, doubtful?: boolean}} Step */
/** @typedef {{board: string, faces: (string | null)[], moves?: number}} KeptStep */

/** @param {string} html */
export function elementOf(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return document.adoptNode(/** @type {HTMLElement} */ (holder.content.firstElementChild));
}

/** @param {Faces} faces */
export const keptFaces = (faces) => faces.map((face) => face && face.outerHTML);

/**
 * The faces that are known, with any gaps filled from those that were kept.
 * @param {Faces} faces
 * @param {(string | null)[]} kept
 * @returns {Faces}
 */
export function withKeptFaces(faces, kept) {
  const filled = kept.map((html, at) => faces[at] ?? (html ? elementOf(html) : null));
  return [...filled, ...faces.slice(kept.length)];
}

/** @type {(step: Step) => KeptStep} */
export const keptStep = ({ board, faces, moves }) => ({ board: board.outerHTML, faces: keptFaces(faces), moves });

/** @type {(kept: KeptStep) => Step} */
export const stepOf = ({ board, faces, moves }) => ({ board: elementOf(board), faces: withKeptFaces([], faces), moves });
