/**
 * Checks the arguments of `embedding`, or of `embeddingBag` if `pools`, and judges the ids.
 * @param {number} rowCount
 * @param {unknown} ids
 * @param {BagOptions | EmbeddingOptions | null | undefined} options
 * @param {boolean} pools
 * @returns {Lookup}
 */
export function readLookup(rowCount: number, ids: unknown, options: BagOptions | EmbeddingOptions | null | undefined, pools: boolean): Lookup;
/**
 * The rows of `table` for `ids`, decoded to float32, with shape `ids.shape + [columns]`. `fromEnd`
 * is false by default.
 * @param {TableLike} table
 * @param {TensorLike} ids
 * @param {EmbeddingOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>>}
 */
export function embedding(table: TableLike, ids: TensorLike, options?: EmbeddingOptions | null): Tensor<Fresh<Float32Array>>;
/**
 * The sum, mean or maximum of each bag of rows, in float32, with shape `[bags, columns]`. Without
 * `offsets`, each row of 2-D `ids` is a bag, and 1-D `ids` are one bag. An empty bag gives zeros.
 * @param {TableLike} table
 * @param {TensorLike} ids
 * @param {BagOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>>}
 */
export function embeddingBag(table: TableLike, ids: TensorLike, options?: BagOptions | null): Tensor<Fresh<Float32Array>>;
/** @type {(table: TableLike, lookup: Lookup) => Tensor<Fresh<Float32Array>>} */
export const lookUp: (table: TableLike, lookup: Lookup) => Tensor<Fresh<Float32Array>>;
/**
 * What to read from a table. It shares only `out` with the caller.
 */
export type Lookup = {
    /**
     * The row for each id; -1 for one that is filled or ignored.
     */
    rows: Int32Array;
    /**
     * Of the result, without its columns.
     */
    shape: number[];
    /**
     * Of each bag in `rows`, then its length. Null for no bags.
     */
    starts: Float64Array | null;
    weights: Float32Array | null;
    /**
     * An ndg_reduction.
     */
    reduction: number;
    fill: number;
    out: Out | null;
};
import type { BagOptions } from "./types.js";
import type { EmbeddingOptions } from "./types.js";
import type { TableLike } from "./types.js";
import type { TensorLike } from "./types.js";
import { Tensor } from "./tensor.js";
import type { Fresh } from "./types.js";
import type { Out } from "./out.js";
