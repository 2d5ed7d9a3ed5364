// Rewrites a call as another of the core's operations, for frameworks that have only that one.
import { asTensor } from "ndgather";
import { isTensor } from "./call.js";
import { functionNamed, isNumeric } from "./functions.js";
import { attempt } from "./outcome.js";
import { ask, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Question } from "./translate.js"
 */

/** A subscript with one index item, and otherwise whole axes, is a take. @param {Question} question @param {number} rank */
function asTake(question, rank) {
  const items = question.indices;
  if (!Array.isArray(items)) return undefined;
  const picks = items.filter((item) => ![":", "::", "..."].includes(item));
  const dots = items.filter((item) => item === "...").length;
  if (picks.length !== 1 || dots > 1 || items.length - dots > rank) return undefined;
  const [indices] = picks;
  if (!isTensor(indices) || !isNumeric(indices)) return undefined;
  const at = items.indexOf(indices);
  const axis = items.slice(0, at).includes("...") ? rank - (items.length - at) : at;
  return ask({ ...question, indices, axis }, functionNamed("take"));
}

/** A gatherND is a subscript with an item for each component of its tuples. @param {Question} question */
function asSubscript(question) {
  const { indices, batchDims } = question;
  if (batchDims || !isNumeric(indices)) return undefined;
  const tensor = attempt(() => asTensor(indices));
  if (tensor instanceof Error) return undefined;
  /** @type {(value: any[], i: number) => unknown} */
  const component = (value, i) =>
    Array.isArray(value[0]) ? value.map((each) => component(each, i)) : value[i];
  const items = Array.from({ length: tensor.shape.at(-1) ?? 0 }, (_, i) => component(indices, i));
  return items.length ? ask({ ...question, indices: items }, functionNamed("index")) : undefined;
}

/** @param {Call} call @param {number[]} shape @returns {Call | undefined} */
export function rephrased(call, shape) {
  if (call.fn.operation === "index") return asTake(questionOf(call), shape.length);
  return call.fn.operation === "gatherND" ? asSubscript(questionOf(call)) : undefined;
}
