// Functions that make indices from values. The library does the work.
import { argsort, argwhere, flatNonzero, gatherElements } from "ndgather";
import { range, stridesOf } from "../shape.js";
import { defaultInteger } from "./promotion.js";
import { Tensor, demand } from "./tensor.js";
import { axisOf, flagOf, integerOf, tuple } from "./values.js";

/**
 * @import { Context, Row, Run } from "./helpers.js"
 * @typedef {{ data: ArrayLike<number | bigint>, shape: readonly number[] }} Numbers
 */

const numbersIn = (/** @type {Tensor} */ { values, shape }) => ({
  data: Float64Array.from(values, Number),
  shape,
});

/** @param {Numbers} numbers @param {Context} context */
const tensorFrom = ({ data, shape }, { library }, dtype = defaultInteger(library)) =>
  Tensor.of([...shape], { dtype, library }, (i) => ({ value: Number(data[i]) }));

/** TensorFlow has int64 for some indices. @param {Tensor} indices */
const widened = (indices) => (indices.library === "tf" ? indices.as("int64") : indices);

/** The first `count` along an axis. @param {Tensor} x @param {number} axis @param {number} count */
const leading = (x, axis, count) => x.strided(x.shape.with(axis, count), stridesOf(x.shape)).copy();

/**
 * The first `count` values in order, and their indices.
 * @param {Tensor} x
 * @param {{ axis: number, descending: boolean, isStable: boolean, count?: number }} order
 * @param {Context} context
 */
function ranked(x, { axis, descending, isStable, count = x.shape[axis] }, context) {
  demand(
    count >= 0 && count <= x.shape[axis],
    `An axis of length ${x.shape[axis]} has no ${count} to pick.`,
  );
  const indices = argsort(numbersIn(x), { axis, descending });
  const values = tensorFrom(gatherElements(numbersIn(x), indices, { axis }), context, x.dtype);
  const step = stridesOf(x.shape)[axis];
  const tiesNext = (
    /** @type {unknown} */ value,
    /** @type {number} */ i,
    /** @type {unknown[]} */ all,
  ) =>
    Math.floor(i / step) % x.shape[axis] < Math.min(count, x.shape[axis] - 1) &&
    Object.is(value, all[i + step]);
  if (!isStable && values.values.some(tiesNext)) {
    context.remark(
      `${context.name} does not promise an order for equal values. Here the earlier comes first.`,
    );
  }
  const both = [values, tensorFrom(indices, context)].map((each) => leading(each, axis, count));
  return tuple(both, ["values", "indices"]);
}

/** With an axis of None, NumPy and JAX flatten. @param {Tensor} x @param {unknown} axis @returns {[Tensor, number]} */
const along = (x, axis) =>
  axis === null ? [x.viewAs([x.cells.length]), 0] : [x, axisOf(axis, x.shape.length, -1)];

/** @type {(part?: number) => Run} */
const sorted =
  (part) =>
  ({ x: given, axis: named, descending, direction, kind, stable }, context) => {
    demand(
      [undefined, "ASCENDING", "DESCENDING"].includes(direction),
      'Write "ASCENDING" or "DESCENDING".',
    );
    const [x, axis] = along(given, named);
    const isStable =
      part === 0 || /^(stable|mergesort)$/.test(kind) || flagOf(stable, context.library === "jnp");
    const both = ranked(
      x,
      { axis, descending: flagOf(descending, direction === "DESCENDING"), isStable },
      context,
    );
    return part === undefined ? both : /** @type {Tensor} */ (both[part]);
  };

/** @type {Run} */
function topK({ x, k, axis, largest, sorted }, context) {
  demand(flagOf(sorted, true), "The order is open unless it is sorted. Leave sorted out.");
  const order = { axis: axisOf(axis, x.shape.length, -1), count: k ? integerOf(k) : 1 };
  return ranked(
    x,
    { ...order, descending: flagOf(largest, true), isStable: context.library !== "torch" },
    context,
  );
}

/** @type {(descending: boolean, part?: number) => Run} */
const extreme =
  (descending, part) =>
  ({ x: given, axis: named, keepdims }, context) => {
    demand(!given.values.some(Number.isNaN), "Write the values without NaN.");
    const isWhole = named == null && context.library !== "tf";
    const [x, axis] = along(given, isWhole ? null : (named ?? Tensor.number(0)));
    const kept = isWhole ? given.shape.map(() => 1) : x.shape.with(axis, 1);
    const shape = flagOf(keepdims) ? kept : x.shape.toSpliced(axis, 1);
    const both = ranked(x, { axis, descending, isStable: true, count: 1 }, context);
    const [values, indices] = both.map((each) => /** @type {Tensor} */ (each).viewAs(shape));
    if (part === undefined && !isWhole) return tuple([values, indices], ["values", "indices"]);
    return part ? widened(indices) : values;
  };

/** @type {Run} */
const coordinates = ({ x }, context) => widened(tensorFrom(argwhere(numbersIn(x)), context));

/** A list of coordinates for each axis. @type {Run} */
function nonzero({ x }, context) {
  const { data, shape } = argwhere(numbersIn(x));
  const [count, rank] = shape;
  demand(rank, "Give it a tensor with at least one axis.");
  const column = (/** @type {number} */ axis) => range(count).map((row) => data[row * rank + axis]);
  return tuple(
    range(rank).map((axis) => tensorFrom({ data: column(axis), shape: [count] }, context)),
  );
}

/** In each of these, `x` is a tensor. @type {Row[]} */
// prettier-ignore
export const ORDERING = [
  ["np", "argsort x axis? kind? * stable?", sorted(1)],
  ["jnp", "argsort x axis? * stable? descending?", sorted(1)],
  ["torch", "argsort x axis? descending? * stable?", sorted(1)],
  ["tf", "argsort x axis? direction? stable?", sorted(1)],
  ["torch", "sort x axis? descending? * stable?", sorted()],
  ["torch", "topk x k axis? largest? sorted?", topK],
  ["jnp tf", "top_k x k? sorted?", topK],
  ["np jnp tf", "argmax x axis? * keepdims?", extreme(true, 1)],
  ["np jnp tf", "argmin x axis? * keepdims?", extreme(false, 1)],
  ["np jnp", "max x axis? * keepdims?", extreme(true, 0)],
  ["np jnp", "min x axis? * keepdims?", extreme(false, 0)],
  ["torch", "argmax x axis? keepdims?", extreme(true, 1)],
  ["torch", "argmin x axis? keepdims?", extreme(false, 1)],
  ["torch", "max x axis? keepdims?", extreme(true)],
  ["torch", "min x axis? keepdims?", extreme(false)],
  ["np jnp", "nonzero x", nonzero],
  ["np jnp torch", "where x", nonzero],
  ["torch", "nonzero x * as_tuple?", (args, context) => (flagOf(args.as_tuple) ? nonzero : coordinates)(args, context)],
  ["np jnp torch", "argwhere x", coordinates],
  ["tf", "where x", coordinates],
  ["np jnp", "flatnonzero x", ({ x }, context) => tensorFrom(flatNonzero(numbersIn(x)), context)],
];
