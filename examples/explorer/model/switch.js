// The call that the Operation menu leads to.
import { explainCall } from "./call.js";
import { isNumeric } from "./functions.js";
import { attempt } from "./outcome.js";
import { rephrased } from "./rephrase.js";
import { ask, familyOf, fits, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Fn } from "./functions.js"
 * @import { Question } from "./translate.js"
 */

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

/** Families whose argument is not a tensor of indices. */
const WITHOUT_INDICES = ["compress", "maskedSelect", "asStrided"];

/** `starter`, with the indices of `call`. @param {Call} call @param {Question} starter @param {Fn} fn @param {number[]} shape */
function withIndicesOf(call, starter, fn, shape) {
  const source = call.fn.operation === "index" ? rephrased(call, shape) : call;
  if (!source || [source.fn, fn].some((each) => WITHOUT_INDICES.includes(each.operation))) return;
  const { indices, axis } = questionOf(source);
  if (!isNumeric(indices)) return;
  if (fn.operation !== "index") return { ...starter, indices, axis: axis ?? starter.axis };
  const subscript = rephrased(source, shape)?.args.items;
  const before = shape.slice(0, axis ?? 0).map(() => ":");
  return { ...starter, indices: subscript ?? [...before, indices] };
}

/**
 * The call after choosing another function, which keeps the indices where they are valid.
 * @param {Call} call @param {Fn} fn @param {number[]} shape
 */
export function switchFunction(call, fn, shape) {
  const question = questionOf(call);
  if (familyOf(call.fn) === familyOf(fn) && fits(question, fn)) return ask(question, fn);
  /** @type {Question} */
  const starter = { ...STARTERS[familyOf(fn)](shape), mode: question.mode };
  if (fn.name === "torch.select") starter.indices = 1;
  const kept = withIndicesOf(call, starter, fn, shape);
  const works = kept && !(attempt(() => explainCall(ask(kept, fn), shape)) instanceof Error);
  return ask(works ? kept : starter, fn);
}
