// How much the page draws and compares.
import { extentOf } from "./shape.js";

export const MOST_CELLS = 400;
export const MOST_RANK = 4;

/** In a tensor that a snippet makes, and in a result whose values are compared. */
export const MOST_ELEMENTS = 4096;

/** In the page's own x, for a call whose work grows with the data however small its result is. */
export const MOST_VISITED = 2 ** 15;

/** The lookups of one call, which are its elements times its index tensors. */
export const MOST_LOOKUPS = 2 * MOST_ELEMENTS;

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
  if (extentOf(shape) > MOST_CELLS) throw new TooLarge(tooLargeToDraw(what, shape));
}
