// The element types, and the array classes that hold them.
import { fault, shown } from "./errors.js";

/**
 * @typedef {Float64Array} Numbers Stands for any typed array, whose methods differ only in type.
 * @typedef {Float64ArrayConstructor} NumbersClass
 * @typedef {{ id: number, name: string, Class: NumbersClass, dtype: ElementType }} ArrayKind
 *
 * @typedef {object} ElementType
 * @property {import("./types.js").Dtype} name
 * @property {number} code Its ndg_dtype.
 * @property {number} bytes
 * @property {number} parts How many entries of its array an element takes.
 * @property {number} shift An entry has 2 ** shift bytes.
 * @property {string[]} holders The classes that can hold it; the first is used to allocate.
 */

const BYTES = ["Uint8Array", "Uint8ClampedArray"];

/** @type {[string, number, ...string[]][]} In the order of ndg_dtype. */
const TABLE = [
  ["bool", 1, ...BYTES],
  ["int8", 1, "Int8Array"],
  ["uint8", 1, ...BYTES],
  ["int16", 2, "Int16Array"],
  ["uint16", 2, "Uint16Array"],
  ["int32", 4, "Int32Array"],
  ["uint32", 4, "Uint32Array"],
  ["int64", 8, "BigInt64Array"],
  ["uint64", 8, "BigUint64Array"],
  ["float16", 2, "Uint16Array", "Float16Array"],
  ["bfloat16", 2, "Uint16Array"],
  ["float32", 4, "Float32Array"],
  ["float64", 8, "Float64Array"],
  ["complex64", 8, "Float32Array"],
  ["complex128", 16, "Float64Array"],
  ["string", 1, "Array"],
  ["iota", 1],
];

/** The element types by code. */
export const ELEMENT_TYPES = TABLE.map(([name, bytes, ...holders], code) => {
  const parts = name.startsWith("complex") ? 2 : 1;
  return /** @type {ElementType} */ ({
    name,
    code,
    bytes,
    parts,
    shift: Math.log2(bytes / parts) | 0,
    holders,
  });
});

/** Has no storage: the element at position p is p. Not offered to users. */
export const IOTA = ELEMENT_TYPES[TABLE.length - 1];

const byName = new Map(ELEMENT_TYPES.slice(0, -1).map((dtype) => [String(dtype.name), dtype]));

/** @param {unknown} name */
export const findDtype = (name) => byName.get(/** @type {string} */ (name));

/** @param {unknown} name */
export function dtypeNamed(name) {
  const dtype = findDtype(name);
  if (dtype) return dtype;
  throw fault(
    TypeError,
    `unknown dtype ${shown(name)} for a tensor; use one of ${[...byName.keys()].join(", ")}; a table in a stored format, such as "q4_0", is read by embedding`,
  );
}

export const BOOL = dtypeNamed("bool");
export const UINT8 = dtypeNamed("uint8");
export const INT32 = dtypeNamed("int32");
export const INT64 = dtypeNamed("int64");
export const FLOAT32 = dtypeNamed("float32");
export const FLOAT64 = dtypeNamed("float64");
export const STRING = dtypeNamed("string");

/** @param {ElementType} dtype */
export const isInteger = ({ code }) => code > BOOL.code && code <= INT64.code + 1;

/**
 * Data that is being explained passes for floats.
 * @param {ElementType} dtype
 */
export const isFloat = (dtype) => dtype.name.includes("float") || dtype === IOTA;

/** @type {Map<string | undefined, ArrayKind>} */
const kinds = new Map();
// A class's own dtype is the first that it can hold, bool aside.
for (const dtype of ELEMENT_TYPES.slice(1)) {
  for (const name of dtype.holders) {
    const Class = Reflect.get(globalThis, name);
    if (!kinds.has(name)) kinds.set(name, { id: kinds.size, name, Class, dtype });
  }
}

/**
 * The typed arrays' own getter, which works across realms and which no subclass can replace.
 * @type {(key: string | symbol) => any}
 */
const builtIn = (key) =>
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), key)?.get;
const [classNameOf, trueLength] = [Symbol.toStringTag, "length"].map(builtIn);

/** @type {(array: ArrayLike<unknown>) => number} */
export const lengthOf = (array) => (Array.isArray(array) ? array.length : trueLength.call(array));

/**
 * The kind of a typed array from any realm, or undefined for anything else.
 * @param {unknown} value
 */
export const kindOf = (value) => kinds.get(classNameOf.call(value));

/** @param {ElementType} dtype */
export const kindFor = (dtype) => /** @type {ArrayKind} */ (kinds.get(dtype.holders[0]));
