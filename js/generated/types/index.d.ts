/// <reference lib="esnext.disposable" />
import { T as TensorLike, Q as TakeEachOptions, V as TakenEach, v as RealDtype, g as TableLike, K as KnownDtype, E as EmbeddingOptions, w as DtypeOption, a as Tensor, C as Converted, F as Fresh, x as ConvertedDtype, y as Lists, z as BagOptions, G as DotOptions, X as Explanation, Y as OutOption, A as AxisOrFlat, D as DataOf, b as DtypeOf, Z as FactorsOf, _ as GatherOptions, h as AxisOrFirst, $ as BatchOption, I as Item, M as ModeOptions, e as AxisOrLast, a0 as Positions, a1 as Mask, a2 as SideOption, a3 as UniqueOptions, a4 as Chosen, a5 as Dtype, a6 as StoredFormat, a7 as ScalesOption, a8 as ArrayOf, a9 as RowScales, H as NearestOptions, O as Nearest, aa as DescendingOption, ab as NansOption, ac as DirectionsOption, ad as LargestOption, ae as Summed, af as UnravelModeOption, ag as FromEndOption, ah as WriteModeOption, ai as QuantizedDtype, aj as TableOutOption, ak as Quantized, al as Described, am as RealArray, an as Striding, ao as Slicing, ap as WindowModeOption, aq as WriteOptions, ar as Written } from './tensor.js';
export { as as Mode, t as TableDtype } from './tensor.js';

/**
 * Takes the same indices from each member of an object or an Array, such as the columns of a table,
 * and returns the same keys. A typed array comes back as that class, an Array as an Array, and any
 * other tensor as a `Tensor`. The entries of an Array may be anything.
 * @example
 * const people = { name: ["Ann", "Bo"], age: Uint8Array.of(41, 7) };
 * takeEach(people, argsort(people.age)).name; // => ["Bo", "Ann"]
 * @template {Record<string, any> | readonly any[]} T
 * @param {T} arrays
 * @param {TensorLike} indices
 * @param {TakeEachOptions<T> | null} [options]
 * @returns {TakenEach<T>}
 */
declare function takeEach<T extends Record<string, any> | readonly any[]>(arrays: T, indices: TensorLike, options?: TakeEachOptions<T> | null): TakenEach<T>;

/** An index outside its axis. */
declare class IndexError extends RangeError {
    /**
     * @param {string} [message]
     * @param {Culprit} [culprit]
     */
    constructor(message?: string, culprit?: Culprit);
    /** The index as it was given. */
    index: number | bigint;
    /** Its coordinates in the tensor of indices. */
    position: number[];
    /** The axis of the data that it indexes; 0 where the data is flattened. */
    axis: number;
    /** The length of that axis. */
    size: number;
}
/** Shapes, ranks, axes, strides or offsets that do not fit. */
declare class ShapeError extends RangeError {
    /** @param {string} [message] */
    constructor(message?: string);
}
type Culprit = {
    index: number | bigint;
    position: number[];
    axis: number;
    size: number;
};

/**
 * Looks up one row of `table` for each id, and gives the rows in float32, decoding them if the
 * table is quantised. The result has the shape of `ids`, with the columns as one more axis.
 * `fromEnd` is false by default, so a negative id is an error.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embedding(table, [2, 0]).toArray(); // => [[3, 4], [1, 0]]
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike} ids
 * @param {EmbeddingOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>}
 */
declare function embedding<D extends RealDtype | null | undefined = undefined, N extends string = string>(table: TableLike & KnownDtype<N>, ids: TensorLike, options?: (EmbeddingOptions & DtypeOption<D>) | null): Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>;
/**
 * Looks up groups of rows, called bags, and gives the mean, sum or maximum of each, in float32,
 * with shape `[bags, columns]`. Each inner list of `ids` is a bag; a flat list is one bag, unless
 * `offsets` divides it. If `ids` is null, `table` has three axes and each `table[b]` is a bag of
 * its own rows. An empty bag gives zeros.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embeddingBag(table, [[0, 2], [1]]).toArray(); // => [[2, 2], [0, 1]]
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike | Lists | null} ids
 * @param {BagOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>}
 */
