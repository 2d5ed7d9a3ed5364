export class Matrix {
    /**
     * @param {Source} source
     * @param {import("./limiter.js").Limiter} limiter
     * @param {Entry} entry
     * @param {number} rows To divide its elements among.
     */
    constructor(source: Source, limiter: import("./limiter.js").Limiter, entry: Entry, rows: number);
    rows: number;
    columns: number;
    shape: number[];
    format: import("../core/formats.js").Format;
    rowBytes: number;
    /**
     * A tensor of zeros for some of the rows.
     * @param {number} rows
     */
    blank(rows: number): {
        data: Float64Array<ArrayBuffer>;
        shape: number[];
        dtype: import("../core/types.js").TableDtype;
    };
    /**
     * Streams rows to the start of the target, holding no more than a chunk for each request.
     * @param {number[] | null} rows Ascending and distinct; null for all.
     * @param {Target} target
     * @param {AbortSignal} signal
     */
    read(rows: number[] | null, target: Target, signal: AbortSignal): Promise<void>;
    #private;
}
/**
 * Runs of bytes of one length, in the order that the file has them.
 */
export type Pieces = {
    count: number;
    bytes: number;
    /**
     * Where one starts in the file.
     */
    from: (piece: number) => number;
    /**
     * Where it starts in the target.
     */
    to: (piece: number) => number;
};
export type Target = {
    /**
     * Asked for at each write, since wasm memory may have grown.
     */
    bytes: () => Uint8Array;
    onRead?: ((bytes: number) => void) | undefined;
};
import type { Source } from "./source.js";
import type { Entry } from "./header.js";
