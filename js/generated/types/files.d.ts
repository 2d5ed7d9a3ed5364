/// <reference lib="esnext.disposable" />
import { v as TensorObject, F as FloatDtype, E as EmbeddingOptions, w as DtypeOption, C as Converted, x as Fresh, y as ConvertedDtype, z as Lists, H as DotOptions, O as AnyTable } from './tensor.js';
import { Dtype, Tensor, TableDtype, TensorLike, BagOptions } from './index.js';

type ElementType = {
    name: Dtype;
    /**
     * Its ndg_dtype.
     */
    code: number;
    bytes: number;
    /**
     * How many entries of its array an element takes.
     */
    parts: number;
    /**
     * An entry has 2 ** shift bytes.
     */
    shift: number;
    /**
     * The classes that can hold it; the first is used to allocate.
     */
    holders: string[];
};

/**
 * Stands for any typed array, whose methods differ only in type.
 */
type Numbers = Float64Array;
/**
 * A class of array.
 */
type ArrayType = {
    id: number;
    name: string;
    /**
     * This realm's.
     */
    Class: Float64ArrayConstructor;
    /**
     * What it holds unless told otherwise.
     */
    dtype: ElementType;
};

/** @extends {Tensor<any>} */
declare class Resident extends Tensor<any, any> {
    static "__#private@#DATA": {
        enumerable: boolean;
        /** @this {Resident} */
        get(this: Resident): Numbers;
    };
    /**
     * @param {object} value
     * @returns {value is Resident}
     */
    static is: (value: object) => value is Resident;
    /** @type {(tensor: Resident) => Block | null} Null once it is disposed. */
    static blockOf: (tensor: Resident) => Block | null;
    /** @type {(tensor: Resident) => Numbers | null} The same. */
    static dataOf: (tensor: Resident) => Numbers | null;
    /** @type {(owner: Resident, dependant: Tensor<any>) => void} Has them disposed together. */
    static adopt: (owner: Resident, dependant: Tensor<any>) => void;
    /**
     * @param {Block} block
     * @param {ArrayType} arrayType
     * @param {number[]} shape
     * @param {Tensor["dtype"]} dtype
     */
    constructor(block: Block, { Class, name }: ArrayType, shape: number[], dtype: Tensor["dtype"]);
    /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
    get [Symbol.toStringTag](): string;
    #private;
}
/**
 * Memory that has been set aside in an arena.
 */
type Block = {
    arena: {
        buffer: ArrayBuffer;
    };
    address: number;
    bytes: number;
    release: () => void;
};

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

declare const FACTOR_NAMES: readonly ["scales", "zeroPoints", "biases"];
type FactorName = (typeof FACTOR_NAMES)[number];
type Factor = {
    name: FactorName;
    /**
     * In the shape that the user gave.
     */
    given: View;
    /**
     * With the table's axes, but an entry for each block on the last.
     */
    matrix: View;
    /**
     * How many columns share an entry.
     */
    blockSize: number;
    /**
     * Whether one entry serves all the rows.
     */
    isSingle: boolean;
};
type Encoding = {
    format: Format;
    /**
     * In values. That of a packed table's view counts bytes.
     */
    shape: number[];
    factors: Factor[];
    /**
     * As given.
     */
    blockSize: number | null;
};

/** A checked view of storage. Its elements never change once read, so it can stand for the tensor. */
declare class View {
    /**
     * @param {any} data
     * @param {ArrayType} arrayType
     * @param {ElementType} dtype
     * @param {number[]} shape
     * @param {string} label Its name in messages.
     */
    constructor(data: any, arrayType: ArrayType, dtype: ElementType, shape: number[], label: string);
    /** @type {number[] | null} Null for row-major. */
    strides: number[] | null;
    offset: number;
    /** @type {Resident | null} */
    owner: Resident | null;
    /**
     * What it is to the call. Indices that were given as float64 are "numbers", and those that a
     * strided view generates are "positions". A write changes its "target".
     * @type {"data" | "indices" | "numbers" | "positions" | "mask" | "target"}
     */
    role: "data" | "indices" | "numbers" | "positions" | "mask" | "target";
    /** Whether `data` was copied from a JavaScript Array, so that a write to it would be lost. */
    isCopy: boolean;
    /** Whether only the class of `data` says what its dtype is. */
    isBare: boolean;
    /** @type {Encoding | null} For a table: what its elements, which are only codes, stand for. */
    encoding: Encoding | null;
    /** @type {number[] | null} The shape that the user gave, if this is its flattening. */
    givenShape: number[] | null;
    /** @type {Float64Array | null} Where each list starts, if the user gave lists of different lengths. */
    listStarts: Float64Array | null;
    /** @type {Numbers} A plain array for strings. */
    data: Numbers;
    arrayType: ArrayType;
    dtype: ElementType;
    shape: number[];
    label: string;
    /** @type {number} The length of `data` when it was checked. */
    length: number;
    /**
     * Another view of the same storage, which the caller keeps within this one.
     * @param {number[]} shape
     * @param {number[] | null} strides
     * @param {number} [offset]
     */
    restrided(shape: number[], strides: number[] | null, offset?: number): View;
    /** A table's stored codes, as a tensor of their own. Any other view is itself. */
    codes(): View;
    /** The view with one element left on each axis that it is broadcast along. */
    distinct(): View;
    /**
     * Moves the view to other storage, which holds its distinct elements in row-major order.
     * @param {any} data
     */
    moveTo(data: any): void;
    /**
     * Coordinates in this view, as those in the shape that the user gave.
     * @param {number[]} coordinates
     */
    asGiven(coordinates: number[]): number[];
    /** Refuses a view whose storage has gone since it was read, as a later getter can arrange. */
    checkAlive(): void;
}

