// The options of the public functions. Each description is what an editor shows for that option.

/** @import { Dtype, Lists, Scalar, Scaling, TensorLike, TensorObject, TypedArray } from "./tensors.js" */

/**
 * What an index outside its axis does. "raise" throws an IndexError, "wrap" goes round, "clip" moves
 * to the nearest end, "fill" gives `fillValue`, and "reflect" bounces off the ends. "fast" is for
 * indices that are known to be good: a bad one gives an unspecified element.
 * @typedef {"raise" | "wrap" | "clip" | "fill" | "reflect" | "fast"} Mode
 */

/** @typedef {Exclude<Dtype, "complex64" | "complex128" | "string">} RealDtype */

/**
 * @typedef {object} OutOption
 * @property {TypedArray | string[] | TensorObject | null} [out] An array or tensor to write the
 *   result into, in place of a new one. The tensor that is returned shares its memory.
 */

/**
 * @template {RealDtype | null | undefined} [D=RealDtype | null]
 * @typedef {object} DtypeOption
 * @property {D} [dtype] Converts the values while they are read, as to "float32". For an integer
 *   dtype, a value that is not whole or does not fit is a RangeError.
 */

/**
 * @typedef {object} FromEndOption
 * @property {boolean | null} [fromEnd] Whether a negative index counts from the end, so that -1 is
 *   the last element. If false, it is outside the axis, and `mode` decides what it does.
 */

/**
 * @typedef {object} ModeOption
 * @property {Mode | null} [mode] What an index outside its axis does. "raise", the default, throws
 *   an IndexError; "wrap" goes round; "clip" moves to the nearest end; "fill" gives `fillValue`;
 *   "reflect" bounces off the ends; and "fast" gives an unspecified element.
 *
 * @typedef {object} FillOption
 * @property {Scalar | readonly [number, number] | null} [fillValue] What an index outside its axis
 *   gives under the mode "fill". The default is NaN for floats, and otherwise 0, false or "".
 *
 * @typedef {ModeOption & FromEndOption & FillOption} ModeOptions
 */

/**
 * The options that the reading functions share.
 * @typedef {ModeOptions & OutOption} GatherOptions
 */

/**
 * @typedef {object} AxisOrFlat
 * @property {number | null} [axis] The axis to pick along: 0 for rows, 1 for columns, -1 for the
 *   last. Without it, the data is treated as one flat list.
 *
 * @typedef {object} AxisOrFirst
 * @property {number | null} [axis] The axis to pick along. The default is 0, the first.
 *
 * @typedef {object} AxisOrLast
 * @property {number | null} [axis] The axis to work along. The default is -1, the last.
 *
 * @typedef {object} BatchOption
 * @property {number | null} [batchDims] How many leading axes the data and the indices share. With
 *   1, `indices[b]` picks only from `x[b]`. The default is 0.
 */

/**
 * @typedef {object} Striding
 * @property {readonly number[]} shape The shape of the result.
 * @property {readonly number[]} strides For each axis of the result, how many elements of the
 *   flattened `x` one step moves on. A stride may be zero or negative.
 * @property {number | null} [offset] The position of the first element. The default is 0.
 */

/**
 * Describes a window, as the attributes of StableHLO's gather do.
 * @typedef {object} Slicing
 * @property {readonly number[]} offsetDims Where the window's axes go in the result.
 * @property {readonly number[]} collapsedSliceDims Axes on which the window has size 1, and which
 *   are left out of the result.
 * @property {readonly number[]} startIndexMap The axis of `x` for each coordinate of a start.
 * @property {readonly number[]} sliceSizes The window's size on each axis of `x`.
 * @property {readonly number[] | null} [operandBatchingDims] Axes of `x` that `starts` also has, so
 *   that each batch has its own starts.
 * @property {readonly number[] | null} [startIndicesBatchingDims] The axes of `starts` that match
 *   `operandBatchingDims`.
 * @property {number | null} [indexVectorDim] The axis of `starts` that holds the coordinates of each
 *   start. The default is the last.
 *
 * @typedef {object} WindowModeOption
 * @property {"raise" | "clip" | "fill" | "fast" | null} [mode] What a window that is partly outside
 *   does. "raise", the default, throws an IndexError; "clip" and "fast" move it inside; and "fill"
 *   fills all of it.
 */

/**
 * @typedef {object} WriteModeOption
 * @property {Mode | "drop" | null} [mode] What an index outside its axis does. "raise", the default,
 *   throws an IndexError and changes nothing; "drop" or "fill" skips that value; the rest are as
 *   for reading.
 */

/**
 * @template C
 * @typedef {object} Writing
 * @property {"sum" | "prod" | "min" | "max" | "mean" | null} [reduce] Combines each value with the
 *   element that is there. Without it a value replaces the element, and the last duplicate wins.
 * @property {boolean | null} [includeSelf] Whether `reduce` counts the element's old value. The
 *   default is true.
 * @property {C} [copy] If true, `x` is left alone, and the result is a new tensor.
 */

