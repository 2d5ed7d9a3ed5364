// The call that the Operation menu leads to.
import { IndexError } from "ndgather";
import { attempt } from "./attempt.js";
import { operandsOf, shapeWritten, withArgument } from "./call.js";
import { isNumeric, readOf, takesItems, takesMask } from "./functions.js";
import { MOST_CELLS } from "./limits.js";
import { resultOf } from "./outcome.js";
import { axisAsItems, rephrasings } from "./rephrase.js";
import { broadcastTo, coordinatesOf, extentOf, nest, range, shapeOf, sizeOf } from "./shape.js";
import { STARTERS } from "./starters.js";
import { ask, familyOf, fits, parameterFor, questionOf } from "./translate.js";

/**
 * @import { Call } from "./call.js"
 * @import { Fn } from "./functions.js"
 * @import { Question } from "./translate.js"
 */

/** The question with values to write, if `fn` writes: the user's own first. @param {Call} call @param {Question} question @param {Fn} fn @returns {Question[]} */
function completed(call, question, fn) {
  if (!fn.writes) return [question];
  const target = attempt(() => shapeWritten(ask(call, question, fn)));
  const shape =
    fn.takesOneValue || !Array.isArray(target) || extentOf(target) > MOST_CELLS ? [] : target;
  const given = questionOf(call);
  // Hundreds stand out from the page's own x, but another dtype may not hold them.
  const unit = call.data.dtype ? 1 : 100;
  const pool = call.fn.writes && [given.values].flat(Infinity);
  const filling =
    (pool && broadcastTo(given.values, shape)) ||
    range(sizeOf(shape)).map((i) =>
      pool && pool.length ? pool[i % pool.length] : ((i % 99) + 1) * unit,
    );
  const reductions = Object.keys(fn.reductions ?? { replace: null });
  const reduce = reductions.includes(given.reduce) ? given.reduce : reductions[0];
  return [...(pool ? [given.values] : []), nest(filling, shape)].map((values) => ({
    ...question,
    values,
    reduce,
  }));
}

/** One list of indices on an axis, repeated along the others. @param {Question} question @param {number[]} shape */
function asElements({ indices, axis }, shape) {
  const at = range(shape.length).at(axis);
  if (axis == null || at === undefined || shapeOf(indices).length > 1 || !isNumeric(indices))
    return undefined;
  const list = [indices].flat();
  const sizes = shape.with(at, list.length);
  if (extentOf(sizes) > MOST_CELLS) return undefined;
  return {
    indices: nest(
      range(sizeOf(sizes)).map((cell) => list[coordinatesOf(cell, sizes)[at]]),
      sizes,
    ),
    axis,
  };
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
    yield* [0, undefined].map((along) => ({ indices: indices[0], axis: along }));
  if ([call.fn, fn].some((each) => takesMask(each) || each.operation === "asStrided")) return;
  const others = rephrasings(withArgument(call, "operator", null));
  const same = others.find((each) => familyOf(readOf(each.fn)) === to);
  if (same) yield { ...questionOf(same), mode };
  const other = others.find((each) => readOf(each.fn).name === "take");
  const alongAxis = other ? questionOf(other) : { indices, axis };
  // The values of a write then go where they went before.
  const elements =
    fn.writes &&
    call.fn.writes &&
    to === "gatherElements" &&
    asElements(alongAxis, call.data.shape);
  if (elements) yield { ...elements, mode };
  const items = takesItems(fn) && axisAsItems(alongAxis, call);
  if (items) yield { indices: items.indices, mode };
  if ((!takesItems(call.fn) || other) && ["take", "gatherElements"].includes(to))
    yield { ...alongAxis, mode };
  // Failing that, the same numbers in the form that `fn` wants.
  const operands = operandsOf(call);
  const numbers = operands.flatMap(({ values }) => values);
  // In one flat list, a repeat is meant.
  const isList = operands.length === 1 && operands[0].shape.length === 1;
  const listed = takesItems(call.fn) && indices.findIndex(Array.isArray);
  if (numbers.length && isNumeric(numbers))
    yield {
      ...starterFor(
        call,
        fn,
        alongAxis.axis ?? (isList && listed !== false ? listed : undefined),
        isList ? numbers : [...new Set(numbers)],
      ),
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
    ...(kept instanceof Error ? [] : kept).flatMap((each) => completed(call, each, fn)),
  ];
  const starters = completed(call, starterFor(call, fn), fn);
  return [
    ...[...questions, ...starters].filter((each) => fits(each, fn)),
    ...starters.slice(-1),
  ].map((each) => ask(call, each, fn));
}

/**
 * The call after choosing another function. It keeps the indices and the values wherever their shapes
 * allow, even if the new function refuses one, since that is what there is to see.
 * @param {Call} call @param {Fn} fn
 * @param {boolean} [mustWork] For an example of the page's own, which has nothing worth keeping.
 */
export function switchFunction(call, fn, mustWork = false) {
  const isDrawn = (/** @type {Call} */ each) => {
    const result = attempt(() => resultOf(each));
    if (result instanceof Error) return !mustWork && result instanceof IndexError;
    return !mustWork || !result.values.includes("undefined");
  };
  const own = candidates(call, fn);
  return own.find(isDrawn) ?? candidates(onMatrix(call), fn).find(isDrawn) ?? own[own.length - 1];
}