type Factors = {
    matrix: View | null;
    blockSize: number;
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

type TableSource$1 = string | URL | Blob | ArrayBufferLike | ArrayBufferView;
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
     * Further tries after a fault that may pass. The default is 3.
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
     * Ends early where the file does. A chunk is valid until the next is asked for.
     */
    read: (start: number, end: number, signal?: AbortSignal) => AsyncIterable<Uint8Array>;
};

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
     * Of an element, where the file gives only that for a dtype.
     */
    unnamedBytes?: number | undefined;
    /**
     * To which it is padded.
     */
    alignment?: number | undefined;
    bigEndian?: boolean | undefined;
    columnMajor?: boolean | undefined;
};

declare class Matrix {
    /**
     * @param {Source} source
     * @param {Entry} entry
     * @param {number} rows To divide its elements among.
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
    blank(rows: number): {
        data: Float64Array<ArrayBuffer>;
        shape: number[];
        dtype: TableDtype;
    };
    /** What the core needs to know of the table to read a call's other arguments. */
    outline(): {
        rows: number;
        columns: number;
        /**
         * Its codes. Those of a packed format are bytes.
         */
        values: View;
        /**
         * Its number.
         */
        format: number;
        dtype: TableDtype;
        /**
         * Whether the codes differ from the values.
         */
        isEncoded: boolean;
        zeroPoints: Factors;
        scales: Factors;
        biases: Factors;
        /**
         * As given.
         */
        blockSize: number | null;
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
     * @template {FloatDtype | null | undefined} [D=undefined]
     * @param {TensorLike} ids
     * @param {(EmbeddingOptions & DtypeOption<D> & SignalOption) | null} [options]
     * @returns {Promise<Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>>}
     */
    embedding<D extends FloatDtype | null | undefined = undefined>(ids: TensorLike, options?: (EmbeddingOptions & DtypeOption<D> & SignalOption) | null): Promise<Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>>;
    /**
     * The core's `embeddingBag`, reading only the rows asked for.
     * @template {FloatDtype | null | undefined} [D=undefined]
     * @param {TensorLike | Lists} ids
     * @param {(BagOptions & DtypeOption<D> & SignalOption) | null} [options]
     * @returns {Promise<Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>>}
     */
    embeddingBag<D extends FloatDtype | null | undefined = undefined>(ids: TensorLike | Lists, options?: (BagOptions & DtypeOption<D> & SignalOption) | null): Promise<Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>>;
    /**
     * The core's `embeddingDot`. With `ids` it reads only those rows; without, it streams the file, and
     * holds a few megabytes of it at a time.
     * @param {TensorLike} query
     * @param {(DotOptions & SignalOption) | null} [options]
     * @returns {Promise<Tensor<Fresh<Float32Array>, "float32">>}
     */
    embeddingDot(query: TensorLike, options?: (DotOptions & SignalOption) | null): Promise<Tensor<Fresh<Float32Array>, "float32">>;
    /**
     * Streams the whole table and its scales into the module's memory, as they are stored. The result
     * outlives `close`; only its `dispose` frees it.
     * @param {LoadOptions | null} [options]
     * @returns {Promise<AnyTable>}
     */
    load(options?: LoadOptions$1 | null): Promise<AnyTable>;
    /** Stops the calls under way and empties the cache. Twice is harmless. */
    close(): void;
    /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
    get [Symbol.toStringTag](): string;
    /** Calls `close` at the end of a block that declares the table with `using`. */
    [Symbol.dispose](): void;
    #private;
}
type SignalOption = {
    /**
     * Stops the call, which then rejects with its reason.
     */
    signal?: AbortSignal | null | undefined;
};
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
 * @param {(ReadOptions & Pick<TableOptions, "name" | "asStored">) | null} [options] `name` may be left out where
 *   there is one tensor.
 * @returns {Promise<import("../core/arguments/tensor.js").Tensor>}
 */
declare function readTensor(source: TableSource, options?: (ReadOptions & Pick<TableOptions, "name" | "asStored">) | null): Promise<Tensor>;
type FileTable = FileTable$1;
type LoadOptions = LoadOptions$1;
type ProgressListener = ProgressListener$1;
type TableSource = TableSource$1;
type ReadOptions = SourceOptions & SignalOption;
/**
 * Its signal stops only the opening.
 */
type OpenOptions = TableOptions & ReadOptions;
type TableOptions = {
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

export { listTensors, openTable, readTensor };
export type { FileTable, LoadOptions, OpenOptions, ProgressListener, ReadOptions, TableOptions, TableSource, TensorInfo };
