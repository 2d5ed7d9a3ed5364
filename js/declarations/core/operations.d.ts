/**
 * @param {number} operation
 * @param {unknown} x
 * @param {unknown} indices
 * @param {number[]} args
 * @param {GatherOptions} options
 */
export function gather(operation: number, x: unknown, indices: unknown, args: number[], options: GatherOptions): Tensor<any>;
/**
 * Takes whole slices along an axis, or elements of the flattened `x` if there is no `axis`.
 * The result has shape `x.shape[:axis] + indices.shape[batchDims:] + x.shape[axis+1:]`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { axis?: number | null, batchDims?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function take<T extends TensorLike>(x: T, indices: TensorLike, options?: (GatherOptions & {
    axis?: number | null;
    batchDims?: number | null;
}) | null): Tensor<DataOf<T>>;
/**
 * Takes one element for each index, along `axis` (by default the last). The ranks are equal, and
 * the other axes broadcast both ways.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { axis?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function takeAlongAxis<T extends TensorLike>(x: T, indices: TensorLike, options?: (GatherOptions & {
    axis?: number | null;
}) | null): Tensor<DataOf<T>>;
/**
 * Takes one element for each index, along `axis` (by default the first). The result has the shape
 * of `indices`, which may be smaller than `x` on the other axes.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { axis?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function gatherElements<T extends TensorLike>(x: T, indices: TensorLike, options?: (GatherOptions & {
    axis?: number | null;
}) | null): Tensor<DataOf<T>>;
/**
 * Takes the slice at each tuple of k coordinates on the last axis of `indices`. The result has
 * shape `indices.shape[:-1] + x.shape[batchDims+k:]`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {GatherOptions & { batchDims?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function gatherND<T extends TensorLike>(x: T, indices: TensorLike, options?: (GatherOptions & {
    batchDims?: number | null;
}) | null): Tensor<DataOf<T>>;
/**
 * Keeps the entries of an axis, or of the flattened `x` if there is no `axis`, where the 1-D `mask`
 * is not zero. The mask may be shorter than the axis; a true entry past it is an IndexError.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} mask
 * @param {import("./types.js").OutOption & { axis?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function compress<T extends TensorLike>(x: T, mask: TensorLike, options?: (import("./types.js").OutOption & {
    axis?: number | null;
}) | null): Tensor<DataOf<T>>;
import type { GatherOptions } from "./types.js";
import type { Tensor } from "./tensor.js";
import type { TensorLike } from "./types.js";
import type { DataOf } from "./types.js";
