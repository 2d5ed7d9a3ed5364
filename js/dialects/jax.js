// JAX's names, defaults and index rules. No mode raises.
import {
  core,
  declareDataFirst,
  readAxis,
  readBoolean,
  readIntegers,
  readOptions,
  reportingAs,
  sizeOf,
  term,
  viewOf,
} from "./facade.js";
import { assignKeepingAxes } from "./scatters.js";
import { demand, indexView, integerView, readMode, withoutOptions } from "./shared.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { AxisOrFlat, AxisOrLast, DataOf, DtypeOf, Item, KnownDtype, ModeOptions, TensorLike,
 *   WriteOptions } from "../core/types.js"
 * @import { JaxFill, JaxIndexed, JaxMode, JaxNegatives, JaxUpdate } from "./types.js"
 */

/**
 * @typedef {ModeOptions["fillValue"]} FillValue
 *
 * @typedef {object} GatherDimensionNumbers
 * @property {readonly number[]} offset_dims Where the window's axes go in the result.
 * @property {readonly number[]} collapsed_slice_dims Axes of size 1 that the result leaves out.
 * @property {readonly number[]} start_index_map The axis of `operand` for each coordinate of a start.
 * @property {readonly number[] | null} [operand_batching_dims] Axes of `operand` that
 *   `start_indices` also has.
 * @property {readonly number[] | null} [start_indices_batching_dims] The matching axes of
 *   `start_indices`.
 */

const [FILL, CLIP] = /** @type {const} */ ([{ mode: "fill" }, { mode: "clip" }]);
const TAKE_MODES = /** @type {const} */ ({ fill: FILL, clip: CLIP, wrap: { mode: "wrap" } });
// A broken "promise_in_bounds" does what it does on the CPU: a read clips, and a write is dropped.
const ALONG_MODES = { fill: FILL, drop: FILL, clip: CLIP, promise_in_bounds: CLIP };
const GET_MODES = { promise_in_bounds: CLIP, clip: CLIP, fill: FILL, drop: FILL };
const SET_MODES = { drop: FILL, fill: FILL, promise_in_bounds: FILL, clip: CLIP };
const OPTIONS = ["axis", "mode", "fill_value"];

const DIMENSION_NUMBERS = {
  offsetDims: "offset_dims",
  collapsedSliceDims: "collapsed_slice_dims",
  startIndexMap: "start_index_map",
  operandBatchingDims: "operand_batching_dims",
  startIndicesBatchingDims: "start_indices_batching_dims",
};
const TERMS = { ...DIMENSION_NUMBERS, sliceSizes: "slice_sizes", fillValue: "fill_value" };

/**
 * JAX fills with NaN, a signed type's minimum, an unsigned type's maximum, or true.
 * @param {View} x
 */
function defaultFill({ dtype: { name, bytes } }) {
  if (name.startsWith("int")) return -(1n << BigInt(8 * bytes - 1));
  if (name.startsWith("uint")) return (1n << BigInt(8 * bytes)) - 1n;
  return name === "bool" ? true : null;
}

/**
 * @template {ModeOptions} Rule
 * @param {{ mode?: string | null, fill_value?: FillValue }} options
 * @param {Record<string, Rule>} modes
 * @param {View} x
 */
function ruleFor({ mode, fill_value }, modes, x) {
  const rule = readMode(mode, modes);
  return rule.mode === "fill" ? { ...rule, fillValue: fill_value ?? defaultFill(x) } : rule;
}

/** @type {(options: JaxNegatives, absent?: boolean) => boolean} */
const wrapsNegatives = ({ wrap_negative_indices: given }, absent = true) =>
  readBoolean(given ?? absent, "wrap_negative_indices");

