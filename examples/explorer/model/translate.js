// Puts the question that one call asks to another function.
import { camelCase, indexParameter, parametersOf, valuesParameter } from "./functions.js";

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
function roleOf(fn, name) {
  if (name === indexParameter(fn)) return "indices";
  if (name === valuesParameter(fn)) return "values";
  if (fn.writes && /^(reduction|accumulate)$/.test(name)) return "reduce";
  return CORE_NAMES[name] ?? camelCase(name);
}

/** A function's own name for an argument of the core. @param {Fn} fn @param {string} role */
export const parameterFor = (fn, role) =>
  parametersOf(fn).find((name) => roleOf(fn, name) === role);

/** @type {Record<string, string>} */
const FAMILIES = { takeAlongAxis: "gatherElements", putAlongAxis: "scatterElements" };

/** The family of an operation: the two element-wise ones ask the same question. */
export const familyOf = (/** @type {Fn} */ { operation }) => FAMILIES[operation] ?? operation;

/** What others offer in place of x[i] += v. @type {Record<string, string>} */
const OPERATOR_REDUCTIONS = { "+=": "sum", "*=": "prod" };

const reductionsOf = (/** @type {Fn} */ fn) => fn.reductions ?? { replace: null };

/** The core's name for how a write combines, or one that no function has. @param {Fn} fn @param {Question} given */
function coreReduction(fn, { reduce, operator }) {
  if (operator) return OPERATOR_REDUCTIONS[operator] ?? operator;
  const entries = Object.entries(reductionsOf(fn));
  return (
    entries.find(([name, spelling]) => [name, spelling].includes(reduce) || reduce == null)?.[0] ??
    "unknown"
  );
}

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
  if (fn.writes) question.reduce = coreReduction(fn, question);
  return question;
}

/** Whether `fn` can combine values as the question does. @param {Question} question @param {Fn} fn */
function fitsWrite({ reduce, operator, includeSelf, values }, fn) {
  const combines = reduce in reductionsOf(fn) || (operator && parameterFor(fn, "operator"));
  const counts = (includeSelf ?? true) || parameterFor(fn, "includeSelf");
  return combines && counts && !(fn.takesOneValue && Array.isArray(values));
}

/** Whether `fn` can be asked the whole question. @param {Question} question @param {Fn} fn */
export function fits(question, fn) {
  const { axis, batchDims, indices, indexVectorDim } = question;
  const flattens = fn.axis === undefined && !fn.needsAxis;
  const hasAxis = axis == null ? flattens : parameterFor(fn, "axis") || axis === fn.axis;
  const hasBatch = !batchDims || parameterFor(fn, "batchDims");
  const hasVectors = indexVectorDim == null || parameterFor(fn, "indexVectorDim");
  const hasWrite = !fn.writes || fitsWrite(question, fn);
  return Boolean(
    hasAxis && hasBatch && hasVectors && hasWrite && (fn.suits?.(indices, question) ?? true),
  );
}

/**
 * The call on the same data that asks `fn` a question. A mode that `fn` lacks is left out.
 * @param {Call} call @param {Question} question @param {Fn} fn @returns {Call}
 */
export function ask(call, question, fn) {
  const numbers = DIMENSION_NUMBERS.map((name) => [name, question[camelCase(name)]]);
  /** @type {Question} */
  const spelt = {
    ...question,
    mode: fn.modes?.[question.mode],
    reduce: question.reduce === "replace" ? null : reductionsOf(fn)[question.reduce],
    dimensionNumbers: Object.fromEntries(numbers.filter(([, axes]) => axes != null)),
  };
  const entries = parametersOf(fn).map((name) => [name, spelt[roleOf(fn, name)] ?? null]);
  return { ...call, fn, args: Object.fromEntries(entries), isWide: false };
}
