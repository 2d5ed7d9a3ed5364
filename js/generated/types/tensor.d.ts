/// <reference lib="esnext.disposable" />
/**
 * The type of a tensor's elements.
 */
type Dtype = "bool" | "int8" | "uint8" | "int16" | "uint16" | "int32" | "uint32" | "int64" | "uint64" | "float16" | "bfloat16" | "float32" | "float64" | "complex64" | "complex128" | "string";
/**
 * A compressed format that only an embedding table can have. Its data is bytes.
 */
type StoredFormat = "float8e4m3fn" | "float8e5m2" | "int2" | "uint2" | "int4" | "uint4" | "q4_0" | "q4_1" | "q5_0" | "q5_1" | "q8_0" | "q2_k" | "q3_k" | "q4_k" | "q5_k" | "q6_k" | "iq4_nl" | "iq4_xs" | "iq3_s" | "q1_0" | "q2_0" | "bit";
/**
 * The ways in which an embedding table can store its values.
 */
type TableDtype = Exclude<Dtype, "complex64" | "complex128" | "string"> | StoredFormat;
type Scalar = number | bigint | boolean | string;
/**
 * Any typed array. It is described by its members, since not every `lib` has Float16Array.
 */
type TypedArray = ArrayBufferView & ArrayLike<number | bigint> & Iterable<number | bigint> & {
    readonly BYTES_PER_ELEMENT: number;
};
type Storage = TypedArray | readonly Scalar[];
type NestedArray = {
    readonly [i: number]: Scalar | TypedArray | NestedArray;
} & readonly unknown[];
type Nested = Scalar | NestedArray;
type ShapedData = {
    /**
     * The elements, in one flat array.
     */
    data: Storage;
    /**
     * The length of each axis, such as `[rows, columns]`.
     */
    shape: readonly number[];
    /**
     * The type of the elements. It is
     * needed only where the class of `data` does not tell, as for "bool" in a Uint8Array.
     */
    dtype?: Dtype | StoredFormat | (string & {}) | null | undefined;
    /**
     * How many elements apart neighbours lie on each
     * axis. By default, each row follows the one before it.
     */
    strides?: readonly number[] | null | undefined;
    /**
     * With `strides`, the place in `data` of the first element.
     */
    offset?: number | null | undefined;
};
/**
 * Our own form, that of the ndarray package, or that of ONNX Runtime and transformers.js.
 */
type TensorObject = ShapedData | {
    data: Storage;
    shape: readonly number[];
    stride: readonly number[];
    offset: number;
} | {
    data: Storage;
    dims: readonly number[];
    type?: string;
};
/**
 * A typed array, nested arrays, a single value, an object such as `{ data, shape }`, or a tensor of
 * ONNX Runtime, transformers.js or ndarray.
 */
type TensorLike = TypedArray | Nested | TensorObject;
/**
 * What the ndarray and npyjs packages call their element types, where their names are not ours.
 */
type ForeignDtype = "array" | "generic" | "buffer" | "uint8_clamped" | "bigint64" | "biguint64" | `${"b" | "i" | "u" | "f" | "c" | "U"}${number}`;
/**
 * Refuses a misspelt `dtype`, and lets a plain `string` through. The name `N` is inferred apart from
 * the tensor's own type, so that a caller's generic function can still pass its tensor on.
 */
type KnownDtype<N> = {
    dtype?: [Extract<Dtype | StoredFormat, N> | Extract<N, ForeignDtype>] extends [never] ? Dtype | StoredFormat | null : N | null;
};
/**
 * One of the things between the brackets of NumPy's `x[…]`: an integer, a tensor of indices, a mask
 * of booleans, a slice such as "1:-1", "..." for all the remaining axes, or null for a new axis.
 */
type Item = TensorLike | null;
/**
 * For integers of 2, 4 or 8 bits and floats of 8, whose values are `(q - zeroPoint) * scale + bias`.
 */
