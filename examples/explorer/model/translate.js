// Puts the question that one call asks to another function.
import { camelCase, indexParameter, parametersOf } from "./functions.js";

/**
 * @import { Call } from "./call.js"
 * @import { Fn } from "./functions.js"
 * @typedef {Record<string, any>} Question A call's arguments, under the core's names.
 */

/** @type {Record<string, string>} */
const CORE_NAMES = { dim: "axis", size: "shape", stride: "strides", storage_offset: "offset" };
const DIMENSION_NUMBERS = [
  "offset_dims",
  "collapsed_slice_dims",
  "start_index_map",
  "operand_batching_dims",
  "start_indices_batching_dims",
];

/** @param {Fn} fn @param {string} name */
const roleOf = (fn, name) =>
  name === indexParameter(fn) ? "indices" : (CORE_NAMES[name] ?? camelCase(name));

/** A function's own name for an argument of the core. @param {Fn} fn @param {string} role */
export const parameterFor = (fn, role) =>
  parametersOf(fn).find((name) => roleOf(fn, name) === role);

/** The family of an operation: the two element-wise gathers ask the same question. */
export const familyOf = (/** @type {Fn} */ { operation }) =>
  operation === "takeAlongAxis" ? "gatherElements" : operation;

/** @param {Call} call @returns {Question} */
export function questionOf({ fn, args }) {
  const question = Object.fromEntries(
    parametersOf(fn).map((name) => [roleOf(fn, name), args[name]]),
  );
  for (const name of DIMENSION_NUMBERS) {
    question[camelCase(name)] ??= args.dimension_numbers?.[name];
  }
  question.axis ??= fn.name === "tf.gather" ? (args.batch_dims ?? 0) : fn.axis;
  question.mode = Object.keys(fn.modes ?? {}).find((mode) => fn.modes?.[mode] === args.mode);
  return question;
}

/** Whether `fn` can be asked the whole question. @param {Question} question @param {Fn} fn */
export function fits({ axis, batchDims, indices, indexVectorDim }, fn) {
  const flattens = fn.axis === undefined && !fn.needsAxis;
  const hasAxis = axis == null ? flattens : parameterFor(fn, "axis") || axis === fn.axis;
  const hasBatch = !batchDims || parameterFor(fn, "batchDims");
  const hasVectors = indexVectorDim == null || parameterFor(fn, "indexVectorDim");
  return Boolean(hasAxis && hasBatch && hasVectors && (fn.suits?.(indices) ?? true));
}

/** A mode that `fn` lacks is left out. @param {Question} question @param {Fn} fn @returns {Call} */
export function ask(question, fn) {
  const numbers = DIMENSION_NUMBERS.map((name) => [name, question[camelCase(name)]]);
  /** @type {Question} */
  const spelt = {
    ...question,
    mode: fn.modes?.[question.mode],
    dimensionNumbers: Object.fromEntries(numbers.filter(([, axes]) => axes != null)),
  };
  const entries = parametersOf(fn).map((name) => [name, spelt[roleOf(fn, name)] ?? null]);
  return { fn, args: Object.fromEntries(entries) };
}

/** Keeps a starting question short enough to parse, whatever the shape. */
const MOST_STARTING = 12;

/** A question to start from, for each family. @type {Record<string, (shape: number[]) => Question>} */
const STARTERS = {
  take: (shape) => ({ indices: [1, 0], axis: shape.length - 1 }),
  gatherElements: (shape) => ({
    indices: shape
      .slice(0, -1)
      .reduceRight((/** @type {unknown[]} */ row, size) => alternating(size, row, row), [1, 0]),
    axis: shape.length - 1,
  }),
  gatherND: (shape) => ({ indices: [shape.map(() => 0), shape.map((size) => size - 1)] }),
  gatherColumns: (shape) => ({ indices: shape.map((size) => [0, size - 1]) }),
  index: () => ({ indices: [[1, 0]] }),
  compress: () => ({ indices: [false, true], axis: 0 }),
  maskedSelect: (shape) => ({ indices: alternating(shape.at(-1), true, false) }),
  choose: (shape) => ({ indices: alternating(shape.at(-1), 1, 0) }),
  asStrided: () => ({ shape: [2, 2], strides: [1, 1] }),
  gatherSlices: (shape) => ({
    indices: [[1], [0]],
    offsetDims: shape.slice(1).map((_, axis) => axis + 1),
    collapsedSliceDims: [0],
    startIndexMap: [0],
    sliceSizes: [1, ...shape.slice(1)],
  }),
  loss: (shape) => ({ indices: alternating(shape[0], 1, 0), reduction: "none" }),
};

/** @param {number | undefined} length @param {unknown} even @param {unknown} odd */
const alternating = (length = 1, even, odd) =>
  Array.from({ length: Math.min(length, MOST_STARTING) }, (_, i) => (i % 2 ? odd : even));

/**
 * The call after choosing another function, which keeps the indices if they mean the same there.
 * @param {Call} call @param {Fn} fn @param {number[]} shape
 */
export function switchFunction(call, fn, shape) {
  const question = questionOf(call);
  if (familyOf(call.fn) === familyOf(fn) && fits(question, fn)) return ask(question, fn);
  const starter = STARTERS[familyOf(fn)](shape);
  if (fn.name === "torch.select") starter.indices = 1;
  return ask({ ...starter, mode: question.mode }, fn);
}