/**
 * `jax.numpy.take`. Without `axis`, `a` is flattened. "fill" is the default, and "clip" takes -1
 * to the first element.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} a
 * @param {TensorLike} indices
 * @param {AxisOrFlat & JaxMode<keyof TAKE_MODES> & JaxFill | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function take(a, indices, options) {
  return reportingAs(
    "take",
    () => {
      const given = readOptions(options, OPTIONS);
      const [x, { axis }] = [viewOf(a), given];
      const rule = ruleFor(given, TAKE_MODES, x);
      // JAX refuses any index into an empty axis, even under "fill".
      const empty = (axis == null ? sizeOf(x.shape) : x.shape.at(readAxis(axis))) === 0;
      return core.take(x, integerView(indices), empty ? { axis } : { axis, ...rule });
    },
    { ...TERMS, x: "a" },
  );
}

/**
 * `jax.numpy.take_along_axis`. "fill" is the default, and "clip" takes -1 to the last element.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} arr
 * @param {TensorLike} indices
 * @param {AxisOrLast & JaxMode<keyof ALONG_MODES> & JaxFill & JaxNegatives | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function take_along_axis(arr, indices, options) {
  return reportingAs(
    "take_along_axis",
    () => {
      const given = readOptions(options, [...OPTIONS, "wrap_negative_indices"]);
      const x = viewOf(arr);
      return core.takeAlongAxis(x, indices, {
        axis: given.axis,
        ...ruleFor(given, ALONG_MODES, x),
        fromEnd: wrapsNegatives(given, given.mode !== "promise_in_bounds"),
      });
    },
    { ...TERMS, x: "arr" },
  );
}

/** The operators of `jax.lax`. */
export const lax = {
  /**
   * `jax.lax.gather`: a window at each start on the last axis of `start_indices`. A negative
   * start is outside.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} operand
   * @param {TensorLike} start_indices
   * @param {GatherDimensionNumbers} dimension_numbers
   * @param {readonly number[]} slice_sizes
   * @param {JaxMode<keyof GET_MODES> & JaxFill | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather(operand, start_indices, dimension_numbers, slice_sizes, options) {
    return reportingAs(
      "lax.gather",
      () => {
        const given = readOptions(options, ["mode", "fill_value"]);
        const numbers = /** @type {GatherDimensionNumbers} */ (
          readOptions(dimension_numbers, Object.values(DIMENSION_NUMBERS), "dimension_numbers")
        );
        const [x, starts] = [viewOf(operand), indexView(start_indices)];
        const sliceSizes = readIntegers(slice_sizes, term("sliceSizes"));
        const collapsedSliceDims = readIntegers(
          numbers.collapsed_slice_dims,
          term("collapsedSliceDims"),
        );
        demand(starts.shape.length > 0, "start_indices must have rank 1 or more", x, starts);
        demand(
          collapsedSliceDims.every((axis) => sliceSizes[axis] !== 0),
          "slice_sizes must be 1 on each collapsed axis",
          x,
          starts,
        );
        return core.gatherSlices(x, starts, {
          offsetDims: numbers.offset_dims,
          collapsedSliceDims,
          startIndexMap: numbers.start_index_map,
          sliceSizes,
          operandBatchingDims: numbers.operand_batching_dims,
          startIndicesBatchingDims: numbers.start_indices_batching_dims,
          ...ruleFor(given, GET_MODES, x),
        });
      },
      { ...TERMS, x: "operand", indices: "start_indices" },
    );
  },
};

/**
 * `x.at[items]`, whose methods read those elements or give a copy with them updated. By default an
 * update outside its axis writes nothing.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @param {[]} extra
 * @returns {JaxIndexed<Tensor<DataOf<T>, DtypeOf<T>>>}
 */
export function at(x, items, ...extra) {
  withoutOptions("at", extra, () => {}, TERMS);
  /** @type {(name: string, reduce: WriteOptions["reduce"]) => JaxUpdate<Tensor<any>>} */
  const update = (name, reduce) => (values, options) =>
    reportingAs(
      `at.${name}`,
      () => {
        const given = readOptions(options, ["mode", "wrap_negative_indices"]);
        const rule = { ...readMode(given.mode, SET_MODES), fromEnd: wrapsNegatives(given) };
        return assignKeepingAxes(x, items, values, rule, { reduce, copy: true });
      },
      TERMS,
    );
  return {
    get: (options) =>
      reportingAs(
        "at.get",
        () => {
          const data = viewOf(x);
          const given = readOptions(options, ["mode", "fill_value", "wrap_negative_indices"]);
          const rule = { ...ruleFor(given, GET_MODES, data), fromEnd: wrapsNegatives(given) };
          return core.index(data, items, rule);
        },
        TERMS,
      ),
    set: update("set", null),
    add: update("add", "sum"),
    multiply: update("multiply", "prod"),
    min: update("min", "min"),
    max: update("max", "max"),
  };
}

declareDataFirst(at, (x, items, options) => at(x, items).get(options));
