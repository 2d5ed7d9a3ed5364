export function gather<T extends TensorLike>(input: T, indices: TensorLike, options?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function gatherElements<T extends TensorLike>(input: T, indices: TensorLike, options?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function gatherND<T extends TensorLike>(input: T, indices: TensorLike): Tensor<DataOf<T>>;
import type { TensorLike } from "../core/types.js";
import type { DataOf } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