type Scaling = {
    /**
     * What the integers are multiplied by: one for the table, one
     * for each row, or with `blockSize` the shape `[rows, ceil(columns / blockSize)]`.
     */
    scales?: TensorLike | null | undefined;
    /**
     * What is first subtracted from them, shaped likewise.
     */
    zeroPoints?: TensorLike | null | undefined;
    /**
     * What is added at the end, shaped likewise.
     */
    biases?: TensorLike | null | undefined;
    /**
     * How many neighbouring columns share one scale.
     */
    blockSize?: number | null | undefined;
};
/**
 * An embedding table: a tensor of shape `[rows, columns]`, which may be quantised.
 */
type TableLike = TensorLike | (TensorObject & Scaling);
/**
 * Flat lists, of any lengths.
 */
type Lists = readonly (TypedArray | readonly Scalar[])[];

/**
 * What an index outside its axis does. "raise" throws an IndexError, "wrap" goes round, "clip" moves
 * to the nearest end, "fill" gives `fillValue`, and "reflect" bounces off the ends. "fast" is for
 * indices that are known to be good: a bad one gives an unspecified element.
 */
type Mode = "raise" | "wrap" | "clip" | "fill" | "reflect" | "fast";
type RealDtype = Exclude<Dtype, "complex64" | "complex128" | "string">;
type OutOption = {
    /**
     * An array or tensor to write the
     * result into, in place of a new one. The tensor that is returned shares its memory.
     */
    out?: string[] | TypedArray | TensorObject | null | undefined;
};
type DtypeOption<D extends RealDtype | null | undefined = RealDtype | null> = {
    /**
     * Converts the values while they are read, as to "float32". For an integer
     * dtype, a value that is not whole or does not fit is a RangeError.
     */
    dtype?: D | undefined;
};
type FromEndOption = {
    /**
     * Whether a negative index counts from the end, so that -1 is
     * the last element. If false, it is outside the axis, and `mode` decides what it does.
     */
    fromEnd?: boolean | null | undefined;
};
type ModeOption = {
    /**
     * What an index outside its axis does. "raise", the default, throws
     * an IndexError; "wrap" goes round; "clip" moves to the nearest end; "fill" gives `fillValue`;
     * "reflect" bounces off the ends; and "fast" gives an unspecified element.
     */
    mode?: Mode | null | undefined;
};
type FillOption = {
    /**
     * What an index outside its axis
     * gives under the mode "fill". The default is NaN for floats, and otherwise 0, false or "".
     */
    fillValue?: Scalar | readonly [number, number] | null | undefined;
};
type ModeOptions = ModeOption & FromEndOption & FillOption;
/**
 * The options that the reading functions share.
 */
type GatherOptions = ModeOptions & OutOption;
type AxisOrFlat = {
    /**
     * The axis to pick along: 0 for rows, 1 for columns, -1 for the
     * last. Without it, the data is treated as one flat list.
     */
    axis?: number | null | undefined;
};
type AxisOrFirst = {
    /**
     * The axis to pick along. The default is 0, the first.
     */
    axis?: number | null | undefined;
};
type AxisOrLast = {
    /**
     * The axis to work along. The default is -1, the last.
     */
    axis?: number | null | undefined;
};
type BatchOption = {
    /**
     * How many leading axes the data and the indices share. With
     * 1, `indices[b]` picks only from `x[b]`. The default is 0.
     */
    batchDims?: number | null | undefined;
};
type Striding = {
    /**
     * The shape of the result.
     */
    shape: readonly number[];
    /**
     * For each axis of the result, how many elements of the
     * flattened `x` one step moves on. A stride may be zero or negative.
     */
    strides: readonly number[];
    /**
     * The position of the first element. The default is 0.
     */
    offset?: number | null | undefined;
};
/**
 * Describes a window, as the attributes of StableHLO's gather do.
 */
type Slicing = {
    /**
     * Where the window's axes go in the result.
     */
    offsetDims: readonly number[];
    /**
     * Axes on which the window has size 1, and which
     * are left out of the result.
     */
    collapsedSliceDims: readonly number[];
    /**
     * The axis of `x` for each coordinate of a start.
     */
    startIndexMap: readonly number[];
    /**
     * The window's size on each axis of `x`.
     */
    sliceSizes: readonly number[];
    /**
     * Axes of `x` that `starts` also has, so
     * that each batch has its own starts.
     */
    operandBatchingDims?: readonly number[] | null | undefined;
    /**
     * The axes of `starts` that match
     * `operandBatchingDims`.
     */
    startIndicesBatchingDims?: readonly number[] | null | undefined;
    /**
     * The axis of `starts` that holds the coordinates of each
     * start. The default is the last.
     */
    indexVectorDim?: number | null | undefined;
};
/**
 * Describes a window, as the attributes of StableHLO's gather do.
 */