declare function embeddingBag<D extends RealDtype | null | undefined = undefined, N extends string = string>(table: TableLike & KnownDtype<N>, ids: TensorLike | Lists | null, options?: (BagOptions & DtypeOption<D>) | null): Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>;
/**
 * Scores every row of `table`, or just the rows `ids`, by its dot product with `query`, in float32.
 * Several queries give one list of scores each. A quantised table is never decoded as a whole.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embeddingDot(table, [1, 2]).toArray(); // => [1, 2, 11]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike} query
 * @param {DotOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>, "float32">}
 */
declare function embeddingDot<N extends string = string>(table: TableLike & KnownDtype<N>, query: TensorLike, options?: DotOptions | null): Tensor<Fresh<Float32Array>, "float32">;

/**
 * Tells which elements a call would read from, or write to, data of this shape, without needing the
 * data. `args` are the call's other arguments, in order. It throws what the call would throw.
 * @example
 * explain(take, [2, 3], [-1], { axis: 1 }).sources; // => [[0, 2], [1, 2]]
 * @param {(...args: any[]) => Tensor<any>} operation A function such as `take` or `torch.gather`.
 * @param {readonly number[]} shape
 * @param {unknown[]} args
 * @returns {Explanation}
 */
declare function explain(operation: (...args: any[]) => Tensor<any>, shape: readonly number[], ...args: unknown[]): Explanation;

/**
 * Picks elements, rows or columns by their indices, and returns them as a new tensor. With `axis`,
 * each index picks a whole slice, and the shape of `indices` takes the place of that axis in the
 * result. Without it, `x` is treated as one flat list.
 * @example
 * take([10, 20, 30], [2, 0]).toArray(); // => [30, 10]
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * take(x, [1], { axis: 0 }).toArray(); // => [[4, 5, 6]]
 * take(x, [0, 9], { axis: 1, mode: "clip" }).toArray(); // => [[1, 3], [4, 6]]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrFlat & BatchOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
declare function take<T extends TableLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, options?: (GatherOptions & AxisOrFlat & BatchOption & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>;
/**
 * Picks different elements from each row, or from each line along another `axis`. It suits the
 * indices that `argsort` and `topK` give. `indices` has as many axes as `x`; on the other axes, a
 * size of 1 in either is repeated to match.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * takeAlongAxis(x, [[2], [0]]).toArray(); // => [[3], [4]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrLast & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
declare function takeAlongAxis<T extends TensorLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, options?: (GatherOptions & AxisOrLast & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>;
/**
 * Picks one element for each index, as `torch.gather` does. The index gives the position along
 * `axis`, by default the first, and its own place in `indices` gives the other coordinates. The
 * result has the shape of `indices`, which may be smaller than `x` on the other axes.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * gatherElements(x, [[1, 0, 1]]).toArray(); // => [[4, 2, 6]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & AxisOrFirst & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
declare function gatherElements<T extends TensorLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, options?: (GatherOptions & AxisOrFirst & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>;
/**
 * Picks elements by their coordinates, such as `[row, column]`, which lie on the last axis of
 * `indices`. Fewer coordinates than `x` has axes pick a whole slice.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * gatherND(x, [[0, 2], [1, 0]]).toArray(); // => [3, 4]
 * gatherND(x, [[1]]).toArray(); // => [[4, 5, 6]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {GatherOptions & BatchOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
declare function gatherND<T extends TensorLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, options?: (GatherOptions & BatchOption & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>;
/**
 * Reads as NumPy's `x[…]` does, with one item for each thing between the brackets: an integer, a
 * tensor of indices, a mask of booleans, a slice such as `"1:-1"`, `"..."`, or `null` for a new
 * axis. `index(x, [0, 2])` is the one element `x[0, 2]`; for rows 0 and 2, write `[[0, 2]]`.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * index(x, [":", "1:"]).toArray(); // => [[2, 3], [5, 6]]
 * index(x, [-1, [true, false, true]]).toArray(); // => [4, 6]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @param {GatherOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
declare function index<T extends TableLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, items: readonly Item[], options?: (GatherOptions & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>;
/**
 * Keeps the slices along `axis` for which the flat list `mask` is true, or not zero. Without
 * `axis`, `x` is treated as one flat list. The mask may be shorter than the axis; a true entry past
 * its end is an IndexError.
 * @example
 * const x = { data: Float32Array.of(1, 2, 3, 4, 5, 6), shape: [2, 3] };
 * compress(x, [true, false, true], { axis: 1 }).toArray(); // => [[1, 3], [4, 6]]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {OutOption & AxisOrFlat & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
declare function compress<T extends TableLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, mask: TensorLike, options?: (OutOption & AxisOrFlat & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>;
/**
 * Gives the position that each index would read on an axis of this length, without reading any
 * data. An index that would be filled gives -1.
 * @example
 * resolveIndices([-1, 7], 5, { mode: "wrap" }).toArray(); // => [4, 2]
 * @param {TensorLike} indices
 * @param {number} length
 * @param {Omit<ModeOptions, "fillValue"> | null} [options]
 * @returns {Tensor<Fresh<Int32Array | Float64Array>, "int32" | "float64">} Of int32, unless the
 *   length needs float64.
 */
