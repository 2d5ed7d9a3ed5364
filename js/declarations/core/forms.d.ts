/** @param {Pick<View, "shape" | "strides" | "what">} view */
export function checkStrides({ shape, strides, what }: Pick<View, "shape" | "strides" | "what">): void;
/**
 * Reads any form of tensor.
 * @param {unknown} x
 * @param {string} [what] Its name in messages.
 * @param {ElementType} [numbers] INT32 to read nested numbers as that where they all fit.
 * @returns {View}
 */
export function viewOf(x: unknown, what?: string, numbers?: ElementType): View;
/**
 * Any form of tensor as a strided view. Only JavaScript Arrays are copied.
 * @template {TensorLike} T
 * @param {T} x
 * @returns {{ data: DataOf<T>, shape: number[], dtype: Dtype, strides: number[], offset: number }}
 */
export function asTensor<T extends TensorLike>(x: T): {
    data: DataOf<T>;
    shape: number[];
    dtype: Dtype;
    strides: number[];
    offset: number;
};
import { View } from "./view.js";
import type { ElementType } from "./dtypes.js";
import type { TensorLike } from "./types.js";
import type { DataOf } from "./types.js";
import type { Dtype } from "./types.js";