type WindowModeOption = {
    /**
     * What a window that is partly outside
     * does. "raise", the default, throws an IndexError; "clip" and "fast" move it inside; and "fill"
     * fills all of it.
     */
    mode?: "fill" | "raise" | "clip" | "fast" | null | undefined;
};
type WriteModeOption = {
    /**
     * What an index outside its axis does. "raise", the default,
     * throws an IndexError and changes nothing; "drop" or "fill" skips that value; the rest are as
     * for reading.
     */
    mode?: Mode | "drop" | null | undefined;
};
type Writing<C> = {
    /**
     * Combines each value with the
     * element that is there. Without it a value replaces the element, and the last duplicate wins.
     */
    reduce?: "sum" | "prod" | "min" | "max" | "mean" | null | undefined;
    /**
     * Whether `reduce` counts the element's old value. The
     * default is true.
     */
    includeSelf?: boolean | null | undefined;
    /**
     * If true, `x` is left alone, and the result is a new tensor.
     */
    copy?: C | undefined;
};
/**
 * The options that the writing functions share. `C` is the type of `copy`.
 */
type WriteOptions<C extends boolean | null | undefined = boolean | null | undefined> = Writing<C> & WriteModeOption & FromEndOption;
type EachOptions<T> = {
    /**
     * What an index
     * outside the axis gives under the mode "fill": one value for all the members, or an object with
     * one for each. That of an Array is null by default.
     */
    fillValue?: Scalar | { readonly [Key in keyof T]?: unknown; } | null | undefined;
    /**
     * The
     * arrays to write the results into, under the same keys. It may be `arrays` itself.
     */
    out?: { readonly [Key_1 in keyof T]: TypedArray | TensorObject | unknown[]; } | null | undefined;
};
type TakeEachOptions<T> = AxisOrFirst & ModeOption & FromEndOption & EachOptions<T>;
type NormalizeOption = {
    /**
     * Scales each row or bag to length 1; a dot product is then
     * the cosine. A zero vector gives zeros.
     */
    normalize?: boolean | null | undefined;
};
type EmbeddingOptions = GatherOptions & NormalizeOption;
type IdsOption = {
    /**
     * The rows to score. The default is all of them.
     */
    ids?: TensorLike | null | undefined;
};
type DotOptions = IdsOption & NormalizeOption & ModeOptions & OutOption;
type Bagging = {
    /**
     * Where each bag starts in one flat list of ids, from 0.
     */
    offsets?: TensorLike | null | undefined;
    /**
     * How the rows of a bag are combined. The default
     * is "mean".
     */
    reduce?: "sum" | "max" | "mean" | null | undefined;
    /**
     * One for each id, which scales its row. A mean
     * still divides by the count, so give an attention mask as `mask`.
     */
    weights?: TensorLike | Lists | null | undefined;
    /**
     * One for each id. Where it is zero, the id is not
     * checked, read or counted.
     */
    mask?: TensorLike | Lists | null | undefined;
    /**
     * An id that is skipped and not counted, such as
     * that of a padding token.
     */
    ignoreIndex?: number | bigint | null | undefined;
    /**
     * What an id outside the table does. "raise", the
     * default, throws an IndexError; "wrap", "clip", "reflect" and "fast" are as for `take`.
     */
    mode?: "raise" | "wrap" | "clip" | "reflect" | "fast" | null | undefined;
};
/**
 * The options of `embeddingBag`.
 */