/**
 * The options that the writing functions share. `C` is the type of `copy`.
 * @template {boolean | null | undefined} [C=boolean | null | undefined]
 * @typedef {Writing<C> & WriteModeOption & FromEndOption} WriteOptions
 */

/**
 * @template T
 * @typedef {object} EachOptions
 * @property {Scalar | { readonly [Key in keyof T]?: unknown } | null} [fillValue] What an index
 *   outside the axis gives under the mode "fill": one value for all the members, or an object with
 *   one for each. That of an Array is null by default.
 * @property {{ readonly [Key in keyof T]: TypedArray | unknown[] | TensorObject } | null} [out] The
 *   arrays to write the results into, under the same keys. It may be `arrays` itself.
 */

/**
 * @template T
 * @typedef {AxisOrFirst & ModeOption & FromEndOption & EachOptions<T>} TakeEachOptions
 */

/**
 * @typedef {object} NormalizeOption
 * @property {boolean | null} [normalize] Scales each row or bag to length 1; a dot product is then
 *   the cosine. A zero vector gives zeros.
 *
 * @typedef {GatherOptions & NormalizeOption} EmbeddingOptions
 *
 * @typedef {object} IdsOption
 * @property {TensorLike | null} [ids] The rows to score. The default is all of them.
 *
 * @typedef {IdsOption & NormalizeOption & ModeOptions & OutOption} DotOptions
 */

/**
 * @typedef {object} Bagging
 * @property {TensorLike | null} [offsets] Where each bag starts in one flat list of ids, from 0.
 * @property {"sum" | "mean" | "max" | null} [reduce] How the rows of a bag are combined. The default
 *   is "mean".
 * @property {TensorLike | Lists | null} [weights] One for each id, which scales its row. A mean
 *   still divides by the count, so give an attention mask as `mask`.
 * @property {TensorLike | Lists | null} [mask] One for each id. Where it is zero, the id is not
 *   checked, read or counted.
 * @property {number | bigint | null} [ignoreIndex] An id that is skipped and not counted, such as
 *   that of a padding token.
 * @property {Exclude<Mode, "fill"> | null} [mode] What an id outside the table does. "raise", the
 *   default, throws an IndexError; "wrap", "clip", "reflect" and "fast" are as for `take`.
 */

/**
 * The options of `embeddingBag`.
 * @typedef {Bagging & Omit<EmbeddingOptions, "mode">} BagOptions
 */

/**
 * @typedef {object} LargestOption
 * @property {boolean | null} [largest] False for the smallest elements. The default is true.
 *
 * @typedef {object} DescendingOption
 * @property {boolean | null} [descending] True for the greatest first. The default is false.
 *
 * @typedef {object} DirectionsOption
 * @property {boolean | readonly boolean[] | null} [descending] True for the greatest first: one
 *   value for all the keys, or one for each. The default is false.
 *
 * @typedef {object} NansOption
 * @property {"last" | null} [nans] "last" puts NaN after every number, in either direction. By
 *   default NaN is the greatest value.
 */

/**
 * @typedef {object} UniqueOptions
 * @property {number | null} [axis] The axis whose whole slices are compared: 0 for rows. Without it,
 *   single elements are.
 * @property {boolean | null} [sorted] False to list the values as they first occur. The default is
 *   true.
 *
 * @typedef {object} SideOption
 * @property {"left" | "right" | null} [side] Whether a value goes before its equals, which is the
 *   default, or after them.
 *
 * @typedef {object} UnravelModeOption
 * @property {Exclude<Mode, "fill"> | null} [mode] What a position outside the shape does. "raise",
 *   the default, throws an IndexError; "wrap", "clip", "reflect" and "fast" are as for `take`.
 */

/**
 * @typedef {"float16" | "bfloat16" | "int8" | "q8_0" | "q4_0" | "bit"} QuantizedDtype
 *
 * @typedef {object} TableOutOption
 * @property {TypedArray | (TensorObject & Scaling) | null} [out] A table of the result's shape and
 *   format to write into, in place of a new one.
 *
 * @typedef {object} NearestOptions
 * @property {"cosine" | "dot" | "l2" | "hamming" | null} [metric] What is close: the greatest "cosine",
 *   which is the default, or "dot" product; the least "l2", the straight-line distance; or for a
 *   "bit" table the least "hamming", the number of bits that differ.
 * @property {TensorLike | null} [mask] A flag for each row in use. Only those that are true are searched.
 * @property {TensorLike | null} [ids] The rows to search: one list, or one for each query.
 * @property {number | null} [rows] How many of the table's first rows are in use. The default is all.
 */

/**
 * @template S
 * @typedef {object} ScalesOption
 * @property {S} [scales] If true, each row of an "int8" table has a float32 scale.
 */

export {};
