// The operations whose options describe a window on the data.
import { ndgAsStrided } from "../../generated/boundary.js";
import { checkStrides, viewOf } from "../arguments/forms.js";
import { GATHER_OPTIONS, readOptions } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { readInteger, readIntegers, readShape } from "../tensor/shapes.js";
import { iota } from "../tensor/view.js";
import { run } from "../binding/driver.js";
import { reportingAs, term } from "../errors/fault.js";
import { WINDOWS } from "./addressing.js";
import { gather } from "./gather.js";

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { Converted, ConvertedDtype, DataOf, DtypeOf, DtypeOption, RealDtype, GatherOptions,
 *   KnownDtype, Slicing, Striding, TensorLike, WindowModeOption } from "../types.js"
 */

const VIEW_OPTIONS = ["shape", "strides", "offset", ...GATHER_OPTIONS];

/**
 * Copies the elements that a shape and strides select from the flattened `x`, such as sliding
 * windows. `mode` decides what a position outside `x` does, and `fromEnd` is false by default.
 * @example
 * asStrided([1, 2, 3], { shape: [2, 2], strides: [1, 1] }).toArray(); // => [[1, 2], [2, 3]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {GatherOptions & Striding & DtypeOption<D>} options
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
export function asStrided(x, options) {
  return reportingAs("asStrided", () => {
    const given = readOptions(options, VIEW_OPTIONS);
    const data = viewOf(x);
    const shape = readShape(given.shape, term("shape"));
    const strides = readIntegers(given.strides, term("strides"));
    const offset = readInteger(given.offset ?? 0, term("offset"));
    checkStrides({ shape, strides, label: "the view" });
    const view = iota(shape, "result", offset).but({ strides, role: "positions" });
    const wanted = readWanted(data, given, false);
    return run(ndgAsStrided, { x: data, view, rule: wanted.rule }, wanted);
  });
}

/**
 * Cuts a window of one size out of `x` at each of the `starts`, as StableHLO's gather does. A start
 * is inside `x` only if its whole window is. `fromEnd` is false by default.
 * @example
 * const window = { sliceSizes: [2], startIndexMap: [0], offsetDims: [1], collapsedSliceDims: [] };
 * gatherSlices([1, 2, 3, 4], [[2], [0]], window).toArray(); // => [[3, 4], [1, 2]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} starts
 * @param {Slicing & Omit<GatherOptions, "mode"> & WindowModeOption & DtypeOption<D>} options
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
export function gatherSlices(x, starts, options) {
  return reportingAs("gatherSlices", () => gather(WINDOWS, x, starts, options));
}