type BagOptions = Bagging & Omit<EmbeddingOptions, "mode">;
type LargestOption = {
    /**
     * False for the smallest elements. The default is true.
     */
    largest?: boolean | null | undefined;
};
type DescendingOption = {
    /**
     * True for the greatest first. The default is false.
     */
    descending?: boolean | null | undefined;
};
type DirectionsOption = {
    /**
     * True for the greatest first: one
     * value for all the keys, or one for each. The default is false.
     */
    descending?: boolean | readonly boolean[] | null | undefined;
};
type NansOption = {
    /**
     * "last" puts NaN after every number, in either direction. By
     * default NaN is the greatest value.
     */
    nans?: "last" | null | undefined;
};
type UniqueOptions = {
    /**
     * The axis whose whole slices are compared: 0 for rows. Without it,
     * single elements are.
     */
    axis?: number | null | undefined;
    /**
     * False to list the values as they first occur. The default is
     * true.
     */
    sorted?: boolean | null | undefined;
};
type SideOption = {
    /**
     * Whether a value goes before its equals, which is the
     * default, or after them.
     */
    side?: "left" | "right" | null | undefined;
};
type UnravelModeOption = {
    /**
     * What a position outside the shape does. "raise",
     * the default, throws an IndexError; "wrap", "clip", "reflect" and "fast" are as for `take`.
     */
    mode?: "raise" | "wrap" | "clip" | "reflect" | "fast" | null | undefined;
};
type QuantizedDtype = "float16" | "bfloat16" | "int8" | "q8_0" | "q4_0" | "bit";
type TableOutOption = {
    /**
     * A table of the result's shape and
     * format to write into, in place of a new one.
     */
    out?: TypedArray | (TensorObject & Scaling) | null | undefined;
};
type NearestOptions = {
    /**
     * What is close: the greatest "cosine",
     * which is the default, or "dot" product; the least "l2", the straight-line distance; or for a
     * "bit" table the least "hamming", the number of bits that differ.
     */
    metric?: "cosine" | "dot" | "l2" | "hamming" | null | undefined;
    /**
     * A flag for each row in use. Only those that are true are searched.
     */
    mask?: TensorLike | null | undefined;
    /**
     * The rows to search: one list, or one for each query.
     */
    ids?: TensorLike | null | undefined;
    /**
     * How many of the table's first rows are in use. The default is all.
     */
    rows?: number | null | undefined;
};
type ScalesOption<S> = {
    /**
     * If true, each row of an "int8" table has a float32 scale.
     */
    scales?: S | undefined;
};

/**
 * What one index does for one element of a result.
 */
type Lookup = {
    /**
     * Its place in `inputs`.
     */
    input: number;
    /**
     * Its coordinates there.
     */
    entry: number[];
    /**
     * As given; for a mask, the row-major position of the true entry.
     */
    index: number | bigint;
    /**
     * The axis of the data that it addresses, or several that are flattened.
     */
    axes: number[];
    /**
     * Their length together.
     */
    size: number;
    /**
     * The position that it reads there; null if the element is filled.
     */
    lands: number | null;
};
/**
 * What `explain` returns. Lists that have an item for each element of the result are in
 * row-major order.
 */
type Explanation = {
    /**
     * The shape of the result.
     */
    shape: number[];
    /**
     * For each element, the coordinates in the data that it
     * reads, or null if it is filled.
     */
    sources: (number[] | null)[];
    /**
     * For each element, the indices that it used.
     */
    lookups: Lookup[][];
    /**
     * The
     * index tensors, integers and masks.
     */
    inputs: {
        name: string;
        shape: number[];
        values: (number | bigint | boolean)[];
    }[];
    /**
     * For each axis
     * of the result, the axes of the data and of the inputs that it walks.
     */
    axes: {
        data: number | null;
        inputs: {
            input: number;
            axis: number;
        }[];
    }[];
    /**
     * What an index outside its axis does in this call.
     */
    mode: Mode;
    /**
     * Whether a negative index counts from the end.
     */
    fromEnd: boolean;
    /**
     * If the call is a write. The other fields then describe its
     * read, whose result has an element for each value that is applied.
     */
    write?: WriteExplanation | undefined;
};
type WriteExplanation = {
    /**
     * The shape of the values, as they were given.
     */
    valuesShape: number[];
    /**
     * Null if values replace the elements.
     */
    reduce: WriteOptions["reduce"];
    /**
     * Whether `reduce` counts an element's old value.
     */
    includeSelf: boolean;
    /**
     * For each element of the data, in
     * row-major order, what lands there, in order: its place in `sources`, and its coordinates in the
     * values.
     */
    landings: {
        element: number;
        value: number[];
    }[][];
};

