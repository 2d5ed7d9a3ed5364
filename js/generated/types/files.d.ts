/// <reference lib="esnext.disposable" />
import { u as TensorObject$1, v as RealDtype$1, E as EmbeddingOptions$1, w as DtypeOption$1, C as Converted, F as Fresh, x as ConvertedDtype, y as Lists$1, G as DotOptions$1, H as NearestOptions$1, O as Nearest$1, P as AnyTable$1 } from './tensor.js';
import { TableDtype, TensorLike as TensorLike$1, Tensor, BagOptions as BagOptions$1, TableLike as TableLike$1 } from './index.js';

type Format = {
    name: TableDtype;
    /**
     * Its number in the module.
     */
    code: number;
    blockLength: number;
    blockBytes: number;
    /**
     * Whether a table may give it scales and zero points.
     */
    scaled: boolean;
};

declare class Limiter {
    /** @param {number} limit */
    constructor(limit: number);
    /**
     * Runs a task for each item. The first failure stops the rest, and is thrown once they have all
     * ended, so that none is left to write into memory that the caller then frees.
     * @template T
     * @param {Iterable<T>} items
     * @param {AbortSignal} signal
     * @param {(item: T, stop: AbortSignal) => Promise<void>} task
     */
    each<T>(items: Iterable<T>, signal: AbortSignal, task: (item: T, stop: AbortSignal) => Promise<void>): Promise<void>;
    #private;
}

type SourceOptions = {
    /**
     * Sent with each HTTP request.
     */
    headers?: Record<string, string> | null | undefined;
    /**
     * Used in place
     * of the global one.
     */
    fetch?: ((url: string, init: RequestInit) => Promise<Response>) | null | undefined;
    /**
     * Further tries after a transient error. The default is 3.
     */
    retries?: number | null | undefined;
    /**
     * The longest silence of a server. The default is 30,000.
     */
    timeoutMs?: number | null | undefined;
    /**
     * The most reads in flight. The default is 6.
     */
    concurrency?: number | null | undefined;
};
type SignalOption = {
    /**
     * Stops the call, which then rejects with its reason.
     */
    signal?: AbortSignal | null | undefined;
};
type ReadOptions$1 = SourceOptions & SignalOption;
/**
 * Its signal stops only the opening.
 */
type OpenOptions$1 = TableOptions$1 & ReadOptions$1;
type TableOptions$1 = {
    /**
     * The tensor. The default is the only 2-D one, or GGUF's
     * `token_embd.weight`.
     */
    name?: string | null | undefined;
    /**
     * The tensor that holds the table's scales, or one scale
     * for all of it. The default is what the file has beside the table, if its meaning is certain.
     */
    scales?: string | number | null | undefined;
    /**
     * The same for its zero points.
     */
    zeroPoints?: string | number | null | undefined;
    /**
     * The same for its biases.
     */
    biases?: string | number | null | undefined;
    /**
     * Gives the stored numbers, whatever is beside them.
     */
    asStored?: boolean | null | undefined;
    /**
     * The columns that share one, where several sizes would fit.
     */
    blockSize?: number | null | undefined;
    /**
     * How to read the bytes of a row,
     * whatever the file calls them.
     */
    dtype?: TableDtype | null | undefined;
    /**
     * `[rows, columns]`, for raw rows with no header.
     */
    shape?: readonly number[] | null | undefined;
    /**
     * Where raw rows start. The default is 0.
     */
    byteOffset?: number | null | undefined;
    /**
     * The size of the cache of rows. The default is 16 MiB.
     */
    cacheBytes?: number | null | undefined;
};

type TableSource$1 = string | URL | Blob | ArrayBufferLike | ArrayBufferView;
type Source = {
    /**
     * For messages.
     */
    name: string;
    /**
     * Infinity until the first read.
     */
    size: number;
    /**
     * How many unwanted bytes are cheaper to read than another request is.
     */
    gap: number;
    limiter: Limiter;
    /**
     * A file in the same folder, at the same
     * origin; null where there is no folder, as for a Blob or bytes.
     */
    sibling: (fileName: string) => Source | null;
    /**
     *  Ends early where the file does. A chunk is valid until the next is asked for.
     */
    read: (start: number, end: number, signal?: AbortSignal) => AsyncIterable<Uint8Array>;
};

