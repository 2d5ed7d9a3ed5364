// The functions that make indices.
import { ndgArgwhere, ndgCopy, ndgGatherElements, ndgOrder } from "../../generated/boundary.js";
import { realsOf, viewOf } from "../arguments/forms.js";
import { indicesOf, maskOf } from "../arguments/indices.js";
import { readAxis, readBoolean, readOptions, readRule } from "../arguments/options.js";
import { readInteger, sizeOf, stridesOf } from "../tensor/shapes.js";
import { countTrue, run } from "../binding/driver.js";
import { fault, reportingAs } from "../errors/fault.js";
import { X, tooLongFault } from "../errors/phrases.js";
import { truePositions } from "./subscript.js";

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { AxisOrLast, DataOf, DescendingOption, DtypeOf, Fresh, KnownDtype, LargestOption,
 *   TensorLike } from "../types.js"
 */

/**
 * The positions of the first `k` elements, in order, of each line along an axis.
 * @type {(x: View, axis: number, k: number, descending: boolean) => Tensor<any>}
 */
function firstInOrder(x, axis, k, descending) {
  const lines = run(ndgOrder, { x, axis, k, descending });
  const rank = x.shape.length;
  const place = axis < 0 ? axis + rank : axis;
  if (place === rank - 1) return lines;
  // The module gives the axis last.
  const view = viewOf(lines);
  /** @param {number[]} sizes */
  const movedBack = (sizes) =>
    sizes.slice(0, place).concat(sizes[rank - 1], sizes.slice(place, -1));
  return run(ndgCopy, { x: view.restrided(movedBack(view.shape), movedBack(stridesOf(view))) });
}

/**
 * Finds the `k` largest elements of each row, or of each line along another `axis`, and their
 * indices, best first. NaN is the greatest value, and of equal values the earlier comes first. A
 * `k` above the length of the axis gives all of it.
 * @example
 * const { values, indices } = topK([3, 9, 1, 7], 2);
 * values.toArray(); // => [9, 7]
 * indices.toArray(); // => [1, 3]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} k
 * @param {AxisOrLast & LargestOption | null} [options]
 * @returns {{ values: Tensor<DataOf<T>, DtypeOf<T>>, indices: Tensor<Fresh<Int32Array>, "int32"> }}
 */
export function topK(x, k, options) {
  return reportingAs("topK", () => {
    const given = readOptions(options, ["axis", "largest"]);
    const [axis, count] = [readAxis(given.axis, -1), readInteger(k, "k")];
    if (count < 0) throw fault(RangeError, `k must be 0 or more, not ${count}`);
    const largest = readBoolean(given.largest ?? true, "largest");
    const data = realsOf(x);
    const indices = firstInOrder(data, axis, count, largest);
    const args = { x: data, indices: indicesOf(indices), rule: readRule({}, data.dtype), axis };
    return { values: run(ndgGatherElements, args), indices };
  });
}

/**
 * Gives the indices that would sort each row, or each line along another `axis`, in the shape of
 * `x`. NaN is the greatest value, and of equal values the earlier comes first.
 * @example
 * argsort([30, 10, 20]).toArray(); // => [1, 2, 0]
 * @param {TensorLike} x
 * @param {AxisOrLast & DescendingOption | null} [options]
 * @returns {Tensor<Fresh<Int32Array>, "int32">}
 */
export function argsort(x, options) {
  return reportingAs("argsort", () => {
    const given = readOptions(options, ["axis", "descending"]);
    const descending = readBoolean(given.descending ?? false, "descending");
    return firstInOrder(realsOf(x), readAxis(given.axis, -1), Number.MAX_SAFE_INTEGER, descending);
  });
}

/**
 * Gives the positions of the entries that are true, or not zero, in the flattened `x`. They suit
 * `take` and `put`.
 * @example
 * flatNonzero([0, 5, 0, 7]).toArray(); // => [1, 3]
 * @param {TensorLike} x
 * @param {[]} extra
 * @returns {Tensor<Fresh<Int32Array>, "int32">}
 */
export function flatNonzero(x, ...extra) {
  return reportingAs("flatNonzero", () => {
    readOptions(extra.at(0), []);
    const mask = maskOf(x, X);
    if (sizeOf(mask.shape) > 2 ** 31 - 1) throw tooLongFault(sizeOf(mask.shape));
    return truePositions(mask, countTrue(mask));
  });
}

/**
 * Gives the coordinates of the entries that are true, or not zero, one row for each. They suit
 * `gatherND` and `scatterND`.
 * @example
 * argwhere([[0, 5], [7, 0]]).toArray(); // => [[0, 1], [1, 0]]
 * @param {TensorLike} x
 * @param {[]} extra
 * @returns {Tensor<Fresh<Int32Array>, "int32">}
 */
export function argwhere(x, ...extra) {
  return reportingAs("argwhere", () => {
    readOptions(extra.at(0), []);
    const mask = maskOf(x, X);
    const longest = Math.max(0, ...mask.shape);
    if (longest > 2 ** 31 - 1) throw tooLongFault(longest);
    return run(ndgArgwhere, { mask, kept: countTrue(mask) });
  });
}
