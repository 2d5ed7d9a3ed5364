/**
 * @import { ElementType, Numbers } from "./dtypes.js"
 * @import { Layout } from "./lowering.js"
 *
 * @typedef {object} Out
 * @property {View} view
 * @property {boolean} flat Whether it is a bare array, which fits any shape and reading of its bits.
 * @property {string[] | null} strings The caller's own array, of which `view` has a copy.
 * @property {Tensor<any> | null} tensor What to return, if it is a Tensor.
 */
/**
 * @param {any} out
 * @param {ElementType} dtype Of the result.
 * @returns {Out | null}
 */
export function readOut(out: any, dtype: ElementType): Out | null;
/**
 * Whether writing to one array could change another. Two shared buffers may be the same memory.
 * @param {Numbers} a
 * @param {Numbers} b
 */
export function overlap(a: Numbers, b: Numbers): boolean;
/**
 * The part of `out` that receives a result, once its shape is checked.
 * @param {Out} out
 * @param {Layout} layout
 */
export function targetIn({ view, flat }: Out, { shape, length, dtype }: Layout): Numbers;
/**
 * An `out` for an array that the library made itself.
 * @type {(data: any, kind: import("./dtypes.js").ArrayKind, dtype: ElementType) => Out}
 */
export const intoArray: (data: any, kind: import("./dtypes.js").ArrayKind, dtype: ElementType) => Out;
export type Out = {
    view: View;
    /**
     * Whether it is a bare array, which fits any shape and reading of its bits.
     */
    flat: boolean;
    /**
     * The caller's own array, of which `view` has a copy.
     */
    strings: string[] | null;
    /**
     * What to return, if it is a Tensor.
     */
    tensor: Tensor<any> | null;
};
import type { ElementType } from "./dtypes.js";
import type { Numbers } from "./dtypes.js";
import type { Layout } from "./lowering.js";
import { View } from "./view.js";
import { Tensor } from "./tensor.js";
