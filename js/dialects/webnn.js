// WebNN's gathers and scatters. A negative index counts from the end, and is then clamped.
import { core, fault, readAxis, readOptions, reportingAs, viewOf } from "./facade.js";
import { withElements, withSlices } from "./scatters.js";
import { demand, demandUnsigned, indexView } from "./shared.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { AxisOrFirst, DataOf, DtypeOf, KnownDtype, TensorLike } from "../core/types.js"
 * @import { WebnnLabel } from "./types.js"
 */

const CLAMP = /** @type {const} */ ({ mode: "clip", fromEnd: true });
const TERMS = { x: "input", values: "updates" };

/**
 * Checks the options, and runs a call whose errors carry its label.
 * @template T
 * @param {string} name
 * @param {AxisOrFirst & WebnnLabel | null | undefined} options
 * @param {string[]} names The options that it has beside `label`.
 * @param {(axis: number) => T} body
 */
function labelled(name, options, names, body) {
  const { axis, label } = reportingAs(
    name,
    () => {
      const { axis, label } = readOptions(options, [...names, "label"]);
      if (label == null || typeof label === "string") return { axis, label };
      throw fault(TypeError, "label must be a string");
    },
    TERMS,
  );
  return reportingAs(label ? `${name} [${label}]` : name, () => body(readAxis(axis, 0)), TERMS);
}

/**
 * @param {unknown} input
 * @param {unknown} indices
 * @param {number} axis
 */
function readOperands(input, indices, axis) {
  const [x, picks] = [viewOf(input), indexView(indices)];
  demand(![...x.shape, ...picks.shape].includes(0), "no operand may be empty", x, picks);
  demand(x.shape.length > 0, "input must have rank 1 or more", x);
  demandUnsigned(axis, x);
  return { x, picks };
}

/**
 * Takes whole slices along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {AxisOrFirst & WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function gather(input, indices, options) {
  return labelled("gather", options, ["axis"], (axis) => {
    const { x, picks } = readOperands(input, indices, axis);
    return core.take(x, picks, { axis, ...CLAMP });
  });
}

/**
 * Takes one element for each index, along `axis`, by default the first. The other sizes are
 * equal.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {AxisOrFirst & WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function gatherElements(input, indices, options) {
  return labelled("gatherElements", options, ["axis"], (axis) => {
    const { x, picks } = readOperands(input, indices, axis);
    const equal = picks.shape.every((size, a) => a === axis || size === x.shape[a]);
    demand(equal, `the shapes may differ only on axis ${axis}`, x, picks);
    return core.gatherElements(x, picks, { axis, ...CLAMP });
  });
}

/**
 * Takes the slice at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function gatherND(input, indices, options) {
  return labelled("gatherND", options, [], () => {
    const { x, picks } = readOperands(input, indices, 0);
    return core.gatherND(x, picks, CLAMP);
  });
}

/**
 * A copy of `input`, with one update for each index, along `axis`, by default the first. On the other
 * axes `indices` may be smaller than `input`, where WebNN wants them equal.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {AxisOrFirst & WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function scatterElements(input, indices, updates, options) {
  return labelled("scatterElements", options, ["axis"], (axis) => {
    const { x, picks } = readOperands(input, indices, axis);
    return withElements(x, picks, updates, { axis, ...CLAMP });
  });
}

/**
 * A copy of `input`, with a slice of updates at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function scatterND(input, indices, updates, options) {
  return labelled("scatterND", options, [], () => {
    const { x, picks } = readOperands(input, indices, 0);
    return withSlices(x, picks, updates, CLAMP);
  });
}