declare function resolveIndices(indices: TensorLike, length: number, options?: Omit<ModeOptions, "fillValue"> | null): Tensor<Fresh<Int32Array | Float64Array>, "int32" | "float64">;

/**
 * Finds the distinct elements of `x`, or with `axis` its distinct slices, such as rows. `values` has
 * each once, in order; `indices` says where each first occurs, and `counts` how often. `inverse` has
 * each element's place in `values`, which suits `put` as the number of its group.
 * @example
 * const { values, inverse, counts } = unique([7, 3, 7]);
 * values.toArray(); // => [3, 7]
 * inverse.toArray(); // => [1, 0, 1]
 * counts.toArray(); // => [1, 2]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {UniqueOptions | null} [options]
 * @returns {{ values: Tensor<DataOf<T>, DtypeOf<T>>, indices: Positions, inverse: Positions,
 *   counts: Positions }}
 */
declare function unique<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, options?: UniqueOptions | null): {
    values: Tensor<DataOf<T>, DtypeOf<T>>;
    indices: Positions;
    inverse: Positions;
    counts: Positions;
};
/**
 * Gives a mask that is true for each element of `x` that equals one of the flat list `keys`. NaN
 * equals nothing.
 * @example
 * isIn(["Oslo", "Lima"], ["Rome", "Oslo"]).toArray(); // => [true, false]
 * @param {TensorLike} x
 * @param {TensorLike} keys
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
declare function isIn(x: TensorLike, keys: TensorLike, options?: OutOption | null): Mask;
/**
 * For each element of `x`, gives the first position in the flat list `keys` that equals it. A miss
 * gives the length of `keys`, so that a read by it throws, or fills under the mode "fill".
 * @example
 * indexIn([71, 99, 70], [70, 71]).toArray(); // => [1, 2, 0]
 * @param {TensorLike} x
 * @param {TensorLike} keys
 * @param {OutOption | null} [options]
 * @returns {Positions}
 */
declare function indexIn(x: TensorLike, keys: TensorLike, options?: OutOption | null): Positions;
/**
 * Gives the position at which each of `values` would be inserted in `sorted` to keep it in
 * ascending order. `sorted` is one list, or has one for each row of `values`.
 * @example
 * searchSorted([10, 20, 30], [25, 10]).toArray(); // => [2, 0]
 * @param {TensorLike} sorted
 * @param {TensorLike} values
 * @param {SideOption & OutOption | null} [options]
 * @returns {Positions}
 */