/**
 * An array with a shape, stored one row after another: the result of a call, or a tensor in
 * WebAssembly memory from `upload` or `allocate`.
 * @example
 * const x = new Tensor(Int32Array.of(1, 2, 3, 4), [2, 2], "int32");
 * x.toArray(); // => [[1, 2], [3, 4]]
 * @template [Data=TypedArray | string[]] The class of `data`.
 * @template [Name=any] The `dtype`. If it is left out, `dtype` may be any of the names.
 */
declare class Tensor<Data = string[] | TypedArray, Name = any> {
    /**
     * Wraps `data` without copying it. The three are checked when the tensor is used.
     * @param {Data} data
     * @param {number[]} shape
     * @param {Extract<Dtype | StoredFormat, Name>} dtype
     */
    constructor(data: Data, shape: number[], dtype: Extract<Dtype | StoredFormat, Name>);
    /** The elements, in one flat array. */
    data: Data;
    /** The length of each axis, such as `[rows, columns]`. */
    shape: number[];
    /**
     * The type of the elements, such as "float32".
     * @type {Extract<Dtype | StoredFormat, Name>}
     */
    dtype: Extract<Dtype | StoredFormat, Name>;
    /**
     * The elements as nested arrays of numbers, bigints, booleans, strings or `[re, im]` pairs; a
     * bare value if the shape is `[]`. A quantised table gives its decoded values.
     * @returns {any}
     */
    toArray(): any;
    /** Frees a tensor from `upload` or `allocate`. Does nothing to any other, or a second time. */
    dispose(): void;
    /**
     * The elements in row-major order, as `toArray` gives each.
     * @returns {IterableIterator<any>}
     */
    [Symbol.iterator](): IterableIterator<any>;
    /** Calls `dispose` at the end of a block that declares the tensor with `using`. */
    [Symbol.dispose](): void;
}

/**
 * The same class of typed array, on a buffer of its own.
 */
type Fresh<T> = T extends {
    slice(): infer Copy;
} ? Copy : T;
/**
 * The class of `data` in a tensor allocated with dtype `D`.
 */
type ArrayOf<D extends Dtype | StoredFormat> = (Record<StoredFormat, Uint8Array> & {
    bool: Uint8Array;
    int8: Int8Array;
    uint8: Uint8Array;
    int16: Int16Array;
    uint16: Uint16Array;
    int32: Int32Array;
    uint32: Uint32Array;
    int64: BigInt64Array;
    uint64: BigUint64Array;
    float16: Uint16Array;
    bfloat16: Uint16Array;
    float32: Float32Array;
    float64: Float64Array;
    complex64: Float32Array;
    complex128: Float64Array;
    string: string[];
})[D];
/**
 * The class of array that holds the values of a `T`. The first case is that of `any`.
 */
type ArrayFor<T> = 0 extends 1 & T ? Fresh<ArrayOf<Dtype>> : T extends number ? Fresh<Float64Array> : T extends bigint ? Fresh<BigInt64Array> : T extends boolean ? Fresh<Uint8Array> : T extends string ? string[] : T extends readonly (infer Item)[] ? ArrayFor<Item> : T extends Uint8Array ? Fresh<Uint8Array> : T extends TypedArray ? Fresh<T> : TypedArray | string[];
/**
 * The class of `data` in a result that is read from a `T`.
 */
type DataOf<T> = T extends {
    data: infer Data;
} ? ArrayFor<Data> : ArrayFor<T>;
/**
 * The dtype of an array or a value that names none. Like `Tensor`, it has `any` for "not known".
 */
type BareDtype<T> = T extends number ? "float64" : T extends bigint ? "int64" : T extends boolean ? "bool" : T extends string ? "string" : T extends readonly (infer Item)[] ? BareDtype<Item> : T extends Uint8ClampedArray ? "uint8" : T extends {
    [Symbol.toStringTag]: `${"Big" | ""}${infer Name}Array`;
} ? Extract<Dtype, Lowercase<Name>> : any;
/**
 * The dtype of `Data` that is said to be a `Name`. If that could be any name, the class of the array
 * still settles it, unless several dtypes share the class.
 */
