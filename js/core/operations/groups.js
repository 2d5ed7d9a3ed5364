// The functions that match equal values: within a tensor, or against a list.

import {
  ndgIndexIn,
  ndgIsIn,
  ndgSearchSorted,
  ndgTake,
  ndgUnique,
} from "../../generated/boundary.js";
import { readComparable, sortable } from "../arguments/comparable.js";
import { viewOf } from "../arguments/forms.js";
import { indicesOf } from "../arguments/indices.js";
import { readAxis, readBoolean, readChoice, readOptions, readRule } from "../arguments/options.js";
import { formOf } from "../arguments/result.js";
import { run } from "../binding/driver.js";
import { reportingAs } from "../errors/fault.js";
import { X } from "../errors/phrases.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { BOOL, INT32 } from "../tensor/dtypes.js";
import { Tensor } from "../tensor/tensor.js";

/**
 * @import { Arena } from "../binding/arena.js"
 * @import { DataOf, DtypeOf, KnownDtype, Mask, OutOption, Positions, SideOption, TensorLike,
 *   UniqueOptions } from "../types.js"
 */

/**
 * Finds the distinct elements of `x`, or with `axis` its distinct slices, such as rows. `values` has
 * each once, in order; `indices` says where each first occurs, and `counts` how often. `inverse` has
 * each element's place in `values`, which suits `put` as the number of its group.
 * @example
 * const { values, inverse, counts } = unique([7, 3, 7]);
 * values.toArray(); // => [3, 7]
 * inverse.toArray(); // => [1, 0, 1]
 * counts.toArray(); // => [1, 2]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {UniqueOptions | null} [options]
 * @returns {{ values: Tensor<DataOf<T>, DtypeOf<T>>, indices: Positions, inverse: Positions,
 *   counts: Positions }}
 */
export function unique(x, options) {
  return reportingAs("unique", () => {
    const given = readOptions(options, ["axis", "sorted"]);
    const axis = given.axis == null ? null : readAxis(given.axis);
    const [sorted, data] = [readBoolean(given.sorted ?? true, "sorted"), viewOf(x)];
    /** @type {Tensor<any>[]} */
    const lists = [];
    /** @param {Arena} arena */
    function collect(arena) {
      const { count, firsts, sizes } = arena.report.groups;
      for (const address of [firsts, sizes])
        lists.push(
          new Tensor(arena.copyOut(arrayTypeFor(INT32), address, count), [count], "int32"),
        );
    }
    const inverse = run(ndgUnique, { x: sortable(data, sorted), axis, sorted }, { collect });
    const [indices, counts] = lists;
    const rule = readRule({}, data.dtype);
    const values = run(ndgTake, { x: data, indices: indicesOf(indices), rule, axis, batchDims: 0 });
    return { values, indices, inverse, counts };
  });
}

/**
 * Gives a mask that is true for each element of `x` that equals one of the flat list `keys`. NaN
 * equals nothing.
 * @example
 * isIn(["Oslo", "Lima"], ["Rome", "Oslo"]).toArray(); // => [true, false]
 * @param {TensorLike} x
 * @param {TensorLike} keys
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
export function isIn(x, keys, options) {
  return reportingAs("isIn", () => {
    const sides = readComparable([x, keys], [X, "keys"], false);
    return run(ndgIsIn, { x: sides[0], keys: sides[1] }, formOf(options, BOOL));
  });
}

/**
 * For each element of `x`, gives the first position in the flat list `keys` that equals it. A miss
 * gives the length of `keys`, so that a read by it throws, or fills under the mode "fill".
 * @example
 * indexIn([71, 99, 70], [70, 71]).toArray(); // => [1, 2, 0]
 * @param {TensorLike} x
 * @param {TensorLike} keys
 * @param {OutOption | null} [options]
 * @returns {Positions}
 */
export function indexIn(x, keys, options) {
  return reportingAs("indexIn", () => {
    const sides = readComparable([x, keys], [X, "keys"], false);
    return run(ndgIndexIn, { x: sides[0], keys: sides[1] }, formOf(options, INT32));
  });
}

/**
 * Gives the position at which each of `values` would be inserted in `sorted` to keep it in
 * ascending order. `sorted` is one list, or has one for each row of `values`.
 * @example
 * searchSorted([10, 20, 30], [25, 10]).toArray(); // => [2, 0]
 * @param {TensorLike} sorted
 * @param {TensorLike} values
 * @param {SideOption & OutOption | null} [options]
 * @returns {Positions}
 */
export function searchSorted(sorted, values, options) {
  return reportingAs("searchSorted", () => {
    const sides = readComparable([sorted, values], ["sorted", "values"], true);
    const form = formOf(options, INT32, ["side"]);
    const right = readChoice(options?.side ?? "left", ["left", "right"], "side") === 1;
    return run(ndgSearchSorted, { sorted: sides[0], values: sides[1], right }, form);
  });
}
