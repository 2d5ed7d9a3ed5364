// The dialects' options. They are kept apart from the entries, which would export their names.

/** @import { Item, ModeOptions, TensorLike } from "../core/types.js" */

/**
 * @typedef {object} BatchDimsOption
 * @property {number | null} [batch_dims] How many leading axes the data and the indices share. With
 *   1, `indices[b]` picks only from `data[b]`. The default is 0.
 *
 * @typedef {object} StorageOffsetOption
 * @property {number | null} [storage_offset] The position of the first element.
 *
 * @typedef {object} LossReduction
 * @property {number | bigint | null} [ignore_index] A target that adds nothing to the loss, whether
 *   or not it is a class.
 * @property {"none" | "sum" | "mean" | null} [reduction] "none" gives a loss for each target, and
 *   "sum" adds them. "mean", the default, divides that sum by the sum of the weights applied.
 *
 * @typedef {object} WeightOption
 * @property {TensorLike | null} [weight] A factor for each class. The default is 1 for all.
 *
 * @typedef {WeightOption & LossReduction} LossOptions
 */

/**
 * @template Name
 * @typedef {object} ReductionOption
 * @property {Name | null} [reduction] How an update is combined with the element that is there. By
 *   default it replaces the element.
 */

/**
 * @typedef {object} NumpyMode
 * @property {"raise" | "wrap" | "clip" | null} [mode] What an index outside its axis does. "raise",
 *   the default, throws an IndexError; "wrap" goes round; and "clip" moves to the nearest end.
 *
 * @typedef {object} Ufunc
 * @property {<T extends TensorLike>(a: T, items: readonly Item[], b: TensorLike, ...extra: []) => T} at
 *   Combines `b` into `a[items]`, in place, once for each time that an element is addressed. Returns
 *   `a`. `items` is Python's tuple. Plain arrays that NumPy would read otherwise as a list, such as
 *   `[0, 1]`, are refused: write `[[0, 1]]` for two rows, or `[0, 1, "..."]` for `a[0, 1]`.
 */

/**
 * @typedef {object} TorchDim
 * @property {number | null} [dim] The axis to pick along. Without it, both tensors are flattened.
 *
 * @typedef {object} TorchPadding
 * @property {number | null} [padding_idx] The id of the padding row. As in PyTorch, `embedding`
 *   reads it like any other, and `embedding_bag` skips it.
 *
 * @typedef {object} TorchBagging
 * @property {TensorLike | null} [offsets] Where each bag starts in a 1-D `input`.
 * @property {"sum" | "mean" | "max" | null} [mode] How the rows of a bag are combined. The default is
 *   "mean".
 * @property {TensorLike | null} [per_sample_weights] A factor for each id. It needs the mode "sum".
 * @property {boolean | null} [include_last_offset] Whether `offsets` ends with the length of `input`.
 *
 * @typedef {object} TorchIncludeSelf
 * @property {boolean | null} [include_self] Whether an element's old value is combined with the new
 *   ones. The default is true.
 *
 * @typedef {object} TorchAccumulate
 * @property {boolean | null} [accumulate] True to add the values to the elements that are there.
 */

/**
 * @typedef {object} TvmMode
 * @property {"fast" | "clip" | "wrap" | "nan" | null} [mode] What an index outside its axis does.
 *   "fast" gives an unspecified element; "clip" moves to the nearest end; "wrap" goes round; and
 *   "nan" gives NaN. Without a mode it throws an IndexError, where TVM would run as "fast".
 *
 * @typedef {object} RelaxAxis
 * @property {number | null} [axis] The axis to pick along. Only 1-D data may go without it.
 *
 * @typedef {object} RelaxWeights
 * @property {TensorLike | null} [weights] A factor for each class. The default is 1 for all.
 */

/**
 * @template Name
 * @typedef {object} JaxMode
 * @property {Name | null} [mode] What an index outside its axis does. "fill" or "drop" reads
 *   `fill_value` and writes nothing; "clip" moves to the nearest end; "wrap", which only `take` has,
 *   goes round; and "promise_in_bounds" is for indices that are known to be good.
 */

/**
 * @typedef {object} JaxFill
 * @property {ModeOptions["fillValue"]} [fill_value] What the mode "fill" gives. The default is NaN, a
 *   signed type's minimum, an unsigned type's maximum, or true.
 *
 * @typedef {object} JaxNegatives
 * @property {boolean | null} [wrap_negative_indices] Whether a negative index counts from the end. If
 *   not, it is outside its axis. The default is true, except in `take_along_axis` under
 *   "promise_in_bounds".
 *
 * @typedef {JaxMode<"clip" | "fill" | "drop" | "promise_in_bounds"> & JaxNegatives} JaxAtMode
 */

/**
 * @template Result
 * @typedef {(values: TensorLike, options?: JaxAtMode | null) => Result} JaxUpdate
 */

/**
 * @template Result
 * @typedef {object} JaxIndexed
 * @property {(options?: JaxAtMode & JaxFill | null) => Result} get Reads the elements. By default an
 *   index outside its axis reads the nearest end.
 * @property {JaxUpdate<Result>} set Gives a copy with the elements replaced by `values`.
 * @property {JaxUpdate<Result>} add Gives a copy with `values` added to the elements.
 * @property {JaxUpdate<Result>} multiply Gives a copy with the elements multiplied by `values`.
 * @property {JaxUpdate<Result>} min Gives a copy with the lesser of each element and its value.
 * @property {JaxUpdate<Result>} max Gives a copy with the greater of each element and its value.
 */

/**
 * @typedef {object} TensorflowAxis
 * @property {number | null} [axis] The axis to pick along. The default is `batch_dims`.
 *
 * @typedef {object} WebnnLabel
 * @property {string | null} [label] A name for this call, which its error messages then carry.
 */

export {};
