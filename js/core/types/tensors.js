// The forms in which a function takes a tensor.

/**
 * The type of a tensor's elements.
 * @typedef {"bool" | "int8" | "uint8" | "int16" | "uint16" | "int32" | "uint32" | "int64" | "uint64"
 *   | "float16" | "bfloat16" | "float32" | "float64" | "complex64" | "complex128" | "string"} Dtype
 */

/**
 * A compressed format that only an embedding table can have. Its data is bytes.
 * @typedef {"float8e4m3fn" | "float8e5m2" | "int2" | "uint2" | "int4" | "uint4" | "q4_0" | "q4_1"
 *   | "q5_0" | "q5_1" | "q8_0" | "q2_k" | "q3_k" | "q4_k" | "q5_k" | "q6_k" | "iq4_nl" | "iq4_xs"
 *   | "iq3_s" | "q1_0" | "q2_0" | "bit"} StoredFormat
 */

/**
 * The ways in which an embedding table can store its values.
 * @typedef {Exclude<Dtype, "complex64" | "complex128" | "string"> | StoredFormat} TableDtype
 */

/** @typedef {number | bigint | boolean | string} Scalar */

/**
 * Any typed array. It is described by its members, since not every `lib` has Float16Array.
 * @typedef {ArrayBufferView & ArrayLike<number | bigint> & Iterable<number | bigint>
 *   & { readonly BYTES_PER_ELEMENT: number }} TypedArray
 */

/** @typedef {TypedArray | readonly Scalar[]} Storage */

/**
 * @typedef {{ readonly [i: number]: Scalar | TypedArray | NestedArray } & readonly unknown[]} NestedArray
 * @typedef {Scalar | NestedArray} Nested
 */

/**
 * @typedef {object} ShapedData
 * @property {Storage} data The elements, in one flat array.
 * @property {readonly number[]} shape The length of each axis, such as `[rows, columns]`.
 * @property {Dtype | StoredFormat | (string & {}) | null} [dtype] The type of the elements. It is
 *   needed only where the class of `data` does not tell, as for "bool" in a Uint8Array.
 * @property {readonly number[] | null} [strides] How many elements apart neighbours lie on each
 *   axis. By default, each row follows the one before it.
 * @property {number | null} [offset] With `strides`, the place in `data` of the first element.
 */

/**
 * Our own form, that of the ndarray package, or that of ONNX Runtime and transformers.js.
 * @typedef {ShapedData
 *   | { data: Storage, shape: readonly number[], stride: readonly number[], offset: number }
 *   | { data: Storage, dims: readonly number[], type?: string }} TensorObject
 */

/**
 * A typed array, nested arrays, a single value, an object such as `{ data, shape }`, or a tensor of
 * ONNX Runtime, transformers.js or ndarray.
 * @typedef {TypedArray | Nested | TensorObject} TensorLike
 */

/**
 * What the ndarray and npyjs packages call their element types, where their names are not ours.
 * @typedef {"array" | "generic" | "buffer" | "uint8_clamped" | "bigint64" | "biguint64"
 *   | `${"b" | "i" | "u" | "f" | "c" | "U"}${number}`} ForeignDtype
 */

/**
 * Refuses a misspelt `dtype`, and lets a plain `string` through. The name `N` is inferred apart from
 * the tensor's own type, so that a caller's generic function can still pass its tensor on.
 * @template N
 * @typedef {{ dtype?: [Extract<Dtype | StoredFormat, N> | Extract<N, ForeignDtype>] extends [never]
 *   ? Dtype | StoredFormat | null : N | null }} KnownDtype
 */

/**
 * One of the things between the brackets of NumPy's `x[…]`: an integer, a tensor of indices, a mask
 * of booleans, a slice such as "1:-1", "..." for all the remaining axes, or null for a new axis.
 * @typedef {TensorLike | null} Item
 */

/**
 * For integers of 2, 4 or 8 bits and floats of 8, whose values are `(q - zeroPoint) * scale + bias`.
 * @typedef {object} Scaling
 * @property {TensorLike | null} [scales] What the integers are multiplied by: one for the table, one
 *   for each row, or with `blockSize` the shape `[rows, ceil(columns / blockSize)]`.
 * @property {TensorLike | null} [zeroPoints] What is first subtracted from them, shaped likewise.
 * @property {TensorLike | null} [biases] What is added at the end, shaped likewise.
 * @property {number | null} [blockSize] How many neighbouring columns share one scale.
 */

/**
 * An embedding table: a tensor of shape `[rows, columns]`, which may be quantised.
 * @typedef {TensorLike | (TensorObject & Scaling)} TableLike
 */

/** @typedef {readonly (TypedArray | readonly Scalar[])[]} Lists Flat lists, of any lengths. */

export {};
