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
