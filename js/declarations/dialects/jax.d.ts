export function take<T extends TensorLike>(a: T, indices: TensorLike, options?: {
    axis?: number | null;
    mode?: ("wrap" | "clip" | "fill") | null;
    fill_value?: FillValue | null;
} | null): Tensor<DataOf<T>>;
export function take_along_axis<T extends TensorLike>(arr: T, indices: TensorLike, options?: {
    axis?: number | null;
    mode?: ("clip" | "fill" | "drop" | "promise_in_bounds") | null;
    fill_value?: FillValue | null;
} | null): Tensor<DataOf<T>>;
export namespace lax {
    function gather<T extends TensorLike>(operand: T, start_indices: TensorLike, dimension_numbers: GatherDimensionNumbers, slice_sizes: readonly number[], options?: {
        mode?: ("clip" | "fill" | "drop" | "promise_in_bounds") | null;
        fill_value?: FillValue | null;
    } | null): Tensor<DataOf<T>>;
}
export type FillValue = import("../core/types.js").ModeOptions["fillValue"];
export type GatherDimensionNumbers = {
    offset_dims: readonly number[];
    collapsed_slice_dims: readonly number[];
    start_index_map: readonly number[];
    operand_batching_dims?: readonly number[] | null | undefined;
    start_indices_batching_dims?: readonly number[] | null | undefined;
};
import type { TensorLike } from "../core/types.js";
import type { DataOf } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