type NamedDtype<Data, Name> = Name extends null | undefined ? BareDtype<Data> : Name extends Dtype | StoredFormat ? Name : Data extends Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array | Float64Array ? any : BareDtype<Data>;
/**
 * The dtype of a `T`, and so of a result that is read from it. An ndarray's own name is not used.
 */
type DtypeOf<T> = T extends Tensor<infer Data, infer Name> ? (0 extends 1 & Name ? NamedDtype<Data, string> : Name) : T extends {
    data: infer Data;
} ? T extends {
    stride: readonly number[];
} ? BareDtype<Data> : "dtype" extends keyof T ? NamedDtype<Data, T["dtype"]> : "type" extends keyof T ? NamedDtype<Data, T["type"]> : BareDtype<Data> : BareDtype<T>;
/**
 * A Float16Array or a Uint16Array, by the host and the input.
 */
type Halves = Fresh<Uint16Array> | (typeof globalThis extends {
    Float16Array: {
        prototype: infer Native;
    };
} ? Fresh<Native> : never);
/**
 * The class of `data` in a result that would be `Data`, if the option `dtype` is `D`.
 */
type Converted<Data, D> = D extends "float16" ? Halves : D extends Dtype ? Fresh<ArrayOf<D>> : Data;
/**
 * The dtype of a result that would be `Name`, if the option `dtype` is `D`. The name is looked up,
 * since the compiler would infer a bare `D` from the type that the caller assigns the result to.
 */
type ConvertedDtype<Name, D> = D extends Dtype ? { [Each in Dtype]: Each; }[D] : Name;
type Mask = Tensor<Fresh<Uint8Array>, "bool">;
type Positions = Tensor<Fresh<Int32Array>, "int32">;
type RowScales = {
    scales: Tensor<Fresh<Float32Array>, "float32">;
};
type Nearest = {
    indices: Positions;
    scores: Tensor<Fresh<Float32Array>, "float32">;
};
/**
 * What `quantize` gives.
 */
type Quantized<D extends Dtype | StoredFormat> = D extends "int8" ? Tensor<Fresh<Int8Array>, D> & RowScales : Tensor<D extends "float16" ? Halves : Fresh<ArrayOf<D>>, D>;
/**
 * Which of the two tensors of `where` settles the dtype.
 */
type Chosen<A, B> = A extends Nested ? (B extends Nested ? (BareDtype<A> extends "int64" ? A : BareDtype<B> extends "bool" ? A : B) : B) : A;
/**
 * What `cumsum` gives for a dtype.
 */
type Summed<Name> = 0 extends 1 & Name ? Tensor<Fresh<ArrayOf<Exclude<Dtype, "string">>>> : Name extends "int64" | "uint64" | "float32" | "float64" | "complex64" | "complex128" ? Tensor<Fresh<ArrayOf<Name>>, Name> : Name extends "float16" | "bfloat16" ? Tensor<Fresh<Float32Array>, "float32"> : Positions;
/**
 * Any array that holds a table or its factors. Picked from a list, it loses its own name, which a
 * consumer's declarations could not import.
 */
type RealArray = [Fresh<ArrayOf<TableDtype>>][0];
/**
 * The scales, zero points, biases and block size of a table that is made from a `T`.
 */
type FactorsOf<T, Factor = Tensor<Uint8Array<ArrayBuffer> | Int8Array<ArrayBuffer> | Int16Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Uint32Array<ArrayBuffer> | BigInt64Array<ArrayBuffer> | BigUint64Array<ArrayBuffer> | Float32Array<ArrayBuffer> | Float64Array<ArrayBuffer>, any>> = 0 extends 1 & T ? unknown : T extends unknown ? [keyof T & keyof Scaling] extends [never] ? unknown : { [Key in keyof T as Key & keyof Scaling]: (Key extends "blockSize" ? number : Factor) | (T[Key] extends {} ? never : undefined); } : never;
/**
 * A table of any dtype, which tells the class of its `data`.
 */
type AnyTable = { [D in TableDtype]: Tensor<ArrayOf<D>, D>; }[TableDtype] & { [Key in keyof Scaling]?: Key extends "blockSize" ? number : Tensor<RealArray, any>; };
/**
 * What `asTensor` gives.
 */
