// The call that the Operation menu leads to.
import { IndexError } from "ndgather";
import { attempt } from "./attempt.js";
import { explainCall, operandsOf, withArgument } from "./call.js";
import { functionNamed, isNumeric, takesItems, takesMask } from "./functions.js";
import { MOST_CELLS } from "./limits.js";
import { axisAsItems, rephrased } from "./rephrase.js";
import { nest, range, sizeOf } from "./shape.js";
import { STARTERS } from "./starters.js";
import { ask, familyOf, fits, parameterFor, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Fn } from "./functions.js"
 * @import { Question } from "./translate.js"
 */

/** The read whose result has the shape of a write's values. @type {Record<string, string>} */
const READ_OF = {
  put: "take",
  putAlongAxis: "takeAlongAxis",
  scatterElements: "gatherElements",
  scatterND: "gatherND",
  assign: "index",
  maskedFill: "torch.masked_select",
  maskedScatter: "torch.masked_select",
};

/** The function itself, or for a write the read that it turns round. @param {Fn} fn */
const readOf = (fn) => (fn.writes ? functionNamed(READ_OF[fn.operation]) : fn);

/** The question, with values to write if `fn` writes. @param {Call} call @param {Question} question @param {Fn} fn */
function completed(call, question, fn) {
  if (!fn.writes) return question;
  const plan = attempt(() => explainCall(ask(call, { ...question, mode: "fill" }, readOf(fn))));
  const isOne = fn.takesOneValue || plan instanceof Error || sizeOf(plan.shape) > MOST_CELLS;
  const shape = isOne ? [] : plan.shape;
  // Hundreds stand out from the page's own x, but another dtype may not hold them.
  const unit = call.data.dtype ? 1 : 100;
  const values = nest(
    range(sizeOf(shape)).map((i) => ((i % 99) + 1) * unit),
    shape,
  );
  const [reduce] = Object.keys(fn.reductions ?? { replace: null });
  return { ...question, values, reduce };
}

/** Questions for `fn` that keep the indices of `call`, the most faithful first. @param {Call} call @param {Fn} fn */
function* questionsKeeping(call, fn) {
  const { indices, axis, mode, batchDims } = questionOf(call);
  const [from, to] = [call.fn, fn].map((each) => familyOf(readOf(each)));
  if (from === to || (takesMask(call.fn) && takesMask(fn)))
    yield { indices, axis, mode, batchDims };
  if (takesMask(call.fn) && takesItems(fn))
    yield { indices: axis ? [...Array(Math.max(axis, 0)).fill(":"), indices] : [indices] };
  if (takesItems(call.fn) && takesMask(fn) && !isNumeric(indices))
    yield { indices: indices[0], axis: 0 };
  if ([call.fn, fn].some((each) => takesMask(each) || each.operation === "asStrided")) return;
  const other = rephrased(withArgument(call, "operator", null));
  const alongAxis = takesItems(call.fn) && other ? questionOf(other) : { indices, axis };
  if (takesItems(fn)) {
    const items = other && takesItems(other.fn) ? questionOf(other) : axisAsItems(alongAxis, call);
    if (items) yield { indices: items.indices, mode };
  } else if (!takesItems(call.fn) || other) {
    if (["take", "gatherElements"].includes(to)) yield { ...alongAxis, mode };
  }
  // Failing that, the same numbers in the form that `fn` wants.
  const operands = operandsOf(call);
  const numbers = operands.flatMap(({ values }) => values);
  // In one flat list, a repeat is meant.
  const isList = operands.length === 1 && operands[0].shape.length === 1;
  if (numbers.length && isNumeric(numbers))
    yield {
      ...starterFor(call, fn, alongAxis.axis, isList ? numbers : [...new Set(numbers)]),
      mode,
    };
}

/** @param {Call} call @param {Fn} fn @param {number} [wanted] An axis. @param {number[]} [picks] */
function starterFor({ data: { shape } }, fn, wanted, picks) {
  const read = readOf(fn);
  const isFree = parameterFor(fn, "axis") || takesItems(fn);
  // A function that takes only tensors as items cannot skip an axis.
  const axis = isFree
    ? range(shape.length).at(fn.suits === isNumeric ? 0 : (wanted ?? -1))
    : fn.axis;
  const question = STARTERS[familyOf(read)](shape, { axis, wanted, picks });
  const first = (/** @type {unknown} */ each) => (Array.isArray(each) ? (each[0] ?? 0) : each);
  if (fn.name === "tf.index") return { indices: question.indices.map(first) };
  return fn.name === "torch.select" ? { ...question, indices: first(question.indices) } : question;
}

/** The same data as a matrix, for a function that cannot take its rank. @param {Call} call @returns {Call} */
function onMatrix({ data, source, ...rest }) {
  const columns = data.shape.length > 1 ? data.shape[data.shape.length - 1] : 1;
  const shape = [sizeOf(data.shape) / (columns || 1), columns];
  return {
    ...rest,
    data: { ...data, shape },
    source: { ...source, data: `${source.data}.reshape(${shape.join(", ")})` },
  };
}

/** Calls of `fn` to try, the most faithful first. @param {Call} call @param {Fn} fn */
function candidates(call, fn) {
  const question = questionOf(call);
  const kept = attempt(() => [...questionsKeeping(call, fn)]);
  const [reduce] = Object.keys(fn.reductions ?? { replace: null });
  const questions = [
    ...(familyOf(call.fn) === familyOf(fn)
      ? [question, { ...question, reduce, operator: null, includeSelf: null }]
      : []),
    ...(kept instanceof Error ? [] : kept).map((each) => completed(call, each, fn)),
  ];
  const starter = completed(call, starterFor(call, fn), fn);
  return [...questions.filter((each) => fits(each, fn)), starter].map((each) =>
    ask(call, each, fn),
  );
}

/**
 * The call after choosing another function. It keeps the indices wherever their shape allows,
 * even if the new function refuses one, since that is what there is to see.
 * @param {Call} call @param {Fn} fn
 */
export function switchFunction(call, fn) {
  const isDrawn = (/** @type {Call} */ each) => {
    const outcome = attempt(() => explainCall(each));
    return !(outcome instanceof Error) || outcome instanceof IndexError;
  };
  const own = candidates(call, fn);
  return own.find(isDrawn) ?? candidates(onMatrix(call), fn).find(isDrawn) ?? own[own.length - 1];
}
