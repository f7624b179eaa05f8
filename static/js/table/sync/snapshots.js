// @ts-check
// What a queued action takes along as text, so that it can still be shown after a reload, with no connection.

/** @typedef {(HTMLElement | null)[]} Faces Those of the stock's cards that the page has seen, from the top. */
/** @typedef {{board: HTMLElement, faces: Faces, moves?: number, doubtful?: boolean}} Step */
/** @typedef {{board: string, faces: (string | null)[], moves?: number}} Snapshot */

/** @param {string} html */
export function elementOf(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return document.adoptNode(/** @type {HTMLElement} */ (holder.content.firstElementChild));
}

/** @param {Faces} faces */
export const snapshotOfFaces = (faces) => faces.map((face) => face && face.outerHTML);

/**
 * The faces that are known, with any gaps filled from a snapshot.
 * @param {Faces} faces
 * @param {(string | null)[]} snapshot
 * @returns {Faces}
 */
export function withSnapshotFaces(faces, snapshot) {
  const filled = snapshot.map((html, at) => faces[at] ?? (html ? elementOf(html) : null));
  return [...filled, ...faces.slice(snapshot.length)];
}

/** @type {(step: Step) => Snapshot} */
export const snapshotOf = ({ board, faces, moves }) => ({ board: board.outerHTML, faces: snapshotOfFaces(faces), moves });

/** @type {(snapshot: Snapshot) => Step} */
export const stepOf = ({ board, faces, moves }) => ({ board: elementOf(board), faces: withSnapshotFaces([], faces), moves });