type Described<Data, Name> = {
    data: Data;
    shape: number[];
    dtype: Name;
    strides: number[];
    offset: number;
};
/**
 * What a write to a `T` returns, if its option `copy` is `C`.
 */
type Written<T, C> = C extends true ? Tensor<DataOf<T>, DtypeOf<T>> : T;
/**
 * What `takeEach` gives for a `T`.
 */
type TakenEach<T> = { -readonly [Key in keyof T]: T[Key] extends readonly (infer Entry)[] ? Entry[] : T[Key] extends TypedArray ? ArrayFor<T[Key]> : Tensor<DataOf<T[Key]>, DtypeOf<T[Key]>> & FactorsOf<T[Key]>; };

type BatchDimsOption = {
    /**
     * How many leading axes the data and the indices share. With
     * 1, `indices[b]` picks only from `data[b]`. The default is 0.
     */
    batch_dims?: number | null | undefined;
};
type StorageOffsetOption = {
    /**
     * The position of the first element.
     */
    storage_offset?: number | null | undefined;
};
type LossReduction = {
    /**
     * A target that adds nothing to the loss, whether
     * or not it is a class.
     */
    ignore_index?: number | bigint | null | undefined;
    /**
     * "none" gives a loss for each target, and
     * "sum" adds them. "mean", the default, divides that sum by the sum of the weights applied.
     */
    reduction?: "sum" | "mean" | "none" | null | undefined;
};
type WeightOption = {
    /**
     * A factor for each class. The default is 1 for all.
     */
    weight?: TensorLike | null | undefined;
};
type LossOptions = WeightOption & LossReduction;
type ReductionOption<Name> = {
    /**
     * How an update is combined with the element that is there. By
     * default it replaces the element.
     */
    reduction?: Name | null | undefined;
};
type NumpyMode = {
    /**
     * What an index outside its axis does. "raise",
     * the default, throws an IndexError; "wrap" goes round; and "clip" moves to the nearest end.
     */
    mode?: "raise" | "wrap" | "clip" | null | undefined;
};
type Ufunc = {
    /**
     *  Combines `b` into `a[items]`, in place, once for each time that an element is addressed. Returns
     *  `a`. `items` is Python's tuple. Plain arrays that NumPy would read otherwise as a list, such as
     *  `[0, 1]`, are refused: write `[[0, 1]]` for two rows, or `[0, 1, "..."]` for `a[0, 1]`.
     */
    at: <T extends TensorLike>(a: T, items: readonly Item[], b: TensorLike, ...extra: []) => T;
};
type TorchDim = {
    /**
     * The axis to pick along. Without it, both tensors are flattened.
     */
    dim?: number | null | undefined;
};
type TorchPadding = {
    /**
     * The id of the padding row. As in PyTorch, `embedding`
     * reads it like any other, and `embedding_bag` skips it.
     */
    padding_idx?: number | null | undefined;
};
type TorchBagging = {
    /**
     * Where each bag starts in a 1-D `input`.
     */
    offsets?: TensorLike | null | undefined;
    /**
     * How the rows of a bag are combined. The default is
     * "mean".
     */
    mode?: "sum" | "max" | "mean" | null | undefined;
    /**
     * A factor for each id. It needs the mode "sum".
     */
    per_sample_weights?: TensorLike | null | undefined;
    /**
     * Whether `offsets` ends with the length of `input`.
     */
    include_last_offset?: boolean | null | undefined;
};
type TorchIncludeSelf = {
    /**
     * Whether an element's old value is combined with the new
     * ones. The default is true.
     */
    include_self?: boolean | null | undefined;
};
type TorchAccumulate = {
    /**
     * True to add the values to the elements that are there.
     */
    accumulate?: boolean | null | undefined;
};
type TvmMode = {
    /**
     * What an index outside its axis does.
     * "fast" gives an unspecified element; "clip" moves to the nearest end; "wrap" goes round; and
     * "nan" gives NaN. Without a mode it throws an IndexError, where TVM would run as "fast".
     */
    mode?: "wrap" | "clip" | "fast" | "nan" | null | undefined;
};
type RelaxAxis = {
    /**
     * The axis to pick along. Only 1-D data may go without it.
     */
    axis?: number | null | undefined;
};
type RelaxWeights = {
    /**
     * A factor for each class. The default is 1 for all.
     */
    weights?: TensorLike | null | undefined;
};
type JaxMode<Name> = {
    /**
     * What an index outside its axis does. "fill" or "drop" reads
     * `fill_value` and writes nothing; "clip" moves to the nearest end; "wrap", which only `take` has,
     * goes round; and "promise_in_bounds" is for indices that are known to be good.
     */
    mode?: Name | null | undefined;
};
type JaxFill = {
    /**
     * What the mode "fill" gives. The default is NaN, a
     * signed type's minimum, an unsigned type's maximum, or true.
     */
    fill_value?: ModeOptions["fillValue"];
};
type JaxNegatives = {
    /**
     * Whether a negative index counts from the end. If
     * not, it is outside its axis. The default is true, except in `take_along_axis` under
     * "promise_in_bounds".
     */
    wrap_negative_indices?: boolean | null | undefined;
};
type JaxAtMode = JaxMode<"clip" | "fill" | "drop" | "promise_in_bounds"> & JaxNegatives;
type JaxUpdate<Result> = (values: TensorLike, options?: JaxAtMode | null) => Result;
type JaxIndexed<Result> = {
    /**
     * Reads the elements. By default an
     * index outside its axis reads the nearest end.
     */
    get: (options?: (JaxAtMode & JaxFill) | null) => Result;
    /**
     * Gives a copy with the elements replaced by `values`.
     */
    set: JaxUpdate<Result>;
    /**
     * Gives a copy with `values` added to the elements.
     */
    add: JaxUpdate<Result>;
    /**
     * Gives a copy with the elements multiplied by `values`.
     */
    multiply: JaxUpdate<Result>;
    /**
     * Gives a copy with the lesser of each element and its value.
     */
    min: JaxUpdate<Result>;
    /**
     * Gives a copy with the greater of each element and its value.
     */
    max: JaxUpdate<Result>;
};
type TensorflowAxis = {
    /**
     * The axis to pick along. The default is `batch_dims`.
     */
    axis?: number | null | undefined;
};
type WebnnLabel = {
    /**
     * A name for this call, which its error messages then carry.
     */
    label?: string | null | undefined;
};