declare function searchSorted(sorted: TensorLike, values: TensorLike, options?: (SideOption & OutOption) | null): Positions;

/**
 * Compares two tensors element by element, and gives a mask: true wherever `a op b` holds. Either
 * may be a single value. Numbers compare by their exact values, and only "!=" is true of NaN.
 * @example
 * compare([3, 5, 4], "<", 4).toArray(); // => [true, false, false]
 * compare(["tea", "jam"], "==", "jam").toArray(); // => [false, true]
 * @param {TensorLike} a
 * @param {"<" | "<=" | ">" | ">=" | "==" | "!="} op
 * @param {TensorLike} b
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
declare function compare(a: TensorLike, op: "<" | "<=" | ">" | ">=" | "==" | "!=", b: TensorLike, options?: OutOption | null): Mask;
/**
 * Gives a mask that is true wherever both `a` and `b` are true, or not zero.
 * @example
 * logicalAnd([true, true], [false, true]).toArray(); // => [false, true]
 * @param {TensorLike} a
 * @param {TensorLike} b
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
declare function logicalAnd(a: TensorLike, b: TensorLike, options?: OutOption | null): Mask;
/**
 * Gives a mask that is true wherever `a` or `b` is true, or not zero.
 * @example
 * logicalOr([true, false], [false, false]).toArray(); // => [true, false]
 * @param {TensorLike} a
 * @param {TensorLike} b
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
declare function logicalOr(a: TensorLike, b: TensorLike, options?: OutOption | null): Mask;
/**
 * Gives a mask that is true wherever `a` is false, or zero.
 * @example
 * logicalNot([0, 7]).toArray(); // => [true, false]
 * @param {TensorLike} a
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
declare function logicalNot(a: TensorLike, options?: OutOption | null): Mask;
/**
 * Gives the element of `a` wherever `mask` is true, or not zero, and that of `b` elsewhere. They
 * have one dtype, or one of them is plain values, such as a single number.
 * @example
 * const x = Int32Array.of(3, -1, 4);
 * where(compare(x, "<", 0), 0, x).data; // => Int32Array.of(3, 0, 4)
 * @template {TensorLike} A
 * @template {TensorLike} B
 * @param {TensorLike} mask
 * @param {A} a
 * @param {B} b
 * @param {OutOption | null} [options]
 * @returns {Tensor<DataOf<Chosen<A, B>>, DtypeOf<Chosen<A, B>>>}
 */
declare function where<A extends TensorLike, B extends TensorLike>(mask: TensorLike, a: A, b: B, options?: OutOption | null): Tensor<DataOf<Chosen<A, B>>, DtypeOf<Chosen<A, B>>>;

/**
 * Copies a tensor or a table into WebAssembly memory, where later calls read it without copying it
 * again. Such a tensor is called resident. The garbage collector does not free it: call its
 * `dispose`.
 * @example
 * const x = upload(Float32Array.of(10, 20, 30));
 * take(x, [2]).toArray(); // => [30]
 * x.dispose();
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>> & FactorsOf<T>}
 */
declare function upload<T extends TableLike, N extends string = string>(x: T & KnownDtype<N>, ...extra: [] | [number, unknown?]): Tensor<DataOf<T>, DtypeOf<T>> & FactorsOf<T>;
/**
 * Makes a tensor of zeros in WebAssembly memory, to fill or to use as `out`. The garbage collector
 * does not free it: call its `dispose`. For "float16", `data` holds raw bits, so store numbers with
 * `assign`. An empty table, such as "int8" with `scales: true`, is filled by `putEmbedding`.
 * @example
 * const x = allocate([2], "float16");
 * assign(x, ["..."], [1.5, -2]);
 * x.toArray(); // => [1.5, -2]
 * x.dispose();
 * @template {Exclude<Dtype, "string"> | StoredFormat} D
 * @template {boolean | null | undefined} [S=undefined]
 * @param {readonly number[]} shape
 * @param {D} dtype
 * @param {ScalesOption<S> | null} [options]
 * @returns {Tensor<ArrayOf<D>, D> & (S extends true ? RowScales : unknown)}
 */
