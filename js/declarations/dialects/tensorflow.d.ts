export function gather<T extends TensorLike>(params: T, indices: TensorLike, options?: {
    axis?: number | null;
    batch_dims?: number | null;
} | null): Tensor<DataOf<T>>;
export function gather_nd<T extends TensorLike>(params: T, indices: TensorLike, options?: {
    batch_dims?: number | null;
} | null): Tensor<DataOf<T>>;
import type { TensorLike } from "../core/types.js";
import type { DataOf } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