export { Tensor as a };
export type { BatchOption as $, AxisOrFlat as A, BatchDimsOption as B, Converted as C, DataOf as D, EmbeddingOptions as E, Fresh as F, DotOptions as G, NearestOptions as H, Item as I, JaxIndexed as J, KnownDtype as K, LossOptions as L, ModeOptions as M, NumpyMode as N, Nearest as O, AnyTable as P, TakeEachOptions as Q, ReductionOption as R, StorageOffsetOption as S, TensorLike as T, Ufunc as U, TakenEach as V, WebnnLabel as W, Explanation as X, OutOption as Y, FactorsOf as Z, GatherOptions as _, Positions as a0, Mask as a1, SideOption as a2, UniqueOptions as a3, Chosen as a4, Dtype as a5, StoredFormat as a6, ScalesOption as a7, ArrayOf as a8, RowScales as a9, DescendingOption as aa, NansOption as ab, DirectionsOption as ac, LargestOption as ad, Summed as ae, UnravelModeOption as af, FromEndOption as ag, WriteModeOption as ah, QuantizedDtype as ai, TableOutOption as aj, Quantized as ak, Described as al, RealArray as am, Striding as an, Slicing as ao, WindowModeOption as ap, WriteOptions as aq, Written as ar, Mode as as, DtypeOf as b, JaxMode as c, JaxFill as d, AxisOrLast as e, JaxNegatives as f, TableLike as g, AxisOrFirst as h, TensorflowAxis as i, TorchAccumulate as j, TorchIncludeSelf as k, TorchPadding as l, TypedArray as m, TorchBagging as n, TorchDim as o, RelaxAxis as p, TvmMode as q, RelaxWeights as r, LossReduction as s, TableDtype as t, TensorObject as u, RealDtype as v, DtypeOption as w, ConvertedDtype as x, Lists as y, BagOptions as z };
