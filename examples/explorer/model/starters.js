// A question to start from, for each family of reads, on data of any shape.
import { MOST_CELLS, MOST_ELEMENTS } from "./limits.js";
import { extentOf, nest, range, sizeOf } from "./shape.js";

/**
 * @import { Question } from "./translate.js"
 * @typedef {object} Wishes
 * @property {number} [axis] The axis that the function indexes, if it has one.
 * @property {number} [wanted] The axis that the user indexed.
 * @property {number[]} [picks] The user's indices.
 * @typedef {(shape: number[], wishes: Wishes) => Question} Starter
 */

/** Keeps a question short enough to read, whatever the shape. */
const MOST_PICKS = 12;

/** Up to two different positions in an axis. @param {number} size */
const picksIn = (size) => (size ? [...new Set([size - 1, 0])] : []);

/** @param {number[]} shape @param {(i: number) => unknown} entry */
const filled = (shape, entry) => nest(range(sizeOf(shape)).map(entry), shape);

/** @param {unknown[]} list @param {number} length */
const cycled = (list, length) =>
  filled([Math.min(length, MOST_CELLS)], (i) => list[i % list.length]);

/** Each row differs from the one before, or this would look like a take. @type {Starter} */
function elements(shape, { axis = shape.length - 1, picks }) {
  const count = Math.min(picks?.length ?? Math.min(shape[axis] ?? 1, 2), MOST_PICKS);
  const sizes = shape.map((size, each) =>
    each === axis ? count : extentOf(shape) > MOST_CELLS ? Math.min(size, 1) : size,
  );
  const inner = sizeOf(sizes.slice(axis + 1));
  const pool = picks ?? range(Math.min(shape[axis] ?? 1, MOST_PICKS)).reverse();
  const pick = (/** @type {number} */ i) => {
    const row = Math.floor(i / (inner * count)) * inner + (i % inner);
    return pool[(row + (Math.floor(i / inner) % count)) % pool.length];
  };
  return { indices: filled(sizes, pick), axis: shape.length ? axis : undefined };
}

/** @param {number[]} shape @param {Wishes} wishes */
function tuples(shape, { wanted = -1, picks }) {
  const axis = range(shape.length).at(wanted) ?? 0;
  return (picks ?? picksIn(shape[axis])).map((pick, i) =>
    shape.map((size, each) => (each === axis ? pick : i % (size || 1))),
  );
}

/** @type {Record<string, Starter>} */
export const STARTERS = {
  take: (shape, { axis, picks }) => ({
    indices: picks ?? picksIn(axis === undefined ? sizeOf(shape) : shape[axis]),
    axis,
  }),
  gatherElements: elements,
  gatherND: (shape, wishes) => ({ indices: tuples(shape, wishes) }),
  gatherColumns: (shape, wishes) => ({
    indices: shape.map((_, axis) => tuples(shape, wishes).map((each) => each[axis])),
  }),
  index: (shape, { axis, picks }) => ({
    indices:
      axis === undefined ? [null] : [...Array(axis).fill(":"), picks ?? picksIn(shape[axis])],
  }),
  compress: (shape, { axis }) => ({
    indices: cycled([true, false], axis === undefined ? sizeOf(shape) : shape[axis]),
    axis,
  }),
  maskedSelect: (shape) => ({
    indices: shape.length ? cycled([true, false], shape[shape.length - 1]) : true,
  }),
  choose: ([count, ...rest], { picks = picksIn(count) }) => ({
    indices: cycled(picks, rest.at(-1) ?? picks.length),
  }),
  asStrided: (shape) => ({
    shape: sizeOf(shape) > 2 ? [2, 2] : [sizeOf(shape)],
    strides: sizeOf(shape) > 2 ? [1, 1] : [1],
  }),
  gatherSlices: ([count, ...rest], { picks = picksIn(count) }) => ({
    indices: picks.map((pick) => [pick]),
    offsetDims: rest.map((_, axis) => axis + 1),
    collapsedSliceDims: [0],
    startIndexMap: [0],
    sliceSizes: [1, ...rest],
  }),
  loss: (shape, { picks = picksIn(shape[1] ?? shape[0]) }) => ({
    indices: filled(
      shape.length > 1 && extentOf(shape.toSpliced(1, 1)) <= MOST_ELEMENTS
        ? shape.toSpliced(1, 1)
        : [],
      (i) => picks[i % picks.length] ?? 0,
    ),
    reduction: "none",
  }),
};
