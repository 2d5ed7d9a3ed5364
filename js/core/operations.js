// The operations with one tensor of indices, or one mask. Their shape rules are in src/.
import { countTrue, run } from "./engine.js";
import { speaking, worded } from "./errors.js";
import { viewOf } from "./forms.js";
import { indicesOf, maskOf } from "./indices.js";
import { COMPRESS, GATHER_ELEMENTS, GATHER_ND, TAKE, TAKE_ALONG_AXIS } from "./lowering.js";
import {
  DEFAULT_RULE,
  GATHER_OPTIONS,
  readAxis,
  readBatchDims,
  readOptions,
  readRule,
} from "./options.js";
import { readOut } from "./out.js";
import { takeSmall } from "./small.js";

/**
 * @import { Tensor } from "./tensor.js"
 * @import { DataOf, GatherOptions, TensorLike } from "./types.js"
 */

const TAKE_OPTIONS = ["axis", "batchDims", ...GATHER_OPTIONS];
const AXIS_OPTIONS = ["axis", ...GATHER_OPTIONS];
const BATCH_OPTIONS = ["batchDims", ...GATHER_OPTIONS];
const MASK_OPTIONS = ["axis", "out"];

/**
 * @param {number} operation
 * @param {unknown} x
 * @param {unknown} indices
 * @param {number[]} args
 * @param {GatherOptions} options
 */
export function gather(operation, x, indices, args, options) {
  const data = viewOf(x);
  const views = [data, indicesOf(indices)];
  return run(
    operation,
    views,
    args,
    readRule(options, data.dtype),
    readOut(options.out, data.dtype),
  );
}

/** @type {typeof take} */
function takeAny(x, indices, options) {
  const given = readOptions(options, TAKE_OPTIONS);
  const { axis } = given;
  const args = [axis == null ? 0 : 1, readAxis(axis, 0), readBatchDims(given.batchDims)];
  return gather(TAKE, x, indices, args, given);
}

/**
 * Takes whole slices along an axis, or elements of the flattened `x` if there is no `axis`.
 * The result has shape `x.shape[:axis] + indices.shape[batchDims:] + x.shape[axis+1:]`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { axis?: number | null, batchDims?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function take(x, indices, options) {
  // This is `speaking` without its closure, which a small take would notice.
  try {
    return takeSmall(x, indices, options) ?? takeAny(x, indices, options);
  } catch (error) {
    throw worded(error, "take");
  }
}

/**
 * Takes one element for each index, along `axis` (by default the last). The ranks are equal, and
 * the other axes broadcast both ways.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { axis?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function takeAlongAxis(x, indices, options) {
  return speaking("takeAlongAxis", () => {
    const given = readOptions(options, AXIS_OPTIONS);
    return gather(TAKE_ALONG_AXIS, x, indices, [readAxis(given.axis, -1)], given);
  });
}

/**
 * Takes one element for each index, along `axis` (by default the first). The result has the shape
 * of `indices`, which may be smaller than `x` on the other axes.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { axis?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function gatherElements(x, indices, options) {
  return speaking("gatherElements", () => {
    const given = readOptions(options, AXIS_OPTIONS);
    return gather(GATHER_ELEMENTS, x, indices, [readAxis(given.axis, 0)], given);
  });
}

/**
 * Takes the slice at each tuple of k coordinates on the last axis of `indices`. The result has
 * shape `indices.shape[:-1] + x.shape[batchDims+k:]`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { batchDims?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function gatherND(x, indices, options) {
  return speaking("gatherND", () => {
    const given = readOptions(options, BATCH_OPTIONS);
    return gather(GATHER_ND, x, indices, [readBatchDims(given.batchDims), 0], given);
  });
}

/**
 * Keeps the entries of an axis, or of the flattened `x` if there is no `axis`, where the 1-D `mask`
 * is not zero. The mask may be shorter than the axis; a true entry past it is an IndexError.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} mask
 * @param {import("./types.js").OutOption & { axis?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function compress(x, mask, options) {
  return speaking("compress", () => {
    const { axis, out } = readOptions(options, MASK_OPTIONS);
    const views = [viewOf(x), maskOf(mask)];
    const target = readOut(out, views[0].dtype);
    const args = [axis == null ? 0 : 1, readAxis(axis, 0), countTrue(views[1])];
    return run(COMPRESS, views, args, DEFAULT_RULE, target);
  });
}
