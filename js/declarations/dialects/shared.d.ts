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
export function indexTensors(x: unknown, list: unknown): library.Tensor<any>;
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
 * @import { Tensor } from "../core/tensor.js"
 * @import { ModeOptions } from "../core/types.js"
 * @import { View } from "../core/view.js"
 */
/**
 * The public functions, typed to take the views that a dialect has already read.
 * @type {{ [Name in keyof typeof library]: (x: unknown, ...rest: any[]) => Tensor<any> }}
 */
export const core: { [Name in keyof typeof library]: (x: unknown, ...rest: any[]) => library.Tensor<any>; };
export namespace STRICT {
    let fromEnd: false;
}
export namespace UNCHECKED {
    let mode: "fast";
}
export function indexView(indices: unknown): View;
export function isBytes({ dtype }: View): boolean;
/** @type {(axis: number, x: View) => void} */
export const demandUnsigned: (axis: number, x: View) => void;
/**
 * An unchecked gatherND whose tuples lie on the first axis.
 * @type {(x: unknown, indices: unknown, batchDims: unknown) => Tensor<any>}
 */
export const gatherColumns: (x: unknown, indices: unknown, batchDims: unknown) => library.Tensor<any>;
import type { View } from "../core/view.js";
import type { ModeOptions } from "../core/types.js";
import * as library from "../index.js";
