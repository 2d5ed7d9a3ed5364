// The operations with one tensor of indices, or one mask. Their shape rules are in src/.
import { ndgCompress, ndgTake } from "../../generated/boundary.js";
import { IOTA } from "../tensor/dtypes.js";
import { readTensor } from "../arguments/forms.js";
import { indicesOf, maskOf } from "../arguments/indices.js";
import { readAxis, readOptions, readRule } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { readInteger } from "../tensor/shapes.js";
import { iota } from "../tensor/view.js";
import { countTrue, describe, run } from "../binding/driver.js";
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { ALONG_AXIS, ELEMENTS, SLICES_ON_AXIS, SUBSCRIPT, TUPLES } from "./addressing.js";
import { gather, takeRows } from "./gather.js";
import { sparsePositions } from "./subscript.js";
import { readTableRows } from "./table-rows.js";

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { AxisOrFirst, AxisOrFlat, AxisOrLast, BatchOption, Converted, ConvertedDtype, DataOf,
 *   DtypeOf, DtypeOption, FactorsOf, RealDtype, Fresh, GatherOptions, Item, KnownDtype, ModeOptions,
 *   OutOption, TableLike, TensorLike } from "../types.js"
 */

const MASK_OPTIONS = ["axis", "out", "dtype"];

/**
 * Picks elements, rows or columns by their indices, and returns them as a new tensor. With `axis`,
 * each index picks a whole slice, and the shape of `indices` takes the place of that axis in the
 * result. Without it, `x` is treated as one flat list.
 * @example
 * take([10, 20, 30], [2, 0]).toArray(); // => [30, 10]
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * take(x, [1], { axis: 0 }).toArray(); // => [[4, 5, 6]]
 * take(x, [0, 9], { axis: 1, mode: "clip" }).toArray(); // => [[1, 3], [4, 6]]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrFlat & BatchOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
export function take(x, indices, options) {
  return reportingAs("take", () => gather(SLICES_ON_AXIS, x, indices, options));
}

/**
 * Picks different elements from each row, or from each line along another `axis`. It suits the
 * indices that `argsort` and `topK` give. `indices` has as many axes as `x`; on the other axes, a
 * size of 1 in either is repeated to match.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * takeAlongAxis(x, [[2], [0]]).toArray(); // => [[3], [4]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrLast & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
export function takeAlongAxis(x, indices, options) {
  return reportingAs("takeAlongAxis", () => gather(ALONG_AXIS, x, indices, options));
}

/**
 * Picks one element for each index, as `torch.gather` does. The index gives the position along
 * `axis`, by default the first, and its own place in `indices` gives the other coordinates. The
 * result has the shape of `indices`, which may be smaller than `x` on the other axes.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * gatherElements(x, [[1, 0, 1]]).toArray(); // => [[4, 2, 6]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrFirst & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
export function gatherElements(x, indices, options) {
  return reportingAs("gatherElements", () => gather(ELEMENTS, x, indices, options));
}

/**
 * Picks elements by their coordinates, such as `[row, column]`, which lie on the last axis of
 * `indices`. Fewer coordinates than `x` has axes pick a whole slice.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * gatherND(x, [[0, 2], [1, 0]]).toArray(); // => [3, 4]
 * gatherND(x, [[1]]).toArray(); // => [[4, 5, 6]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & BatchOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
export function gatherND(x, indices, options) {
  return reportingAs("gatherND", () => gather(TUPLES, x, indices, options));
}

/**
 * Reads as NumPy's `x[…]` does, with one item for each thing between the brackets: an integer, a
 * tensor of indices, a mask of booleans, a slice such as `"1:-1"`, `"..."`, or `null` for a new
 * axis. `index(x, [0, 2])` is the one element `x[0, 2]`; for rows 0 and 2, write `[[0, 2]]`.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * index(x, [":", "1:"]).toArray(); // => [[2, 3], [5, 6]]
 * index(x, [-1, [true, false, true]]).toArray(); // => [4, 6]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @param {GatherOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
export function index(x, items, options) {
  return reportingAs("index", () => gather(SUBSCRIPT, x, items, options));
}

/**
 * Keeps the slices along `axis` for which the flat list `mask` is true, or not zero. Without
 * `axis`, `x` is treated as one flat list. The mask may be shorter than the axis; a true entry past
 * its end is an IndexError.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * compress(x, [true, false, true], { axis: 1 }).toArray(); // => [[1, 3], [4, 6]]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {OutOption & AxisOrFlat & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
export function compress(x, mask, options) {
  return reportingAs("compress", () => keep(x, mask, readOptions(options, MASK_OPTIONS)));
}

/** @type {(x: unknown, givenMask: unknown, given: OutOption & AxisOrFlat) => any} */
function keep(x, givenMask, given) {
  const [data, mask] = [readTensor(x), maskOf(givenMask)];
  const axis = given.axis == null ? null : readAxis(given.axis);
  const args = { x: data.codes(), mask, axis, kept: 0 };
  const wanted = readWanted(args.x, data.encoding ? {} : given);
  // The shapes are checked before the mask is counted.
  describe(ndgCompress, args, {});
  args.kept = countTrue(mask);
  if (data.encoding) return readTableRows({ operation: ndgCompress }, data, args, given);
  const indices = axis === null ? null : sparsePositions(mask, args.kept, data.shape.at(axis));
  if (!indices) return run(ndgCompress, args, wanted);
  return run(ndgTake, { ...args, indices, rule: wanted.rule, batchDims: 0 }, wanted);
}

/**
 * Gives the position that each index would read on an axis of this length, without reading any
 * data. An index that would be filled gives -1.
 * @example
 * resolveIndices([-1, 7], 5, { mode: "wrap" }).toArray(); // => [4, 2]
 * @param {TensorLike} indices
 * @param {number} length
 * @param {Omit<ModeOptions, "fillValue"> | null} [options]
 * @returns {Tensor<Fresh<Int32Array | Float64Array>, "int32" | "float64">} Of int32, unless the
 *   length needs float64.
 */
export function resolveIndices(indices, length, options) {
  return reportingAs("resolveIndices", () => {
    const rule = readRule(readOptions(options, ["mode", "fromEnd"]), IOTA);
    const size = readInteger(length, "length");
    if (size < 0) throw fault(ShapeError, `length must not be negative, but is ${size}`);
    return takeRows(iota([size], "the axis"), indicesOf(indices), rule);
  });
}
