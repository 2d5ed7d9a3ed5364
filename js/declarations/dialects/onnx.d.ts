export function Gather<T extends TensorLike>(data: T, indices: TensorLike, attributes?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function GatherElements<T extends TensorLike>(data: T, indices: TensorLike, attributes?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function GatherND<T extends TensorLike>(data: T, indices: TensorLike, attributes?: {
    batch_dims?: number | null;
} | null): Tensor<DataOf<T>>;
export function Compress<T extends TensorLike>(input: T, condition: TensorLike, attributes?: {
    axis?: number | null;
} | null): Tensor<DataOf<T>>;
export function NegativeLogLikelihoodLoss<T extends TensorLike>(input: T, target: TensorLike, attributes?: import("./loss.js").LossOptions | null): Tensor<DataOf<T>>;
export function GatherBlockQuantized<T extends TensorLike>(data: import("../core/types.js").TableLike, indices: TensorLike, scales: T, attributes?: import("./quantized.js").QuantizedAttributes | null): Tensor<DataOf<T>>;
import type { TensorLike } from "../core/types.js";
import type { DataOf } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
