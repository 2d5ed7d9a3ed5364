/// <reference lib="esnext.disposable" />
import { M as ModeOptions, K as KnownDtype, J as JaxIndexed, D as DataOf, b as DtypeOf, c as JaxMode, d as JaxFill, A as AxisOrFlat, e as AxisOrLast, f as JaxNegatives } from './tensor.js';
import { TensorLike, Item, Tensor } from './index.js';

/**
 * `jax.numpy.take`. Without `axis`, `a` is flattened. "fill" is the default, and "clip" takes -1
 * to the first element.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} a
 * @param {TensorLike} indices
 * @param {AxisOrFlat & JaxMode<keyof TAKE_MODES> & JaxFill | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function take<T extends TensorLike, N extends string = string>(a: T & KnownDtype<N>, indices: TensorLike, options?: (AxisOrFlat & JaxMode<"fill" | "wrap" | "clip"> & JaxFill) | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `jax.numpy.take_along_axis`. "fill" is the default, and "clip" takes -1 to the last element.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} arr
 * @param {TensorLike} indices
 * @param {AxisOrLast & JaxMode<keyof ALONG_MODES> & JaxFill & JaxNegatives | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function take_along_axis<T extends TensorLike, N extends string = string>(arr: T & KnownDtype<N>, indices: TensorLike, options?: (AxisOrLast & JaxMode<"fill" | "clip" | "drop" | "promise_in_bounds"> & JaxFill & JaxNegatives) | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `x.at[items]`, whose methods read those elements or give a copy with them updated. By default an
 * update outside its axis writes nothing.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @returns {JaxIndexed<Tensor<DataOf<T>, DtypeOf<T>>>}
 */
declare function at<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, items: readonly Item[]): JaxIndexed<Tensor<DataOf<T>, DtypeOf<T>>>;
declare namespace lax {
    /**
     * `jax.lax.gather`: a window at each start on the last axis of `start_indices`. A negative
     * start is outside.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} operand
     * @param {TensorLike} start_indices
     * @param {GatherDimensionNumbers} dimension_numbers
     * @param {readonly number[]} slice_sizes
     * @param {JaxMode<keyof GET_MODES> & JaxFill | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function gather<T extends TensorLike, N extends string = string>(operand: T & KnownDtype<N>, start_indices: TensorLike, dimension_numbers: GatherDimensionNumbers, slice_sizes: readonly number[], options?: (JaxMode<"fill" | "clip" | "drop" | "promise_in_bounds"> & JaxFill) | null): Tensor<DataOf<T>, DtypeOf<T>>;
}
type FillValue = ModeOptions["fillValue"];
type GatherDimensionNumbers = {
    /**
     * Where the window's axes go in the result.
     */
    offset_dims: readonly number[];
    /**
     * Axes of size 1 that the result leaves out.
     */
    collapsed_slice_dims: readonly number[];
    /**
     * The axis of `operand` for each coordinate of a start.
     */
    start_index_map: readonly number[];
    /**
     * Axes of `operand` that
     * `start_indices` also has.
     */
    operand_batching_dims?: readonly number[] | null | undefined;
    /**
     * The matching axes of
     * `start_indices`.
     */
    start_indices_batching_dims?: readonly number[] | null | undefined;
};

export { at, lax, take, take_along_axis };
export type { FillValue, GatherDimensionNumbers };
