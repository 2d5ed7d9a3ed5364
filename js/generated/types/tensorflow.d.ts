/// <reference lib="esnext.disposable" />
import { K as KnownDtype, i as TensorflowAxis, B as BatchDimsOption, D as DataOf, b as DtypeOf } from './tensor.js';
import { TensorLike, Tensor } from './index.js';

/**
 * `tf.gather`: whole slices along `axis`, which defaults to `batch_dims` as given.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} params
 * @param {TensorLike} indices
 * @param {TensorflowAxis & BatchDimsOption | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function gather<T extends TensorLike, N extends string = string>(params: T & KnownDtype<N>, indices: TensorLike, options?: (TensorflowAxis & BatchDimsOption) | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `tf.gather_nd`: the slice at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} params
 * @param {TensorLike} indices
 * @param {BatchDimsOption | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function gather_nd<T extends TensorLike, N extends string = string>(params: T & KnownDtype<N>, indices: TensorLike, options?: BatchDimsOption | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `tf.scatter_nd`: zeros of this shape, plus a slice of updates at each tuple.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {TensorLike} indices
 * @param {T & KnownDtype<N>} updates
 * @param {readonly number[]} shape
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function scatter_nd<T extends TensorLike, N extends string = string>(indices: TensorLike, updates: T & KnownDtype<N>, shape: readonly number[]): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `tf.tensor_scatter_nd_update`: a copy of `tensor`, with a slice of updates at each tuple.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} tensor
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function tensor_scatter_nd_update<T extends TensorLike, N extends string = string>(tensor: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `tf.tensor_scatter_nd_add`: a copy of `tensor`, plus a slice of updates at each tuple.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} tensor
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function tensor_scatter_nd_add<T extends TensorLike, N extends string = string>(tensor: T & KnownDtype<N>, indices: TensorLike, updates: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;

export { gather, gather_nd, scatter_nd, tensor_scatter_nd_add, tensor_scatter_nd_update };
