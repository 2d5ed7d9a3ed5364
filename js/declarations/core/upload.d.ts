/**
 * Gives a resident table its resident scales and zero points, which it then disposes of.
 * @param {Tensor<any>} table
 * @param {{ scales?: Tensor<any> | null, zeroPoints?: Tensor<any> | null, blockSize?: number | null }} scaling
 */
export function adoptScales(table: Tensor<any>, scaling: {
    scales?: Tensor<any> | null;
    zeroPoints?: Tensor<any> | null;
    blockSize?: number | null;
}): Tensor<any>;
/**
 * Copies a tensor or a table into the module's memory, where operations read it in place. Only its `dispose`
 * frees it.
 * @template {TableLike} T
 * @param {T} x
 * @returns {Tensor<DataOf<T>>}
 */
export function upload<T extends TableLike>(x: T): Tensor<DataOf<T>>;
/**
 * A resident tensor of zeros, to fill through `data` or to use as `out`.
 * @template {Exclude<Dtype, "string"> | StoredFormat} D
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @returns {Tensor<ArrayOf<D>>}
 */
export function allocate<D extends Exclude<Dtype, "string"> | StoredFormat>(shape: readonly number[], dtype: D): Tensor<ArrayOf<D>>;
import type { Tensor } from "./tensor.js";
import type { TableLike } from "./types.js";
import type { DataOf } from "./types.js";
import type { Dtype } from "./types.js";
import type { StoredFormat } from "./types.js";
import type { ArrayOf } from "./types.js";