declare function allocate<D extends Exclude<Dtype, "string"> | StoredFormat, S extends boolean | null | undefined = undefined>(shape: readonly number[], dtype: D, options?: ScalesOption<S> | null): Tensor<ArrayOf<D>, D> & (S extends true ? RowScales : unknown);
/**
 * Tells how much memory the library holds. `residentBytes` is the size of the tensors from `upload`
 * and `allocate` that have not been disposed, and `heapBytes` that of all its WebAssembly memory.
 * @example
 * const before = memoryUsage().residentBytes;
 * const x = allocate([100], "float32");
 * memoryUsage().residentBytes - before; // => 400
 * x.dispose();
 * @type {() => { residentBytes: number, heapBytes: number }}
 */
declare const memoryUsage: () => {
    residentBytes: number;
    heapBytes: number;
};

/**
 * Finds the `k` rows of `table` that are closest to `query`, best first, by their cosine unless
 * `metric` says otherwise. The answer is exact. Several queries give one list each.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * const { indices, scores } = nearest(table, [0, 2], 2, { metric: "dot" });
 * indices.toArray(); // => [2, 1]
 * scores.toArray(); // => [8, 2]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TableLike} query
 * @param {number} k
 * @param {NearestOptions | null} [options]
 * @returns {Nearest}
 */
declare function nearest<N extends string = string>(table: TableLike & KnownDtype<N>, query: TableLike, k: number, options?: NearestOptions | null): Nearest;

/**
 * Finds the `k` largest elements of each row, or of each line along another `axis`, and their
 * indices, best first. NaN is the greatest value, and of equal values the earlier comes first. A
 * `k` above the length of the axis gives all of it.
 * @example
 * const { values, indices } = topK([3, 9, 1, 7], 2);
 * values.toArray(); // => [9, 7]
 * indices.toArray(); // => [1, 3]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} k
 * @param {AxisOrLast & LargestOption & NansOption | null} [options]
 * @returns {{ values: Tensor<DataOf<T>, DtypeOf<T>>, indices: Positions }}
 */
declare function topK<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, k: number, options?: (AxisOrLast & LargestOption & NansOption) | null): {
    values: Tensor<DataOf<T>, DtypeOf<T>>;
    indices: Positions;
};
/**
 * Gives the indices that would sort each row, or each line along another `axis`, in the shape of
 * `x`. NaN is the greatest value, and of equal values the earlier comes first.
 * @example
 * argsort([30, 10, 20]).toArray(); // => [1, 2, 0]
 * @param {TensorLike} x
 * @param {AxisOrLast & DescendingOption & NansOption & OutOption | null} [options]
 * @returns {Positions}
 */
declare function argsort(x: TensorLike, options?: (AxisOrLast & DescendingOption & NansOption & OutOption) | null): Positions;
/**
 * Gives the indices that would sort rows by several columns, called keys. The first key counts most,
 * and each later one settles the ties that are left. Keys may be numbers of any dtype, or strings.
 * @example
 * const [team, score] = [["b", "a", "b"], [1, 5, 9]];
 * argsortBy([team, score], { descending: [false, true] }).toArray(); // => [1, 2, 0]
 * @param {readonly TensorLike[]} keys
 * @param {DirectionsOption & NansOption & OutOption | null} [options]
 * @returns {Positions}
 */
declare function argsortBy(keys: readonly TensorLike[], options?: (DirectionsOption & NansOption & OutOption) | null): Positions;
/**
 * Gives the positions of the entries that are true, or not zero, in the flattened `x`. They suit
 * `take` and `put`.
 * @example
 * flatNonzero([0, 5, 0, 7]).toArray(); // => [1, 3]
 * @param {TensorLike} x
 * @returns {Positions}
 */
