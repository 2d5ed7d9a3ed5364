/**
 * @import { Tensor } from "../core/tensor.js"
 * @import { BagOptions, EmbeddingOptions, Fresh, TensorLike, TensorObject } from "../core/types.js"
 * @import { Role } from "./choose.js"
 * @import { Matrix } from "./matrix.js"
 *
 * @typedef {{ signal?: AbortSignal | null }} SignalOption
 * @typedef {(progress: { loaded: number, total: number }) => void} ProgressListener In bytes.
 * @typedef {SignalOption & { onProgress?: ProgressListener | null }} LoadOptions
 *
 * @typedef {object} Parts
 * @property {Matrix} values
 * @property {[Role, Matrix][]} byRow The scales and zero points that have entries for each row.
 * @property {[Role, TensorObject][]} constant Those that have one entry, already read.
 * @property {number | null} blockSize
 */
/** @param {any} given */
export function readSignal(given: any): any;
export class FileTable {
    /**
     * Made by `openTable`.
     * @param {string} sourceName
     * @param {Parts} parts
     * @param {number} cacheBytes
     */
    constructor(sourceName: string, parts: Parts, cacheBytes: number);
    /** @type {readonly [rows: number, columns: number]} */
    shape: readonly [rows: number, columns: number];
    /** How the file stores the values. */
    dtype: import("../core/types.js").TableDtype;
    /**
     * The core's `embedding`, reading only the rows asked for.
     * @param {TensorLike} ids
     * @param {(EmbeddingOptions & SignalOption) | null} [options]
     * @returns {Promise<Tensor<Fresh<Float32Array>>>}
     */
    embedding(ids: TensorLike, options?: (EmbeddingOptions & SignalOption) | null): Promise<Tensor<Fresh<Float32Array>>>;
    /**
     * The core's `embeddingBag`, reading only the rows asked for.
     * @param {TensorLike} ids
     * @param {(BagOptions & SignalOption) | null} [options]
     * @returns {Promise<Tensor<Fresh<Float32Array>>>}
     */
    embeddingBag(ids: TensorLike, options?: (BagOptions & SignalOption) | null): Promise<Tensor<Fresh<Float32Array>>>;
    /**
     * Streams the whole table and its scales into the module's memory, as they are stored. The result
     * outlives `close`; only its `dispose` frees it.
     * @param {LoadOptions | null} [options]
     * @returns {Promise<Tensor>}
     */
    load(options?: LoadOptions | null): Promise<Tensor>;
    /** Stops the calls under way and empties the cache. Twice is harmless. */
    close(): void;
    [Symbol.dispose](): void;
    #private;
}
export type SignalOption = {
    signal?: AbortSignal | null;
};
/**
 * In bytes.
 */
export type ProgressListener = (progress: {
    loaded: number;
    total: number;
}) => void;
export type LoadOptions = SignalOption & {
    onProgress?: ProgressListener | null;
};
export type Parts = {
    values: Matrix;
    /**
     * The scales and zero points that have entries for each row.
     */
    byRow: [Role, Matrix][];
    /**
     * Those that have one entry, already read.
     */
    constant: [Role, TensorObject][];
    blockSize: number | null;
};
import type { TensorLike } from "../core/types.js";
import type { EmbeddingOptions } from "../core/types.js";
import type { Fresh } from "../core/types.js";
import type { Tensor } from "../core/tensor.js";
import type { BagOptions } from "../core/types.js";
import type { Matrix } from "./matrix.js";
import type { Role } from "./choose.js";
import type { TensorObject } from "../core/types.js";
