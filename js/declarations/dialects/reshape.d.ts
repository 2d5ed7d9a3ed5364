/** @param {View} view */
export function flattened(view: View): View;
/**
 * The shape that views broadcast to.
 * @param {View[]} views
 */
export function broadcastShape(views: View[]): number[];
/**
 * @param {View} view
 * @param {number[]} shape One that it broadcasts to.
 */
export function broadcastTo(view: View, shape: number[]): View & {
    shape: number[];
    strides: number[] | null;
    offset: number;
};
/**
 * Copies views of one shape and dtype into one, along a new first axis.
 * @param {View[]} views
 */
export function stacked(views: View[]): View;
/**
 * A tensor of these numbers, rounded once to the dtype and array class of a view of floats.
 * @param {ArrayLike<number>} values
 * @param {number[]} shape
 * @param {View} like
 * @returns {Tensor<any>}
 */
export function rounded(values: ArrayLike<number>, shape: number[], { dtype, kind }: View): Tensor<any>;
/**
 * PyTorch's index_select, under any mode.
 * @param {unknown} x
 * @param {unknown} dim
 * @param {unknown} index
 * @param {import("../core/types.js").ModeOptions} mode
 * @returns {Tensor<any>}
 */
export function indexSelect(x: unknown, dim: unknown, index: unknown, mode: import("../core/types.js").ModeOptions): Tensor<any>;
export function atLeast1d(view: View): View;
export function gridOf(shape: number[]): View[];
import { View } from "../generated/core.js";
import { Tensor } from "../generated/core.js";
