/**
 * @param {unknown} items
 * @param {(view: View) => boolean} [isMask]
 * @returns {ReadItem[]}
 */
export function readItems(items: unknown, isMask?: (view: View) => boolean): ReadItem[];
/**
 * The row-major positions of a mask's true entries.
 * @param {View} mask
 * @param {number} kept
 */
export function positionsOf(mask: View, kept: number): View & {
    mask: View;
};
/**
 * @param {View} x
 * @param {ReadItem[]} items
 * @param {Rule} rule
 * @param {Out | null} [out]
 * @param {boolean} [integersFirst] For PyTorch's order of axes.
 */
export function subscript(x: View, items: ReadItem[], rule: Rule, out?: Out | null, integersFirst?: boolean): Tensor<any>;
/**
 * NumPy's `x[…]`. An item is an integer, an index tensor, a `bool` mask, a slice such as `"1:-1"`,
 * `"..."`, or `null` for a new axis. `index(x, [0, 2])` is `x[0, 2]`; two rows are `[[0, 2]]`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {readonly Item[]} items
 * @param {GatherOptions | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function index<T extends TensorLike>(x: T, items: readonly Item[], options?: GatherOptions | null): Tensor<DataOf<T>>;
export function isBackwards(item: ReadItem): boolean;
/**
 * Indices, a mask, or an item's kind and three numbers.
 */
export type ReadItem = View | number[];
import { View } from "./view.js";
import type { Rule } from "./options.js";
import type { Out } from "./out.js";
import type { Tensor } from "./tensor.js";
import type { TensorLike } from "./types.js";
import type { Item } from "./types.js";
import type { GatherOptions } from "./types.js";
import type { DataOf } from "./types.js";
