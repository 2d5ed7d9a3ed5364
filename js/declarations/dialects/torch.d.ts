export function take<T extends TensorLike>(x: T, index: TensorLike): Tensor<DataOf<T>>;
export function take_along_dim<T extends TensorLike>(x: T, indices: TensorLike, options?: {
    dim?: number | null;
} | null): Tensor<DataOf<T>>;
export function gather<T extends TensorLike>(x: T, dim: number, index: TensorLike): Tensor<DataOf<T>>;
export function index_select<T extends TensorLike>(x: T, dim: number, index: TensorLike): Tensor<DataOf<T>>;
export function select<T extends TensorLike>(x: T, dim: number, index: TensorLike): Tensor<DataOf<T>>;
export function index<T extends TensorLike>(x: T, items: readonly Item[]): Tensor<DataOf<T>>;
export function masked_select<T extends TensorLike>(x: T, mask: TensorLike): Tensor<DataOf<T>>;
export function as_strided<T extends TensorLike>(x: T, size: readonly number[], stride: readonly number[], options?: {
    storage_offset?: number | null;
} | null): Tensor<DataOf<T>>;
export function nll_loss<T extends TensorLike>(input: T, target: TensorLike, options?: import("./loss.js").LossOptions | null): Tensor<DataOf<T>>;
export function embedding(input: TensorLike, weight: TableLike, options?: {
    padding_idx?: number | null;
} | null): Tensor<import("../core/types.js").TypedArray>;
export function embedding_bag(input: TensorLike, weight: TableLike, options?: {
    offsets?: TensorLike | null;
    mode?: "sum" | "mean" | "max" | null;
    per_sample_weights?: TensorLike | null;
    include_last_offset?: boolean | null;
    padding_idx?: number | null;
} | null): Tensor<Float32Array>;
import type { TensorLike } from "../core/types.js";
import type { DataOf } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
import type { Item } from "../core/types.js";
import type { TableLike } from "../core/types.js";
