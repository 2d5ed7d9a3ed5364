/**
 * Reads a file's header, for a table whose rows are then read as they are asked for.
 * @param {TableSource} source A URL, a path, a Blob or bytes, holding safetensors, GGUF or .npy.
 * @param {OpenOptions | null} [options]
 * @returns {Promise<FileTable>}
 */
export function openTable(source: TableSource, options?: OpenOptions | null): Promise<FileTable>;
export type FileTable = import("./table.js").FileTable;
export type LoadOptions = import("./table.js").LoadOptions;
export type ProgressListener = import("./table.js").ProgressListener;
export type TableSource = import("./source.js").TableSource;
export type OpenOptions = {
    /**
     * The tensor. The default is the only 2-D one, or GGUF's
     * `token_embd.weight`.
     */
    name?: string | null | undefined;
    /**
     * The tensor of the file that holds the table's scales.
     */
    scales?: string | null | undefined;
    /**
     * The tensor that holds its zero points.
     */
    zeroPoints?: string | null | undefined;
    /**
     * The columns that share one, where several sizes would fit.
     */
    blockSize?: number | null | undefined;
    /**
     * Sent with each HTTP request.
     */
    headers?: Record<string, string> | null | undefined;
    /**
     * The most reads in flight. The default is 6.
     */
    concurrency?: number | null | undefined;
    /**
     * The size of the cache of rows. The default is 16 MiB.
     */
    cacheBytes?: number | null | undefined;
    /**
     * Stops the opening; each later call takes its own.
     */
    signal?: AbortSignal | null | undefined;
};
