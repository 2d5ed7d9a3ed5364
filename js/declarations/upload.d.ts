/**
 * Copies a tensor into the module's memory, where operations read it in place. Only its `dispose`
 * frees it.
 * @template {TensorLike} T
 * @param {T} x
 * @returns {Tensor<DataOf<T>>}
 */
export function upload<T extends TensorLike>(x: T): Tensor<DataOf<T>>;
/**
 * A resident tensor of zeros, to fill through `data` or to use as `out`.
 * @template {Exclude<Dtype, "string">} D
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @returns {Tensor<ArrayOf<D>>}
 */
export function allocate<D extends Exclude<Dtype, "string">>(shape: readonly number[], dtype: D): Tensor<ArrayOf<D>>;
import type { TensorLike } from "./types.js";
import type { DataOf } from "./types.js";
import type { Tensor } from "./tensor.js";
import type { Dtype } from "./types.js";
import type { ArrayOf } from "./types.js";