declare function flatNonzero(x: TensorLike): Positions;
/**
 * Gives the coordinates of the entries that are true, or not zero, one row for each. They suit
 * `gatherND` and `scatterND`.
 * @example
 * argwhere([[0, 5], [7, 0]]).toArray(); // => [[0, 1], [1, 0]]
 * @param {TensorLike} x
 * @returns {Positions}
 */
declare function argwhere(x: TensorLike): Positions;

/**
 * Gives the integers from `start`, or 0, up to but not including `stop`, in steps of `step`.
 * @example
 * arange(3).toArray(); // => [0, 1, 2]
 * arange(10, 0, -4).toArray(); // => [10, 6, 2]
 * @param {[stop: number | bigint, options?: OutOption | null]
 *   | [start: number | bigint, stop: number | bigint, options?: OutOption | null]
 *   | [start: number | bigint, stop: number | bigint, step: number | bigint | null | undefined,
 *     options?: OutOption | null]} args
 * @returns {Positions}
 */
declare function arange(...args: [stop: number | bigint, options?: OutOption | null] | [start: number | bigint, stop: number | bigint, options?: OutOption | null] | [start: number | bigint, stop: number | bigint, step: number | bigint | null | undefined, options?: OutOption | null]): Positions;
/**
 * Gives the running sums of `x` along `axis`, or without it those of the flattened `x`. Masks and
 * integers of up to 32 bits give int32, and 16-bit floats give float32. An integer sum that does
 * not fit is a RangeError.
 * @example
 * cumsum(Int32Array.of(2, 0, 3)).toArray(); // => [2, 2, 5]
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {AxisOrFlat & OutOption | null} [options]
 * @returns {Summed<DtypeOf<T>>}
 */
declare function cumsum<T extends TensorLike, N extends string = string>(x: T & KnownDtype<N>, options?: (AxisOrFlat & OutOption) | null): Summed<DtypeOf<T>>;
/**
 * Turns positions in a flattened tensor of this `shape` into coordinates, which lie on one more
 * axis, as `gatherND` takes them.
 * @example
 * unravelIndex([5, 1], [2, 3]).toArray(); // => [[1, 2], [0, 1]]
 * @param {TensorLike} positions
 * @param {readonly number[]} shape
 * @param {UnravelModeOption & FromEndOption & OutOption | null} [options]
 * @returns {Positions}
 */
declare function unravelIndex(positions: TensorLike, shape: readonly number[], options?: (UnravelModeOption & FromEndOption & OutOption) | null): Positions;
/**
 * Repeats each slice along `axis`, or without it each element of the flattened `x`. `counts` says
 * how often: one number for all, or one for each.
 * @example
 * repeat([7, 8], 2).toArray(); // => [7, 7, 8, 8]
 * repeat(["a", "b", "c"], [2, 0, 1]).toArray(); // => ["a", "a", "c"]
 * @template {TableLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} counts
 * @param {AxisOrFlat & OutOption & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>}
 */
declare function repeat<T extends TableLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, counts: TensorLike, options?: (AxisOrFlat & OutOption & DtypeOption<D>) | null): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>> & FactorsOf<T>;

/**
 * Makes a compact table from real rows. "int8" takes a quarter of the bytes of float32, and has a
 * scale for each row; "bit" keeps only whether each value is above 0; "q8_0" and "q4_0" are GGUF's.
 * @example
 * const table = quantize([[127, -64], [0, 0]], "int8");
 * table.data; // => Int8Array.of(127, -64, 0, 0)
 * table.scales.toArray(); // => [1, 0]
 * @template {QuantizedDtype} D
 * @template {string} [N=string]
 * @param {TensorLike & KnownDtype<N>} x
 * @param {D} dtype
 * @param {TableOutOption | null} [options]
 * @returns {Quantized<D>}
 */
