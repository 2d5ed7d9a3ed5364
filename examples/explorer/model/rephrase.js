// Rewrites a call as another of the core's operations, for frameworks that have only that one.
import { asTensor } from "ndgather";
import { attempt } from "./attempt.js";
import { isTensor, writtenBy } from "./call.js";
import { functionNamed, isNumeric } from "./functions.js";
import { nest, range } from "./shape.js";
import { ask, familyOf, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Question } from "./translate.js"
 * @typedef {(question: Question, call: Call) => Question | undefined} Rephrasing
 */

/** A subscript with one index item, and otherwise whole axes, is a take. @type {Rephrasing} */
function itemsAsAxis({ indices: items }, { data }) {
  const rank = data.shape.length;
  if (!Array.isArray(items)) return undefined;
  const picks = items.filter((item) => ![":", "::", "..."].includes(item));
  const dots = items.filter((item) => item === "...").length;
  if (picks.length !== 1 || dots > 1 || items.length - dots > rank) return undefined;
  const [indices] = picks;
  if (!isTensor(indices) || !isNumeric(indices)) return undefined;
  const at = items.indexOf(indices);
  return { indices, axis: items.slice(0, at).includes("...") ? rank - (items.length - at) : at };
}

/** The axis, counted from the front, if the data has it. @param {unknown} axis @param {Call} call */
const axisIn = (axis, { data }) =>
  Number.isInteger(axis) ? range(data.shape.length).at(Number(axis)) : undefined;

/** @type {Rephrasing} */
export function axisAsItems({ indices, axis: given, batchDims }, call) {
  const axis = axisIn(given ?? (call.data.shape.length === 1 ? 0 : null), call);
  if (batchDims || axis === undefined || !isNumeric(indices)) return undefined;
  return { indices: [...Array(axis).fill(":"), indices], axis: undefined };
}

/** Tuples of coordinates are a subscript with an item for each component. @type {Rephrasing} */
function tuplesAsItems({ indices, batchDims }) {
  if (batchDims || !isNumeric(indices)) return undefined;
  /** @type {(value: any[], i: number) => unknown} */
  const component = (value, i) =>
    Array.isArray(value[0]) ? value.map((each) => component(each, i)) : value[i];
  const items = range(asTensor(indices).shape.at(-1) ?? 0).map((i) => component(indices, i));
  return items.length ? { indices: items } : undefined;
}

/** An element-wise write is a subscript in which the other axes count up. @type {Rephrasing} */
function elementsAsItems({ indices, axis: given }, call) {
  const axis = axisIn(given, call);
  const { shape } = asTensor(indices);
  const values = writtenBy(call)?.shape ?? [];
  // Functions differ on what they do with other shapes.
  const isPlain = call.data.shape.every((size, each) => each === axis || size === shape[each]);
  if (axis === undefined || !isPlain || shape.length !== call.data.shape.length) return undefined;
  if (values.length && String(values) !== String(shape)) return undefined;
  const counting = (/** @type {number} */ each) =>
    nest(range(shape[each]), [shape[each], ...shape.slice(each + 1).map(() => 1)]);
  return {
    indices: shape.map((_, each) => (each === axis ? indices : counting(each))),
    axis: undefined,
  };
}

/** @type {Record<string, [Rephrasing, string]>} */
const REPHRASINGS = {
  index: [itemsAsAxis, "take"],
  gatherND: [tuplesAsItems, "index"],
  assign: [itemsAsAxis, "put"],
  put: [axisAsItems, "assign"],
  scatterND: [tuplesAsItems, "assign"],
  scatterElements: [elementsAsItems, "assign"],
};

/** @param {Call} call @returns {Call | undefined} */
export function rephrased(call) {
  const [rephrase, name] = REPHRASINGS[familyOf(call.fn)] ?? [];
  const question = questionOf(call);
  const changes = rephrase && attempt(() => rephrase(question, call));
  // The core has no x[i] += v, so nothing else is derived from it.
  if (!changes || changes instanceof Error || question.operator || question.reduce === "unknown")
    return undefined;
  return ask(call, { ...question, ...changes }, functionNamed(name));
}
