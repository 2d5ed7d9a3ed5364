// Rewrites a call as another of the core's operations, for frameworks that have only that one.
import { asTensor } from "ndgather";
import { attempt } from "./attempt.js";
import { explainCall, isTensor, mapIndices, writtenBy } from "./call.js";
import { functionNamed, isNumeric } from "./functions.js";
import { MOST_ELEMENTS } from "./limits.js";
import { broadcastShape, broadcastTo, cellAt, nest, range, shapeOf, sizeOf } from "./shape.js";
import { ask, familyOf, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Question } from "./translate.js"
 * @typedef {(question: Question, call: Call) => Question | undefined} Rephrasing
 */

/** The items that keep their axes as they are. */
const WHOLE = [":", "::", "..."];

/** A subscript with one index item, and otherwise whole axes, is a take. @type {Rephrasing} */
function itemsAsAxis({ indices: items }, { data }) {
  const rank = data.shape.length;
  if (!Array.isArray(items)) return undefined;
  const picks = items.filter((item) => !WHOLE.includes(item));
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

/** The other way round, for integers on the leading axes. @type {Rephrasing} */
function itemsAsTuples({ indices: items }, { data }) {
  const leading = items.slice(
    0,
    items.findLastIndex((/** @type {string} */ item) => !WHOLE.includes(item)) + 1,
  );
  const rank = items.filter((/** @type {string} */ item) => item !== "...").length;
  if (!leading.length || !isNumeric(leading) || rank > data.shape.length || items.length > rank + 1)
    return undefined;
  const shape = broadcastShape(leading.map(shapeOf));
  if (!sizeOf(shape) || sizeOf(shape) > MOST_ELEMENTS) return undefined;
  const components = leading.map((/** @type {unknown} */ item) => broadcastTo(item, shape));
  if (components.includes(undefined)) return undefined;
  const tuples = range(sizeOf(shape)).map((i) =>
    components.map((/** @type {number[]} */ each) => each[i]),
  );
  return { indices: nest(tuples, shape) };
}

/** An element-wise write is a subscript in which the other axes count up. @type {Rephrasing} */
function elementsAsItems({ indices, values, axis: given }, call) {
  const axis = axisIn(given, call);
  const { shape } = asTensor(indices);
  // Functions differ on what they do with other shapes.
  const isPlain = call.data.shape.every((size, each) => each === axis || size === shape[each]);
  if (axis === undefined || !isPlain || shape.length !== call.data.shape.length) return undefined;
  const counting = (/** @type {number} */ each) =>
    nest(range(shape[each]), [shape[each], ...shape.slice(each + 1).map(() => 1)]);
  return {
    indices: shape.map((_, each) => (each === axis ? indices : counting(each))),
    axis: undefined,
    values: Array.isArray(values) ? valuesAsTheyLand(call) : values,
  };
}

/** @type {[from: string, to: string, Rephrasing][]} */
const REPHRASINGS = [
  ["index", "take", itemsAsAxis],
  ["index", "gatherND", itemsAsTuples],
  ["take", "index", axisAsItems],
  ["gatherND", "index", tuplesAsItems],
  ["assign", "put", itemsAsAxis],
  ["assign", "scatterND", itemsAsTuples],
  ["put", "assign", axisAsItems],
  ["scatterND", "assign", tuplesAsItems],
  ["scatterElements", "assign", elementsAsItems],
];

/** The same question in other operations, the closest first. @param {Call} call @returns {Call[]} */
export function rephrasings(call) {
  const question = questionOf(call);
  // The core has no x[i] += v, so nothing else is derived from it.
  if (question.operator || question.reduce === "unknown") return [];
  return REPHRASINGS.filter(([from]) => from === familyOf(call.fn)).flatMap(([, to, rephrase]) => {
    const changes = attempt(() => rephrase(question, call));
    return changes && !(changes instanceof Error)
      ? ask(call, { ...question, ...changes }, functionNamed(to))
      : [];
  });
}

/** A write's values with one for each of its steps, as functions that do not broadcast need them. @param {Call} call */
export function valuesAsTheyLand(call) {
  const harmless = mapIndices(call, (index) => (typeof index === "number" ? 0 : index));
  const [plan, written] = [attempt(() => explainCall(harmless)), attempt(() => writtenBy(call))];
  if (
    plan instanceof Error ||
    written instanceof Error ||
    !plan.write ||
    !written ||
    !sizeOf(plan.shape)
  )
    return undefined;
  const values = Array(sizeOf(plan.shape));
  for (const { element, value } of plan.write.landings.flat())
    values[element] = written.values[cellAt(value, written.shape)];
  return values.includes(undefined) ? undefined : nest(values, plan.shape);
}
