// How much the page draws and compares.
import { sizeOf } from "./shape.js";

export const MOST_CELLS = 400;
export const MOST_RANK = 4;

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

/** @param {string} what @param {number[]} shape */
export const tooLargeToDraw = (what, shape) =>
  `${what} has shape ${shape.join(" × ")}, which is too large to draw. The page draws up to ${MOST_CELLS} elements.`;

/** @param {string} what @param {number[]} shape */
export function demandDrawable(what, shape) {
  // An empty tensor can still have an axis that is too long for a number line.
  if (Math.max(sizeOf(shape), ...shape) > MOST_CELLS)
    throw new TooLarge(tooLargeToDraw(what, shape));
}
