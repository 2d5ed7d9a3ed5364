// The functions that work out positions: ranges, running sums, coordinates and repeats.

import {
  NDG_UINT32,
  ndgArange,
  ndgCountRepeats,
  ndgCumsum,
  ndgRepeats,
  ndgTake,
  ndgUnravel,
} from "../../generated/boundary.js";
import { idsOf } from "../arguments/bags.js";
import { readTensor, viewOf } from "../arguments/forms.js";
import { indicesOf } from "../arguments/indices.js";
import { isRecord, readAxis, readOptions, readRule } from "../arguments/options.js";
import { formOf } from "../arguments/result.js";
import { countBy, describe, run } from "../binding/driver.js";
import { fault, reportingAs } from "../errors/fault.js";
import { newArray } from "../tensor/arrays.js";
import { BOOL, FLOAT32, INT32, IOTA, STRING, isShortFloat } from "../tensor/dtypes.js";
import { readInteger, readShape, sizeOf } from "../tensor/shapes.js";
import { iota } from "../tensor/view.js";
import { SLICES_ON_AXIS } from "./addressing.js";
import { gather } from "./gather.js";

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { AxisOrFlat, Converted, ConvertedDtype, DataOf, DtypeOf, DtypeOption, FactorsOf,
 *   FromEndOption, KnownDtype, OutOption, Positions, RealDtype, Summed, TableLike, TensorLike,
 *   UnravelModeOption } from "../types.js"
 */

// Below this many, positions are made without first asking whether the result can be.
const FEW_REPEATS = 2 ** 16;

/**
 * Gives the integers from `start`, or 0, up to but not including `stop`, in steps of `step`.
 * @example
 * arange(3).toArray(); // => [0, 1, 2]
 * arange(10, 0, -4).toArray(); // => [10, 6, 2]
 * @param {[stop: number | bigint, options?: OutOption | null]
 *   | [start: number | bigint, stop: number | bigint, options?: OutOption | null]
 *   | [start: number | bigint, stop: number | bigint, step: number | bigint | null | undefined,
 *     options?: OutOption | null]} args
 * @returns {Positions}
 */
export function arange(...args) {
  return reportingAs("arange", () => {
    while (args.length > 1 && args.at(-1) == null) args.pop();
    const options =
      args.length > 3 || (args.length > 1 && isRecord(args.at(-1))) ? args.pop() : null;
    if (args.length > 3) throw fault(TypeError, "it takes only start, stop, step and options");
    const [first, last] = args.length > 1 ? args : [0, args[0]];
    const [start, stop] = [readInteger(first, "start"), readInteger(last, "stop")];
    const step = readInteger(args[2] ?? 1, "step");
    if (step === 0) throw fault(RangeError, "step must not be 0");
    return run(ndgArange, { start, stop, step }, formOf(options, INT32));
  });
}

/**
 * Gives the running sums of `x` along `axis`, or without it those of the flattened `x`. Masks and
 * integers of up to 32 bits give int32, and 16-bit floats give float32. An integer sum that does
 * not fit is a RangeError.
 * @example
 * cumsum(Int32Array.of(2, 0, 3)).toArray(); // => [2, 2, 5]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {AxisOrFlat & OutOption | null} [options]
 * @returns {Summed<DtypeOf<T>>}
 */
export function cumsum(x, options) {
  return reportingAs("cumsum", () => {
    const view = viewOf(x);
    const { dtype } = view;
    if (dtype === STRING) throw fault(TypeError, `${view.label} must hold numbers, not strings`);
    const sums = dtype.code <= NDG_UINT32 ? INT32 : isShortFloat(dtype) ? FLOAT32 : dtype;
    const [form, axis] = [formOf(options, sums, ["axis"]), options?.axis];
    return /** @type {any} */ (
      run(ndgCumsum, { x: view, axis: axis == null ? null : readAxis(axis) }, form)
    );
  });
}

/**
 * Turns positions in a flattened tensor of this `shape` into coordinates, which lie on one more
 * axis, as `gatherND` takes them.
 * @example
 * unravelIndex([5, 1], [2, 3]).toArray(); // => [[1, 2], [0, 1]]
 * @param {TensorLike} positions
 * @param {readonly number[]} shape
 * @param {UnravelModeOption & FromEndOption & OutOption | null} [options]
 * @returns {Positions}
 */
export function unravelIndex(positions, shape, options) {
  return reportingAs("unravelIndex", () => {
    const form = formOf(options, INT32, ["mode", "fromEnd"]);
    const { mode, fromEnd } = options ?? {};
    if (/** @type {unknown} */ (mode) === "fill")
      throw fault(TypeError, 'coordinates cannot be filled; use a mode such as "clip"');
    const args = {
      positions: idsOf(positions, "positions"),
      shape: { values: readShape(shape, "shape") },
    };
    return run(ndgUnravel, { ...args, rule: readRule({ mode, fromEnd }, IOTA) }, form);
  });
}

/**
 * Repeats each slice along `axis`, or without it each element of the flattened `x`. `counts` says
 * how often: one number for all, or one for each.
 * @example
 * repeat([7, 8], 2).toArray(); // => [7, 7, 8, 8]
 * repeat(["a", "b", "c"], [2, 0, 1]).toArray(); // => ["a", "a", "c"]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} counts
 * @param {AxisOrFlat & OutOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
export function repeat(x, counts, options) {
  return reportingAs("repeat", () => {
    const given = readOptions(options, ["axis", "out", "dtype"]);
    const [view, numbers] = [readTensor(x), viewOf(counts, "counts", INT32)];
    if (numbers.dtype === BOOL)
      throw fault(TypeError, "counts must be integers; compress keeps slices by a mask");
    const times = indicesOf(numbers);
    const data = view.shape.length > 0 ? view : view.restrided([1], [1]);
    const axis = given.axis == null ? null : readAxis(given.axis);
    const args = { x: data.codes(), rule: readRule({}, IOTA), axis, batchDims: 0 };
    /** @param {number} total */
    const layoutFor = (total) =>
      describe(ndgTake, { ...args, indices: iota([total], "") }, {}).layout;
    layoutFor(0);

    const length = axis === null ? sizeOf(data.shape) : Number(data.shape.at(axis));
    const total = countBy(ndgCountRepeats, { counts: times, length });
    const layout = total > FEW_REPEATS ? layoutFor(total) : null;
    // An array that is never written takes no real memory.
    if (layout && given.out == null) newArray(layout);
    const positions =
      layout?.length === 0 && !data.encoding
        ? { data: Int32Array.of(0), shape: [total], strides: [0] }
        : run(ndgRepeats, { counts: times, length, total });
    const indices = indicesOf(positions, "");
    return gather(SLICES_ON_AXIS, data, indices, given);
  });
}
