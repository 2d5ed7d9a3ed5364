// The functions that put indices in order, or list those of a mask.
import {
  NDG_ASCENDING,
  NDG_DESCENDING,
  NDG_DESCENDING_NANS_LAST,
  NDG_MAX_SORT_KEYS,
  ndgArgwhere,
  ndgCopy,
  ndgGatherElements,
  ndgOrder,
  ndgOrderBy,
} from "../../generated/boundary.js";
import { sortable } from "../arguments/comparable.js";
import { realsOf, viewOf } from "../arguments/forms.js";
import { indicesOf, maskOf } from "../arguments/indices.js";
import { readAxis, readBoolean, readChoice, readOptions, readRule } from "../arguments/options.js";
import { formOf } from "../arguments/result.js";
import { INT32 } from "../tensor/dtypes.js";
import { readInteger, sizeOf, stridesOf } from "../tensor/shapes.js";
import { countTrue, run } from "../binding/driver.js";
import { fault, reportingAs } from "../errors/fault.js";
import { ShapeError } from "../errors/classes.js";
import { X, tooLongFault } from "../errors/phrases.js";
import { truePositions } from "./subscript.js";

/**
 * @import { Form } from "../binding/driver.js"
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { AxisOrLast, DataOf, DescendingOption, DirectionsOption, DtypeOf, KnownDtype,
 *   LargestOption, NansOption, OutOption, Positions, TensorLike } from "../types.js"
 */

/** @type {(descending: unknown, label: string, nans: unknown) => number} An ndg_direction. */
function readDirection(descending, label, nans) {
  if (nans != null) readChoice(nans, ["last"], "nans");
  if (!readBoolean(descending, label)) return NDG_ASCENDING;
  return nans == null ? NDG_DESCENDING : NDG_DESCENDING_NANS_LAST;
}

/**
 * The positions of the first `k` elements, in order, of each line along an axis.
 * @type {(x: View, axis: number, k: number, direction: number, form?: Form) => Tensor<any>}
 */
function firstInOrder(x, axis, k, direction, form = {}) {
  const rank = x.shape.length;
  const place = axis < 0 ? axis + rank : axis;
  const lines = run(ndgOrder, { x, axis, k, direction }, place === rank - 1 ? form : {});
  if (place === rank - 1) return lines;
  // The module gives the axis last.
  const view = viewOf(lines);
  /** @param {number[]} sizes */
  const movedBack = (sizes) =>
    sizes.slice(0, place).concat(sizes[rank - 1], sizes.slice(place, -1));
  return run(
    ndgCopy,
    { x: view.restrided(movedBack(view.shape), movedBack(stridesOf(view))) },
    form,
  );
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
 * @param {AxisOrLast & LargestOption & NansOption | null} [options]
 * @returns {{ values: Tensor<DataOf<T>, DtypeOf<T>>, indices: Positions }}
 */
export function topK(x, k, options) {
  return reportingAs("topK", () => {
    const given = readOptions(options, ["axis", "largest", "nans"]);
    const [axis, count] = [readAxis(given.axis, -1), readInteger(k, "k")];
    if (count < 0) throw fault(RangeError, `k must be 0 or more, not ${count}`);
    const direction = readDirection(given.largest ?? true, "largest", given.nans);
    const data = realsOf(x);
    const indices = firstInOrder(data, axis, count, direction);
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
 * @param {AxisOrLast & DescendingOption & NansOption & OutOption | null} [options]
 * @returns {Positions}
 */
export function argsort(x, options) {
  return reportingAs("argsort", () => {
    const form = formOf(options, INT32, ["axis", "descending", "nans"]);
    const { axis, descending, nans } = options ?? {};
    const direction = readDirection(descending ?? false, "descending", nans);
    return firstInOrder(
      sortable(viewOf(x), true),
      readAxis(axis, -1),
      Number.MAX_SAFE_INTEGER,
      direction,
      form,
    );
  });
}

/**
 * Gives the indices that would sort rows by several columns, called keys. The first key counts most,
 * and each later one settles the ties that are left. Keys may be numbers of any dtype, or strings.
 * @example
 * const [team, score] = [["b", "a", "b"], [1, 5, 9]];
 * argsortBy([team, score], { descending: [false, true] }).toArray(); // => [1, 2, 0]
 * @param {readonly TensorLike[]} keys
 * @param {DirectionsOption & NansOption & OutOption | null} [options]
 * @returns {Positions}
 */
export function argsortBy(keys, options) {
  return reportingAs("argsortBy", () => {
    if (!Array.isArray(keys) || (keys.length > 0 && typeof keys[0] !== "object"))
      throw fault(
        TypeError,
        `keys must be an Array of columns, such as [year, price]; argsort takes a single one`,
      );
    const { length } = keys;
    if (length < 1 || length > NDG_MAX_SORT_KEYS)
      throw fault(ShapeError, `there must be 1 to ${NDG_MAX_SORT_KEYS} keys, not ${length}`);
    const form = formOf(options, INT32, ["descending", "nans"]);
    const { descending, nans } = options ?? {};
    if (Array.isArray(descending) && descending.length !== length)
      throw fault(ShapeError, `descending has ${descending.length} entries for ${length} keys`);
    const read = Array.from({ length }, (_, i) => ({
      values: sortable(viewOf(keys[i], `keys[${i}]`), true),
      direction: readDirection(
        Array.isArray(descending) ? descending[i] : (descending ?? false),
        "descending",
        nans,
      ),
    }));
    return run(ndgOrderBy, { keys: read }, form);
  });
}

/**
 * Gives the positions of the entries that are true, or not zero, in the flattened `x`. They suit
 * `take` and `put`.
 * @example
 * flatNonzero([0, 5, 0, 7]).toArray(); // => [1, 3]
 * @param {TensorLike} x
 * @param {[]} extra
 * @returns {Positions}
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
 * @returns {Positions}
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
