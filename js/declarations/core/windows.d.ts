/**
 * Copies a strided view of the flattened `x`. `mode` governs each flat position, and `fromEnd` is
 * false by default.
 * @template {TensorLike} T
 * @param {T} x
 * @param {GatherOptions
 *   & { shape: readonly number[], strides: readonly number[], offset?: number | null }} options
 * @returns {Tensor<DataOf<T>>}
 */
export function asStrided<T extends TensorLike>(x: T, options: GatherOptions & {
    shape: readonly number[];
    strides: readonly number[];
    offset?: number | null;
}): Tensor<DataOf<T>>;
/**
 * StableHLO's gather: a window of `x` at each start. A start is inside if its whole window is;
 * "clip" and "fast" move the window, and "fill" fills all of it. `fromEnd` is false by default.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} starts
 * @param {Slicing & Omit<GatherOptions, "mode">
 *   & { mode?: "raise" | "clip" | "fill" | "fast" | null }} options
 * @returns {Tensor<DataOf<T>>}
 */
export function gatherSlices<T extends TensorLike>(x: T, starts: TensorLike, options: Slicing & Omit<GatherOptions, "mode"> & {
    mode?: "raise" | "clip" | "fill" | "fast" | null;
}): Tensor<DataOf<T>>;
/**
 * The attributes of StableHLO's gather.
 */
export type Slicing = {
    /**
     * Where the window's axes go in the result.
     */
    offsetDims: readonly number[];
    /**
     * Axes of the window that the result lacks.
     */
    collapsedSliceDims: readonly number[];
    /**
     * The axis of `x` for each index of a start.
     */
    startIndexMap: readonly number[];
    /**
     * The window's shape.
     */
    sliceSizes: readonly number[];
    /**
     * Axes of `x` shared with `starts`.
     */
    operandBatchingDims?: readonly number[] | null | undefined;
    /**
     * Their partners in `starts`.
     */
    startIndicesBatchingDims?: readonly number[] | null | undefined;
    /**
     * The axis of `starts` that holds each start; by default
     * the last.
     */
    indexVectorDim?: number | null | undefined;
};
import type { TensorLike } from "./types.js";
import type { GatherOptions } from "./types.js";
import type { DataOf } from "./types.js";
import type { Tensor } from "./tensor.js";
