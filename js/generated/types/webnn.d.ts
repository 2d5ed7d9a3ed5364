/// <reference lib="esnext.disposable" />
import { K as KnownDtype, h as AxisOrFirst, W as WebnnLabel, D as DataOf, b as DtypeOf } from './tensor.js';
import { TensorLike, Tensor } from './index.js';

/**
 * Takes whole slices along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {AxisOrFirst & WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function gather<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, indices: TensorLike, options?: (AxisOrFirst & WebnnLabel) | null): Tensor<DataOf<T>, DtypeOf<T>>;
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
declare function gatherElements<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, indices: TensorLike, options?: (AxisOrFirst & WebnnLabel) | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * Takes the slice at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} indices
 * @param {WebnnLabel | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function gatherND<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, indices: TensorLike, options?: WebnnLabel | null): Tensor<DataOf<T>, DtypeOf<T>>;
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
declare function scatterElements<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike, options?: (AxisOrFirst & WebnnLabel) | null): Tensor<DataOf<T>, DtypeOf<T>>;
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
declare function scatterND<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike, options?: WebnnLabel | null): Tensor<DataOf<T>, DtypeOf<T>>;

export { gather, gatherElements, gatherND, scatterElements, scatterND };
