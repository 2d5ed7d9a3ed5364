/**
 * @param {View} ids
 * @param {import("./types.js").BagOptions} options
 */
export function readBags(ids: View, { offsets, reduce, weights }: import("./types.js").BagOptions): {
    shape: number[];
    starts: import("./dtypes.js").Numbers;
    reduction: number;
    weights: null;
} | {
    shape: number[];
    starts: import("./dtypes.js").Numbers;
    reduction: number;
    weights: Float32Array<ArrayBuffer>;
};
/** @import { View } from "./view.js" */
/** In the order of ndg_reduction. */
export const REDUCTIONS: string[];
import type { View } from "./view.js";
