/**
 * A view's numbers, in row-major order, as a new array of floats.
 * @template {Float32ArrayConstructor | Float64ArrayConstructor} Class
 * @param {View} view
 * @param {Class} Class
 * @returns {InstanceType<Class>}
 */
export function floatsOf<Class extends Float32ArrayConstructor | Float64ArrayConstructor>(view: View, Class: Class): InstanceType<Class>;
/**
 * @param {View} ids
 * @param {import("./types.js").BagOptions} options
 */
export function readBags(ids: View, { offsets, reduce, weights }: import("./types.js").BagOptions): {
    shape: number[];
    starts: Float64Array<ArrayBuffer>;
    reduction: number;
    weights: null;
} | {
    shape: number[];
    starts: Float64Array<ArrayBuffer>;
    reduction: number;
    weights: Float32Array<ArrayBuffer>;
};
/** @import { View } from "./view.js" */
/** In the order of ndg_reduction. */
export const REDUCTIONS: string[];
import type { View } from "./view.js";
