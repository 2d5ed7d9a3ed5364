/**
 * @param {TableLike} data
 * @param {TensorLike} indices
 * @param {TensorLike} scales
 * @param {QuantizedAttributes} attributes
 * @returns {Tensor<any>}
 */
export function gatherBlockQuantized(data: TableLike, indices: TensorLike, scales: TensorLike, attributes: QuantizedAttributes): Tensor<any>;
/**
 * @import { Tensor } from "../core/tensor.js"
 * @import { TableLike, TensorLike } from "../core/types.js"
 *
 * @typedef {object} QuantizedAttributes
 * @property {TableLike | null} [zero_points] Of the dtype of `data`, and packed as it is.
 * @property {number | null} [bits] For uint8 data: 4, the default, or 8.
 * @property {number | null} [block_size] A power of two from 16; 128 by default.
 * @property {number | null} [gather_axis] Must be the first.
 * @property {number | null} [quantize_axis] Must be the last; 1 by default.
 *
 * @typedef {object} Packed Integers of 4 or 8 bits.
 * @property {View} bytes
 * @property {View} layout Its shape, with no storage.
 * @property {string} dtype
 */
export const QUANTIZED_OPTIONS: string[];
export type QuantizedAttributes = {
    /**
     * Of the dtype of `data`, and packed as it is.
     */
    zero_points?: TableLike | null | undefined;
    /**
     * For uint8 data: 4, the default, or 8.
     */
    bits?: number | null | undefined;
    /**
     * A power of two from 16; 128 by default.
     */
    block_size?: number | null | undefined;
    /**
     * Must be the first.
     */
    gather_axis?: number | null | undefined;
    /**
     * Must be the last; 1 by default.
     */
    quantize_axis?: number | null | undefined;
};
/**
 * Integers of 4 or 8 bits.
 */
export type Packed = {
    bytes: View;
    /**
     * Its shape, with no storage.
     */
    layout: View;
    dtype: string;
};
import type { TableLike } from "../core/types.js";
import type { TensorLike } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
import { View } from "../generated/core.js";