type AnyTable = AnyTable$1;
type BagOptions = BagOptions$1;
type DotOptions = DotOptions$1;
type EmbeddingOptions = EmbeddingOptions$1;
type RealDtype = RealDtype$1;
type Lists = Lists$1;
type Nearest = Nearest$1;
type NearestOptions = NearestOptions$1;
type TableLike = TableLike$1;
type TensorLike = TensorLike$1;
type TensorObject = TensorObject$1;
type DtypeOption<D extends RealDtype | null | undefined> = DtypeOption$1<D>;
/**
 * The result of a lookup, for the dtype that was asked for.
 */
type Rows<D extends RealDtype | null | undefined> = Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>;
type Scores = Tensor<Fresh<Float32Array>, "float32">;

/**
 * One tensor of a file.
 */
type Entry = {
    name: string | null;
    /**
     * Ours, or else the file's own word.
     */
    dtype: string;
    shape: number[];
    /**
     * Its first byte in the file.
     */
    start: number;
    /**
     * Where the header gives one.
     */
    end?: number | undefined;
    /**
     * The bytes in an element, where the file names no dtype.
     */
    unnamedBytes?: number | undefined;
    /**
     * Its bytes are padded to a multiple of this.
     */
    alignment?: number | undefined;
    bigEndian?: boolean | undefined;
    columnMajor?: boolean | undefined;
    /**
     * If it is the table of a file from `saveTable`.
     */
    saved?: {
        blockSize: number | null;
    } | undefined;
};

declare class Matrix {
    /**
     * @param {Source} source
     * @param {Entry} entry
     * @param {number} rows How many rows its elements are divided into.
     */
    constructor(source: Source, entry: Entry, rows: number);
    rows: number;
    columns: number;
    shape: number[];
    format: Format;
    rowBytes: number;
    /**
     * A tensor of zeros for some of the rows.
     * @param {number} rows
     */
    zeros(rows: number): {
        data: Float64Array<ArrayBuffer>;
        shape: number[];
        dtype: TableDtype;
    };
    /**
     * Streams rows to the target, holding no more than a chunk for each request.
     * @param {Selection | null} selection Null for all, in order.
     * @param {Target} target
     * @param {AbortSignal} signal
     */
    read(selection: Selection | null, target: Target, signal: AbortSignal): Promise<void>;
    /**
     * Every row, as tensors of `size` rows or fewer. Each is valid until the next is asked for.
     * @param {number} size
     * @param {AbortSignal} signal
     */
    batches(size: number, signal: AbortSignal): AsyncGenerator<{
        data: Float64Array<ArrayBuffer>;
        shape: number[];
        dtype: TableDtype;
    }, void, unknown>;
    #private;
}
type Selection = {
    /**
     * Ascending and distinct.
     */
    rows: Int32Array;
    /**
     * The row of the target that each goes to.
     */
    slots: Int32Array;
};
type Target = {
    bytes: Uint8Array;
    onRead?: ((bytes: number) => void) | undefined;
};

type Role = "scales" | "zeroPoints" | "biases";