declare function quantize<D extends QuantizedDtype, N extends string = string>(x: TensorLike & KnownDtype<N>, dtype: D, options?: TableOutOption | null): Quantized<D>;
/**
 * Stores `rows` in a table, one for each id, and encodes them if the table is quantised. It is
 * `embedding` turned round. Rows that are a table of the same format are copied as they are. A call
 * that throws has changed nothing.
 * @example
 * const table = allocate([3, 2], "int8", { scales: true });
 * putEmbedding(table, [1], [[127, -64]]);
 * table.toArray(); // => [[0, 0], [127, -64], [0, 0]]
 * table.dispose();
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} table Changed in place, and returned.
 * @param {TensorLike} ids
 * @param {TableLike} rows
 * @param {WriteModeOption & FromEndOption | null} [options]
 * @returns {T}
 */
declare function putEmbedding<T extends TableLike, N extends string = string>(table: T & KnownDtype<N>, ids: TensorLike, rows: TableLike, options?: (WriteModeOption & FromEndOption) | null): T;

/**
 * Describes any form of tensor as `{ data, shape, dtype, strides, offset }`, and a table's scales
 * likewise. It shares the memory of a typed array; only JavaScript Arrays are copied.
 * @example
 * const { shape, dtype } = asTensor([[1, 2, 3], [4, 5, 6]]);
 * shape; // => [2, 3]
 * dtype; // => "float64"
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Described<DataOf<T>, T extends { dtype: StoredFormat } ? T["dtype"] : Dtype>
 *   & FactorsOf<T, Described<RealArray, Dtype>>}
 */
declare function asTensor<T extends TableLike, N extends string = string>(x: T & KnownDtype<N>, ...extra: [] | [number, unknown?]): Described<DataOf<T>, T extends {
    dtype: StoredFormat;
} ? T["dtype"] : Dtype> & FactorsOf<T, Described<RealArray, Dtype>>;

/**
 * Copies the elements that a shape and strides select from the flattened `x`, such as sliding
 * windows. `mode` decides what a position outside `x` does, and `fromEnd` is false by default.
 * @example
 * asStrided([1, 2, 3], { shape: [2, 2], strides: [1, 1] }).toArray(); // => [[1, 2], [2, 3]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {GatherOptions & Striding & DtypeOption<D>} options
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
declare function asStrided<T extends TensorLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, options: GatherOptions & Striding & DtypeOption<D>): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>;
/**
 * Cuts a window of one size out of `x` at each of the `starts`, as StableHLO's gather does. A start
 * is inside `x` only if its whole window is. `fromEnd` is false by default.
 * @example
 * const window = { sliceSizes: [2], startIndexMap: [0], offsetDims: [1], collapsedSliceDims: [] };
 * gatherSlices([1, 2, 3, 4], [[2], [0]], window).toArray(); // => [[3, 4], [1, 2]]
 * @template {TensorLike} T
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} starts
 * @param {Slicing & Omit<GatherOptions, "mode"> & WindowModeOption & DtypeOption<D>} options
 * @returns {Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>}
 */
declare function gatherSlices<T extends TensorLike, D extends RealDtype | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, starts: TensorLike, options: Slicing & Omit<GatherOptions, "mode"> & WindowModeOption & DtypeOption<D>): Tensor<Converted<DataOf<T>, D>, ConvertedDtype<DtypeOf<T>, D>>;

/**
 * Writes `values` to the elements that `take` would read: whole slices along `axis`, or elements of
 * the flattened `x` if there is no `axis`. A call that throws has changed nothing.
 * @example
 * const counts = new Int32Array(3);
 * put(counts, [2, 0, 2], 1, { reduce: "sum" });
 * Array.from(counts); // => [1, 0, 2]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & AxisOrFlat & BatchOption | null} [options]
 * @returns {Written<T, C>}
 */
declare function put<T extends TensorLike, C extends boolean | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, values: TensorLike, options?: (WriteOptions<C> & AxisOrFlat & BatchOption) | null): Written<T, C>;
/**
 * Writes to different elements of each row, or of each line along another `axis`: those that
 * `takeAlongAxis` would read.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * putAlongAxis(x, [[2], [0]], 1);
 * Array.from(x.data); // => [0, 0, 1, 1, 0, 0]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & AxisOrLast | null} [options]
 * @returns {Written<T, C>}
 */
