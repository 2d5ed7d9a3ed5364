export function take<T extends TensorLike>(a: T, indices: TensorLike, options?: {
    axis?: number | null;
    mode?: ("raise" | "wrap" | "clip") | null;
} | null): Tensor<DataOf<T>>;
export function take_along_axis<T extends TensorLike>(arr: T, indices: TensorLike, options?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function choose<T extends TensorLike>(a: TensorLike, choices: readonly T[] | T, options?: {
    mode?: ("raise" | "wrap" | "clip") | null;
} | null): Tensor<DataOf<T>>;
export function compress<T extends TensorLike>(condition: TensorLike, a: T, options?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function extract<T extends TensorLike>(condition: TensorLike, arr: T): Tensor<DataOf<T>>;
import type { TensorLike } from "../core/types.js";
import type { DataOf } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
