// The operations whose options describe a window on the data.
import { run } from "./engine.js";
import { speaking, term } from "./errors.js";
import { checkStrides, viewOf } from "./forms.js";
import { indicesOf } from "./indices.js";
import { AS_STRIDED, GATHER_SLICES } from "./lowering.js";
import { GATHER_OPTIONS, readOptions, readRule } from "./options.js";
import { readOut } from "./out.js";
import { readInteger, readIntegers, readShape } from "./shapes.js";
import { iota } from "./view.js";

/**
 * @import { Tensor } from "./tensor.js"
 * @import { DataOf, GatherOptions, TensorLike } from "./types.js"
 *
 * @typedef {object} Slicing The attributes of StableHLO's gather.
 * @property {readonly number[]} offsetDims Where the window's axes go in the result.
 * @property {readonly number[]} collapsedSliceDims Axes of the window that the result lacks.
 * @property {readonly number[]} startIndexMap The axis of `x` for each index of a start.
 * @property {readonly number[]} sliceSizes The window's shape.
 * @property {readonly number[] | null} [operandBatchingDims] Axes of `x` shared with `starts`.
 * @property {readonly number[] | null} [startIndicesBatchingDims] Their partners in `starts`.
 * @property {number | null} [indexVectorDim] The axis of `starts` that holds each start; by default
 *   the last.
 */

const VIEW_OPTIONS = ["shape", "strides", "offset", ...GATHER_OPTIONS];

/**
 * Copies a strided view of the flattened `x`. `mode` governs each flat position, and `fromEnd` is
 * false by default.
 * @template {TensorLike} T
 * @param {T} x
 * @param {GatherOptions
 *   & { shape: readonly number[], strides: readonly number[], offset?: number | null }} options
 * @returns {Tensor<DataOf<T>>}
 */
export function asStrided(x, options) {
  return speaking("asStrided", () => {
    const given = readOptions(options, VIEW_OPTIONS);
    const data = viewOf(x);
    const view = iota(readShape(given.shape, term("shape")), "result");
    view.strides = readIntegers(given.strides, term("strides"));
    view.offset = readInteger(given.offset ?? 0, term("offset"));
    view.role = "positions";
    checkStrides({ ...view, what: "the view" });
    const rule = readRule(given, data.dtype, false);
    return run(AS_STRIDED, [data, view], [], rule, readOut(given.out, data.dtype));
  });
}

// In the order of ndg_slicing. The last two may be absent.
const LISTS = /** @type {const} */ ([
  "offsetDims",
  "collapsedSliceDims",
  "startIndexMap",
  "sliceSizes",
  "operandBatchingDims",
  "startIndicesBatchingDims",
]);
const SLICE_OPTIONS = [...LISTS, "indexVectorDim", ...GATHER_OPTIONS];

/**
 * StableHLO's gather: a window of `x` at each start. A start is inside if its whole window is;
 * "clip" and "fast" move the window, and "fill" fills all of it. `fromEnd` is false by default.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} starts
 * @param {Slicing & Omit<GatherOptions, "mode">
 *   & { mode?: "raise" | "clip" | "fill" | "fast" | null }} options
 * @returns {Tensor<DataOf<T>>}
 */
export function gatherSlices(x, starts, options) {
  return speaking("gatherSlices", () => {
    const given = readOptions(options, SLICE_OPTIONS);
    const views = [viewOf(x), indicesOf(starts, term("starts"))];
    const last = Math.max(views[1].shape.length - 1, 0);
    const args = [readInteger(given.indexVectorDim ?? last, term("indexVectorDim"))];
    for (const name of LISTS) {
      const absent = name.endsWith("BatchingDims") ? [] : undefined;
      const values = readIntegers(given[name] ?? absent, term(name));
      args.push(values.length, ...values);
    }
    const { dtype } = views[0];
    const rule = readRule(given, dtype, false);
    return run(GATHER_SLICES, views, args, rule, readOut(given.out, dtype));
  });
}
