// Works out the type of a result from the types of the arguments.

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { Dtype, Nested, Scaling, StoredFormat, TableDtype, TypedArray } from "./tensors.js"
 */

/**
 * The same class of typed array, on a buffer of its own.
 * @template T
 * @typedef {T extends { slice(): infer Copy } ? Copy : T} Fresh
 */

/**
 * The class of `data` in a tensor allocated with dtype `D`.
 * @template {Dtype | StoredFormat} D
 * @typedef {(Record<StoredFormat, Uint8Array> & { bool: Uint8Array, int8: Int8Array,
 *   uint8: Uint8Array, int16: Int16Array, uint16: Uint16Array, int32: Int32Array,
 *   uint32: Uint32Array, int64: BigInt64Array, uint64: BigUint64Array, float16: Uint16Array,
 *   bfloat16: Uint16Array, float32: Float32Array, float64: Float64Array, complex64: Float32Array,
 *   complex128: Float64Array, string: string[] })[D]} ArrayOf
 */

/**
 * The class of array that holds the values of a `T`. The first case is that of `any`.
 * @template T
 * @typedef {0 extends 1 & T ? Fresh<ArrayOf<Dtype>>
 *   : T extends number ? Fresh<Float64Array> : T extends bigint ? Fresh<BigInt64Array>
 *   : T extends boolean ? Fresh<Uint8Array> : T extends string ? string[]
 *   : T extends readonly (infer Item)[] ? ArrayFor<Item>
 *   : T extends Uint8Array ? Fresh<Uint8Array> : T extends TypedArray ? Fresh<T>
 *   : TypedArray | string[]} ArrayFor
 */

/**
 * The class of `data` in a result that is read from a `T`.
 * @template T
 * @typedef {T extends { data: infer Data } ? ArrayFor<Data> : ArrayFor<T>} DataOf
 */

/**
 * The dtype of an array or a value that names none. Like `Tensor`, it has `any` for "not known".
 * @template T
 * @typedef {T extends number ? "float64" : T extends bigint ? "int64" : T extends boolean ? "bool"
 *   : T extends string ? "string" : T extends readonly (infer Item)[] ? BareDtype<Item>
 *   : T extends Uint8ClampedArray ? "uint8"
 *   : T extends { [Symbol.toStringTag]: `${"Big" | ""}${infer Name}Array` }
 *     ? Extract<Dtype, Lowercase<Name>> : any} BareDtype
 */

/**
 * The dtype of `Data` that is said to be a `Name`. If that could be any name, the class of the array
 * still settles it, unless several dtypes share the class.
 * @template Data, Name
 * @typedef {Name extends null | undefined ? BareDtype<Data> : Name extends Dtype | StoredFormat ? Name
 *   : Data extends Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array | Float64Array ? any
 *   : BareDtype<Data>} NamedDtype
 */

/**
 * The dtype of a `T`, and so of a result that is read from it. An ndarray's own name is not used.
 * @template T
 * @typedef {T extends Tensor<infer Data, infer Name> ? (0 extends 1 & Name ? NamedDtype<Data, string> : Name)
 *   : T extends { data: infer Data }
 *     ? T extends { stride: readonly number[] } ? BareDtype<Data>
 *     : "dtype" extends keyof T ? NamedDtype<Data, T["dtype"]>
 *     : "type" extends keyof T ? NamedDtype<Data, T["type"]> : BareDtype<Data>
 *   : BareDtype<T>} DtypeOf
 */

/**
 * A Float16Array or a Uint16Array, by the host and the input.
 * @typedef {Fresh<Uint16Array> | (typeof globalThis extends { Float16Array: { prototype: infer Native } }
 *   ? Fresh<Native> : never)} Halves
 */

/**
 * The class of `data` in a result that would be `Data`, if the option `dtype` is `D`.
 * @template Data, D
 * @typedef {D extends "float16" ? Halves : D extends Dtype ? Fresh<ArrayOf<D>> : Data} Converted
 */

/**
 * The dtype of a result that would be `Name`, if the option `dtype` is `D`. The name is looked up,
 * since the compiler would infer a bare `D` from the type that the caller assigns the result to.
 * @template Name, D
 * @typedef {D extends Dtype ? { [Each in Dtype]: Each }[D] : Name} ConvertedDtype
 */

/** @typedef {Tensor<Fresh<Uint8Array>, "bool">} Mask */
/** @typedef {Tensor<Fresh<Int32Array>, "int32">} Positions */

/** @typedef {{ scales: Tensor<Fresh<Float32Array>, "float32"> }} RowScales */
/** @typedef {{ indices: Positions, scores: Tensor<Fresh<Float32Array>, "float32"> }} Nearest */

/**
 * What `quantize` gives.
 * @template {Dtype | StoredFormat} D
 * @typedef {D extends "int8" ? Tensor<Fresh<Int8Array>, D> & RowScales
 *   : Tensor<D extends "float16" ? Halves : Fresh<ArrayOf<D>>, D>} Quantized
 */

/**
 * Which of the two tensors of `where` settles the dtype.
 * @template A, B
 * @typedef {A extends Nested ? (B extends Nested ? (BareDtype<A> extends "int64" ? A
 *   : BareDtype<B> extends "bool" ? A : B) : B) : A} Chosen
 */

/**
 * What `cumsum` gives for a dtype.
 * @template Name
 * @typedef {0 extends 1 & Name ? Tensor<Fresh<ArrayOf<Exclude<Dtype, "string">>>>
 *   : Name extends "int64" | "uint64" | "float32" | "float64" | "complex64" | "complex128"
 *     ? Tensor<Fresh<ArrayOf<Name>>, Name>
 *   : Name extends "float16" | "bfloat16" ? Tensor<Fresh<Float32Array>, "float32"> : Positions} Summed
 */

/**
 * Any array that holds a table or its factors. Picked from a list, it loses its own name, which a
 * consumer's declarations could not import.
 * @typedef {[Fresh<ArrayOf<TableDtype>>][0]} RealArray
 */

/**
 * The scales, zero points, biases and block size of a table that is made from a `T`.
 * @template T
 * @template [Factor=Tensor<RealArray>]
 * @typedef {0 extends 1 & T ? unknown : T extends unknown
 *   ? [keyof T & keyof Scaling] extends [never] ? unknown
 *   : { [Key in keyof T as Key & keyof Scaling]: (Key extends "blockSize" ? number : Factor)
 *     | (T[Key] extends {} ? never : undefined) } : never} FactorsOf
 */

/**
 * A table of any dtype, which tells the class of its `data`.
 * @typedef {{ [D in TableDtype]: Tensor<ArrayOf<D>, D> }[TableDtype]
 *   & { [Key in keyof Scaling]?: Key extends "blockSize" ? number : Tensor<RealArray, any> }} AnyTable
 */

/**
 * What `asTensor` gives.
 * @template Data, Name
 * @typedef {{ data: Data, shape: number[], dtype: Name, strides: number[], offset: number }} Described
 */

/**
 * What a write to a `T` returns, if its option `copy` is `C`.
 * @template T, C
 * @typedef {C extends true ? Tensor<DataOf<T>, DtypeOf<T>> : T} Written
 */

/**
 * What `takeEach` gives for a `T`.
 * @template T
 * @typedef {{ -readonly [Key in keyof T]: T[Key] extends readonly (infer Entry)[] ? Entry[]
 *   : T[Key] extends TypedArray ? ArrayFor<T[Key]> : Tensor<DataOf<T[Key]>, DtypeOf<T[Key]>> & FactorsOf<T[Key]> }} TakenEach
 */

export {};