declare function putAlongAxis<T extends TensorLike, C extends boolean | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, values: TensorLike, options?: (WriteOptions<C> & AxisOrLast) | null): Written<T, C>;
/**
 * Writes one value for each index, to the element that `gatherElements` would read. The index gives
 * the position along `axis`, by default the first.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * scatterElements(x, [[1, 0, 1]], [[7, 8, 9]]);
 * Array.from(x.data); // => [0, 8, 0, 7, 0, 9]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & AxisOrFirst | null} [options]
 * @returns {Written<T, C>}
 */
declare function scatterElements<T extends TensorLike, C extends boolean | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, values: TensorLike, options?: (WriteOptions<C> & AxisOrFirst) | null): Written<T, C>;
/**
 * Writes to elements or slices by their coordinates, such as `[row, column]`, which lie on the last
 * axis of `indices`: those that `gatherND` would read.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * scatterND(x, [[0, 2], [1, 0]], [7, 8]);
 * Array.from(x.data); // => [0, 0, 7, 8, 0, 0]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {WriteOptions<C> & BatchOption | null} [options]
 * @returns {Written<T, C>}
 */
declare function scatterND<T extends TensorLike, C extends boolean | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, indices: TensorLike, values: TensorLike, options?: (WriteOptions<C> & BatchOption) | null): Written<T, C>;
/**
 * Writes as NumPy's `x[…] = values` does. The items are those of `index`: integers, tensors of
 * indices, masks and slices.
 * @example
 * const x = { data: new Int32Array(6), shape: [2, 3] };
 * assign(x, [":", "1:"], [7, 8]);
 * Array.from(x.data); // => [0, 7, 8, 0, 7, 8]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {readonly Item[]} items
 * @param {TensorLike} values
 * @param {WriteOptions<C> | null} [options]
 * @returns {Written<T, C>}
 */
declare function assign<T extends TensorLike, C extends boolean | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, items: readonly Item[], values: TensorLike, options?: WriteOptions<C> | null): Written<T, C>;
/**
 * Writes a window of `x` at each of the `starts`, as `gatherSlices` would read it. Under the mode
 * "drop", a window that is partly outside writes nothing.
 * @example
 * const window = { sliceSizes: [2], startIndexMap: [0], offsetDims: [1], collapsedSliceDims: [] };
 * Array.from(scatterSlices(new Int32Array(4), [[1]], [[7, 8]], window)); // => [0, 7, 8, 0]
 * @template {TensorLike} T
 * @template {boolean | null | undefined} [C=undefined]
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x Changed in place, and returned, unless `copy` is true.
 * @param {TensorLike} starts
 * @param {TensorLike} values
 * @param {WriteOptions<C> & Slicing} options
 * @returns {Written<T, C>}
 */
declare function scatterSlices<T extends TensorLike, C extends boolean | null | undefined = undefined, N extends string = string>(x: T & KnownDtype<N>, starts: TensorLike, values: TensorLike, options: WriteOptions<C> & Slicing): Written<T, C>;

export { BagOptions, Dtype, Explanation, GatherOptions, IndexError, Item, ShapeError, StoredFormat, TableLike, Tensor, TensorLike, WriteOptions, allocate, arange, argsort, argsortBy, argwhere, asStrided, asTensor, assign, compare, compress, cumsum, embedding, embeddingBag, embeddingDot, explain, flatNonzero, gatherElements, gatherND, gatherSlices, index, indexIn, isIn, logicalAnd, logicalNot, logicalOr, memoryUsage, nearest, put, putAlongAxis, putEmbedding, quantize, repeat, resolveIndices, scatterElements, scatterND, scatterSlices, searchSorted, take, takeAlongAxis, takeEach, topK, unique, unravelIndex, upload, where };