declare class FileTable$1 {
    /**
     * Made by `openTable`.
     * @param {string} sourceName
     * @param {Parts} parts
     * @param {number} cacheBytes
     */
    constructor(sourceName: string, parts: Parts, cacheBytes: number);
    /** The tensor that was opened; null where the file gives it no name. */
    name: string | null;
    /** @type {readonly [rows: number, columns: number]} */
    shape: readonly [rows: number, columns: number];
    /** How the file stores the values. */
    dtype: TableDtype;
    /**
     * The core's `embedding`, reading only the rows asked for.
     * @template {RealDtype | null | undefined} [D=undefined]
     * @param {TensorLike} ids
     * @param {(EmbeddingOptions & DtypeOption<D> & SignalOption) | null} [options]
     * @returns {Promise<Rows<D>>}
     */
    embedding<D extends RealDtype | null | undefined = undefined>(ids: TensorLike, options?: (EmbeddingOptions & DtypeOption<D> & SignalOption) | null): Promise<Rows<D>>;
    /**
     * The core's `embeddingBag`, reading only the rows asked for.
     * @template {RealDtype | null | undefined} [D=undefined]
     * @param {TensorLike | Lists} ids
     * @param {(BagOptions & DtypeOption<D> & SignalOption) | null} [options]
     * @returns {Promise<Rows<D>>}
     */
    embeddingBag<D extends RealDtype | null | undefined = undefined>(ids: TensorLike | Lists, options?: (BagOptions & DtypeOption<D> & SignalOption) | null): Promise<Rows<D>>;
    /**
     * The core's `embeddingDot`. With `ids` it reads only those rows; without, it streams the file, and
     * holds a few megabytes of it at a time.
     * @param {TensorLike} query
     * @param {(DotOptions & SignalOption) | null} [options]
     * @returns {Promise<Scores>}
     */
    embeddingDot(query: TensorLike, options?: (DotOptions & SignalOption) | null): Promise<Scores>;
    /**
     * The core's `nearest`. It holds a few megabytes of the file at a time. With `ids` it reads only
     * those rows, and otherwise all that are in use.
     * @param {TableLike} query
     * @param {number} k
     * @param {(NearestOptions & SignalOption) | null} [options]
     * @returns {Promise<Nearest>}
     */
    nearest(query: TableLike, k: number, options?: (NearestOptions & SignalOption) | null): Promise<Nearest>;
    /**
     * Streams the whole table and its scales into the module's memory, as they are stored. The result
     * outlives `close`; only its `dispose` frees it.
     * @param {LoadOptions | null} [options]
     * @returns {Promise<AnyTable>}
     */
    load(options?: LoadOptions$1 | null): Promise<AnyTable>;
    /** Stops the calls under way and empties the cache. A second call does nothing. */
    close(): void;
    /** Stops frameworks such as Vue from wrapping the table in a Proxy, which breaks private fields. */
    get [Symbol.toStringTag](): string;
    /** Calls `close` at the end of a block that declares the table with `using`. */
    [Symbol.dispose](): void;
    #private;
}
type ProgressOption = {
    /**
     * Is told how many bytes have been read so far.
     */
    onProgress?: ProgressListener$1 | null | undefined;
};
/**
 * In bytes.
 */
type ProgressListener$1 = (progress: {
    loaded: number;
    total: number;
}) => void;
type LoadOptions$1 = SignalOption & ProgressOption;
type Parts = {
    /**
     * Of the tensor; null where the file gives it none.
     */
    name: string | null;
    values: Matrix;
    /**
     * The scales, zero points and biases that have entries for each row.
     */
    byRow: [Role, Matrix][];
    /**
     * Those that have one entry, already read.
     */
    constant: [Role, TensorObject][];
    blockSize: number | null;
};

/**
 * Reads a file's header, for a table whose rows are then read as they are asked for.
 * @param {TableSource} source A URL, a path, a Blob or bytes, holding safetensors or an index of
 *   their shards, GGUF, .npy or raw rows.
 * @param {OpenOptions | null} [options]
 * @returns {Promise<FileTable>}
 */
declare function openTable(source: TableSource, options?: OpenOptions | null): Promise<FileTable>;
/**
 * Describes the tensors of a file, or of all the shards that it leads to. Reads only headers.
 * @param {TableSource} source
 * @param {ReadOptions | null} [options]
 * @returns {Promise<TensorInfo[]>}
 */
declare function listTensors(source: TableSource, options?: ReadOptions | null): Promise<TensorInfo[]>;
/**
 * Reads one whole tensor of any rank, row-major and in the dtype that the file has. A table comes
 * with the scales that are beside it, as `openTable` finds them.
 * @param {TableSource} source
 * @param {(ReadOptions & Pick<TableOptions, "name" | "asStored">) | null} [options] `name` may be
 *   left out where
 *   there is one tensor.
 * @returns {Promise<import("./facade.js").Tensor>}
 */
declare function readTensor(source: TableSource, options?: (ReadOptions & Pick<TableOptions, "name" | "asStored">) | null): Promise<Tensor>;
/**
 * Makes a safetensors file of a table, with its scales. `openTable` needs no options for it, and
 * gives back the same bits.
 * @param {import("./facade.js").TableLike} table
 * @returns {Blob}
 */
declare function saveTable(table: TableLike): Blob;
type FileTable = FileTable$1;
type LoadOptions = LoadOptions$1;
type ProgressListener = ProgressListener$1;
type TableSource = TableSource$1;
type ReadOptions = ReadOptions$1;
type OpenOptions = OpenOptions$1;
type TableOptions = TableOptions$1;
type TensorInfo = {
    /**
     * Null for the array of a .npy file.
     */
    name: string | null;
    /**
     * The file's own word, for one that the library cannot read.
     */
    dtype: string;
    shape: number[];
};

export { listTensors, openTable, readTensor, saveTable };
export type { FileTable, LoadOptions, OpenOptions, ProgressListener, ReadOptions, TableOptions, TableSource, TensorInfo };
