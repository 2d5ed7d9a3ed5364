/**
 * @param {View} input Of shape [N, C, ...d], or [C].
 * @param {View} given The targets, of that shape without C.
 * @param {LossOptions} options
 * @returns {Tensor<any>}
 */
export function negativeLogLikelihood(input: View, given: View, { weight, ignore_index, reduction }: LossOptions): Tensor<any>;
/**
 * @import { Tensor } from "../core/tensor.js"
 * @import { TensorLike } from "../core/types.js"
 * @import { View } from "../core/view.js"
 *
 * @typedef {object} LossOptions
 * @property {TensorLike | null} [weight] One for each class.
 * @property {number | bigint | null} [ignore_index] A target that adds nothing, in range or not.
 * @property {"none" | "sum" | "mean" | null} [reduction] "mean" divides by the weights applied.
 */
export const LOSS_OPTIONS: string[];
export namespace LOSS_TERMS {
    let x: string;
    let indices: string;
}
export type LossOptions = {
    /**
     * One for each class.
     */
    weight?: TensorLike | null | undefined;
    /**
     * A target that adds nothing, in range or not.
     */
    ignore_index?: number | bigint | null | undefined;
    /**
     * "mean" divides by the weights applied.
     */
    reduction?: "sum" | "mean" | "none" | null | undefined;
};
import type { View } from "../core/view.js";
import type { Tensor } from "../core/tensor.js";
import type { TensorLike } from "../core/types.js";
