/// <reference lib="esnext.disposable" />
import { K as KnownDtype, D as DataOf, b as DtypeOf, j as TorchAccumulate, k as TorchIncludeSelf, S as StorageOffsetOption, l as TorchPadding, m as TypedArray, n as TorchBagging, L as LossOptions, o as TorchDim } from './tensor.js';
import { TensorLike, Tensor, TableLike, Item } from './index.js';

/**
 * `torch.scatter`: one value for each index. `src` is a bare value, or may be larger than `index`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function scatter<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, src: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `scatter`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @returns {T}
 */
declare function scatter_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, src: TensorLike): T;
/**
 * `torch.scatter_add`: adds one value for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function scatter_add<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, src: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `scatter_add`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @returns {T}
 */
declare function scatter_add_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, src: TensorLike): T;
/**
 * `torch.scatter_reduce`: combines one value for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {keyof REDUCTIONS} reduce
 * @param {TorchIncludeSelf | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function scatter_reduce<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, src: TensorLike, reduce: "sum" | "prod" | "min" | "max" | "mean" | "amax" | "amin", options?: TorchIncludeSelf | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `scatter_reduce`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {keyof REDUCTIONS} reduce
 * @param {TorchIncludeSelf | null} [options]
 * @returns {T}
 */
declare function scatter_reduce_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, src: TensorLike, reduce: "sum" | "prod" | "min" | "max" | "mean" | "amax" | "amin", options?: TorchIncludeSelf | null): T;
/**
 * `torch.index_add`: adds one slice of `source` for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function index_add<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, source: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `index_add`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @returns {T}
 */
declare function index_add_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, source: TensorLike): T;
/**
 * `torch.index_copy`: writes one slice of `source` for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function index_copy<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, source: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `index_copy`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @returns {T}
 */
declare function index_copy_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike, source: TensorLike): T;
/**
 * `torch.index_put`: `x[indices] = values`, or with `accumulate` adds them.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly TensorLike[]} indices
 * @param {TensorLike} values
 * @param {TorchAccumulate | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function index_put<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: readonly TensorLike[], values: TensorLike, options?: TorchAccumulate | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `index_put`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly TensorLike[]} indices
 * @param {TensorLike} values
 * @param {TorchAccumulate | null} [options]
 * @returns {T}
 */
declare function index_put_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: readonly TensorLike[], values: TensorLike, options?: TorchAccumulate | null): T;
/**
 * `torch.masked_fill`: writes one value wherever `mask` is true.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} value
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function masked_fill<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, mask: TensorLike, value: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `masked_fill`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} value
 * @returns {T}
 */
declare function masked_fill_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, mask: TensorLike, value: TensorLike): T;
/**
 * `torch.masked_scatter`: writes the elements of `source`, in order, where `mask` is true.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} source
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function masked_scatter<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, mask: TensorLike, source: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `masked_scatter`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} source
 * @returns {T}
 */
declare function masked_scatter_<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, mask: TensorLike, source: TensorLike): T;

/**
 * `torch.take`: elements of the flattened `x`. A negative index counts from the end.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function take<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, index: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.take_along_dim`. Without `dim`, both are flattened and a negative index is refused.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {TorchDim | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function take_along_dim<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, options?: TorchDim | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.gather`: one element for each index. A negative index is refused.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function gather<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.index_select`. A negative index is refused, and a 0-d one keeps its axis.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function index_select<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.select`: one slice, without its axis. A negative index counts from the end.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function select<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, dim: number, index: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * Python's `x[…]`. Unlike in NumPy, integers are applied first, `uint8` is a mask, and a slice
 * cannot run backwards.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function index<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, items: readonly Item[]): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.masked_select`: the elements where `mask` is true, after both are broadcast.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function masked_select<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, mask: TensorLike): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.as_strided`. It views all of `x.data`, whatever part of it `x` views, and
 * `storage_offset` is by default that of `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly number[]} size
 * @param {readonly number[]} stride
 * @param {StorageOffsetOption | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function as_strided<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, size: readonly number[], stride: readonly number[], options?: StorageOffsetOption | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.nn.functional.nll_loss`, for `input` of shape [N, C, ...d] or [C]. `ignore_index` is
 * -100 by default.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} target
 * @param {LossOptions | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
declare function nll_loss<T extends TensorLike, N extends string = string>(input: T & KnownDtype<N>, target: TensorLike, options?: LossOptions | null): Tensor<DataOf<T>, DtypeOf<T>>;
/**
 * `torch.nn.functional.embedding`. The rows keep their dtype, or are float32 if they are decoded.
 * @param {TensorLike} input
 * @param {TableLike} weight
 * @param {TorchPadding | null} [options]
 * @returns {Tensor<TypedArray>}
 */
declare function embedding(input: TensorLike, weight: TableLike, options?: TorchPadding | null): Tensor<TypedArray>;
/**
 * `torch.nn.functional.embedding_bag`, in float32. 1-D `input` needs `offsets`.
 * @param {TensorLike} input
 * @param {TableLike} weight
 * @param {TorchBagging & TorchPadding | null} [options]
 * @returns {Tensor<Float32Array, "float32">}
 */
declare function embedding_bag(input: TensorLike, weight: TableLike, options?: (TorchBagging & TorchPadding) | null): Tensor<Float32Array, "float32">;

export { as_strided, embedding, embedding_bag, gather, index, index_add, index_add_, index_copy, index_copy_, index_put, index_put_, index_select, masked_fill, masked_fill_, masked_scatter, masked_scatter_, masked_select, nll_loss, scatter, scatter_, scatter_add, scatter_add_, scatter_reduce, scatter_reduce_, select, take, take_along_dim };
