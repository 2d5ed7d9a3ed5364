/// <reference lib="esnext.disposable" />
import { K as KnownDtype, D as DataOf, b as DtypeOf, S as StorageOffsetOption } from './tensor.js';
import { TensorLike, Tensor } from './index.js';

declare namespace tcp {
    /**
     * Takes one element for each index. Neither `dim` nor an index may be negative.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} x
     * @param {TensorLike} indices
     * @param {number} dim
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function gather<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, dim: number): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * Takes the slice at each tuple on the last axis of `indices`. A negative index is refused.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} x
     * @param {TensorLike} indices
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function gather_nd<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
}
declare namespace torchMlir {
    /**
     * Indexes the leading axes with integer tensors. A negative index counts from the end.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} x
     * @param {readonly TensorLike[]} indices
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function index_hacked_twin<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: readonly TensorLike[]): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * PyTorch's `index_select`, where an index that is too large wraps, as an unmerged proposal to
     * torch-mlir has it. A negative index is refused.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} x
     * @param {number} dim
     * @param {TensorLike} index
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function index_select<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
    /**
     * A strided view of the flattened `x`, where a position that is too large wraps, as an unmerged
     * proposal to torch-mlir has it. A negative position is refused.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} x
     * @param {readonly number[]} size
     * @param {readonly number[]} stride
     * @param {StorageOffsetOption | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    function as_strided<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, size: readonly number[], stride: readonly number[], options?: StorageOffsetOption | null): Tensor<DataOf<T>, DtypeOf<T>>;
}

export { tcp, torchMlir };
