// How much the page draws and compares.

export const MOST_CELLS = 400;

/** Every framework is asked at each keystroke, so this is less than `explain` allows. */
export const MOST_COMPARED = 2 ** 15;

/** Thrown for a call that may be right, but that the page cannot show. */
export class TooLarge extends Error {
  /** @param {string} message @param {number[]} [shape] The result's, if it is known. */
  constructor(message, shape) {
    super(message);
    this.shape = shape;
  }
}

export const sizeOf = (/** @type {number[]} */ shape) => shape.reduce((a, b) => a * b, 1);

/** @param {string} what @param {number[]} shape */
export const tooLargeToDraw = (what, shape) =>
  `${what} has shape ${shape.join(" × ")}, which is too large to draw. The page draws up to ${MOST_CELLS} elements.`;

/** @param {string} what @param {number[]} shape */
export function demandDrawable(what, shape) {
  // An empty tensor can still have an axis that is too long for a number line.
  if (Math.max(sizeOf(shape), ...shape) > MOST_CELLS)
    throw new TooLarge(tooLargeToDraw(what, shape));
}

/** Which cell of a drawn tensor has these coordinates. @type {(at: number[], shape: number[]) => number} */
export const cellAt = (at, shape) => at.reduce((cell, c, axis) => cell * shape[axis] + c, 0);

/** @template T @param {() => T} body @returns {T | Error} */
export function attempt(body) {
  try {
    return body();
  } catch (error) {
    return /** @type {Error} */ (error);
  }
}
