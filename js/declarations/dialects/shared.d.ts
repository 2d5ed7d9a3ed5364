/**
 * Throws a ShapeError unless the shapes fit.
 * @param {boolean} fits
 * @param {string} rule
 * @param {View[]} views
 */
export function demand(fits: boolean, rule: string, ...views: View[]): void;
/**
 * The core's options for one of a framework's modes. The first is the default.
 * @param {unknown} given
 * @param {Record<string, ModeOptions>} modes
 */
export function readMode(given: unknown, modes: Record<string, ModeOptions>): ModeOptions;
/**
 * Reads a mask for a framework that takes only booleans, which a bare Uint8Array stands for.
 * @param {unknown} mask
 */
export function boolView(mask: unknown): View;
/**
 * A view of bytes as another dtype of bytes. Any other view comes back as it is, or empty.
 * @param {View} view
 * @param {"bool" | "uint8"} dtype
 */
export function retyped(view: View, dtype: "bool" | "uint8"): View;
/** @param {View} view */
export function flattened(view: View): View;
/**
 * The shape that views broadcast to.
 * @param {View[]} views
 */
export function broadcastShape(views: View[]): number[];
/**
 * @param {View} view
 * @param {number[]} shape One that it broadcasts to.
 */
export function broadcastTo(view: View, shape: number[]): View & {
    shape: number[];
    strides: number[] | null;
    offset: number;
};
/**
 * `batch_dims` for a framework in which a negative one counts from the rank of the indices.
 * @param {unknown} given
 * @param {View} indices
 */
export function batchDimsFrom(given: unknown, { shape }: View): number;
/**
 * An unchecked `x[list]`, for a list of integer tensors alone.
 * @param {unknown} x
 * @param {unknown} list
 */
export function indexTensors(x: unknown, list: unknown): Tensor<any>;
/**
 * PyTorch's index_select, under any mode.
 * @param {unknown} x
 * @param {unknown} dim
 * @param {unknown} index
 * @param {ModeOptions} mode
 * @returns {Tensor<any>}
 */
export function indexSelect(x: unknown, dim: unknown, index: unknown, mode: ModeOptions): Tensor<any>;
/**
 * Copies views of one shape and dtype into one, along a new first axis.
 * @param {View[]} views
 */
export function stacked(views: View[]): View;
/**
 * A tensor of these numbers, rounded once to the dtype and array class of a view of floats.
 * @param {ArrayLike<number>} values
 * @param {number[]} shape
 * @param {View} like
 * @returns {Tensor<any>}
 */
export function rounded(values: ArrayLike<number>, shape: number[], { dtype, kind }: View): Tensor<any>;
/**
 * `speaking`, for a function that has no options, and so refuses any that it is passed.
 * @template T
 * @param {string} name
 * @param {[]} extra The arguments after the required ones.
 * @param {() => T} body
 * @param {import("../core/errors.js").Terms} terms
 */
export function speakingPlainly<T>(name: string, extra: [], body: () => T, terms: import("../core/errors.js").Terms): T;
/**
 * Reads indices for a framework that takes booleans as 0 and 1.
 * @param {unknown} given
 */
export function integerView(given: unknown): View;
/**
 * @import { ModeOptions } from "../core/types.js"
 */
/**
 * The public functions, typed to take the views that a dialect has already read.
 * @type {{ [Name in keyof typeof library]: (x: unknown, ...rest: any[]) => Tensor<any> }}
 */
export const core: { [Name in keyof typeof library]: (x: unknown, ...rest: any[]) => Tensor<any>; };
export namespace STRICT {
    let fromEnd: false;
}
export namespace UNCHECKED {
    let mode: "fast";
}
export function indexView(indices: unknown): View;
export function isBytes({ dtype }: View): boolean;
export function atLeast1d(view: View): View;
export function gridOf(shape: number[]): View[];
/** @type {(axis: number, x: View) => void} */
export const demandUnsigned: (axis: number, x: View) => void;
/**
 * An unchecked gatherND whose tuples lie on the first axis.
 * @type {(x: unknown, indices: unknown, batchDims: unknown) => Tensor<any>}
 */
export const gatherColumns: (x: unknown, indices: unknown, batchDims: unknown) => Tensor<any>;
import { View } from "../generated/core.js";
import type { ModeOptions } from "../core/types.js";
import { Tensor } from "../generated/core.js";
import { iota } from "../generated/core.js";
import { viewOf } from "../generated/core.js";
import * as library from "../index.js";
export { iota, viewOf };
export { CORE_TERMS, DEFAULT_RULE, copyOf, dataSecond, fault, indicesOf, isFloat, isBackwards, isEncoded, readAxis, readBoolean, readChoice, readInteger, readIntegers, readItems, readOptions, readRule, sameShape, shown, sizeOf, speaking, stridesOf, subscript, tableOf, term } from "../generated/core.js";
