// The element types.
import {
  DTYPE_NAMES,
  FORMAT_TABLE,
  NDG_FLOAT64,
  NDG_INT8,
  NDG_IOTA,
  NDG_OPAQUE,
  NDG_UINT64,
} from "../../generated/boundary.js";
import { fault } from "../errors/fault.js";
import { shown } from "../errors/phrases.js";

/** @import { Dtype } from "../types.js" */

/**
 * @typedef {object} ElementType
 * @property {Dtype} name
 * @property {number} code Its ndg_dtype.
 * @property {number} bytes
 * @property {number} parts How many entries of its array an element takes.
 * @property {number} shift An entry has 2 ** shift bytes.
 * @property {string[]} holders The classes that can hold it; the first is used to allocate.
 */

const BYTES = ["Uint8Array", "Uint8ClampedArray"];

/** @type {Record<string, [bytes: number, ...holders: string[]]>} By the name in C. */
const STORAGE = {
  bool: [1, ...BYTES],
  int8: [1, "Int8Array"],
  uint8: [1, ...BYTES],
  int16: [2, "Int16Array"],
  uint16: [2, "Uint16Array"],
  int32: [4, "Int32Array"],
  uint32: [4, "Uint32Array"],
  int64: [8, "BigInt64Array"],
  uint64: [8, "BigUint64Array"],
  float16: [2, "Uint16Array", "Float16Array"],
  bfloat16: [2, "Uint16Array"],
  float32: [4, "Float32Array"],
  float64: [8, "Float64Array"],
  complex64: [8, "Float32Array"],
  complex128: [16, "Float64Array"],
  opaque: [1, "Array"],
  iota: [1],
};

/** The element types by code. */
export const ELEMENT_TYPES = DTYPE_NAMES.map((nameInC, code) => {
  const [bytes, ...holders] = STORAGE[nameInC];
  const name = code === NDG_OPAQUE ? "string" : nameInC;
  const parts = name.startsWith("complex") ? 2 : 1;
  const shift = Math.log2(bytes / parts) | 0;
  return /** @type {ElementType} */ ({ name, code, bytes, parts, shift, holders });
});

/** Has no storage: the element at position p is p. Not offered to users. */
export const IOTA = ELEMENT_TYPES[NDG_IOTA];

const byName = new Map(
  ELEMENT_TYPES.filter((dtype) => dtype !== IOTA).map((dtype) => [String(dtype.name), dtype]),
);

/** @param {unknown} name */
export const findDtype = (name) => byName.get(/** @type {string} */ (name));

/** @param {unknown} name */
export function dtypeNamed(name) {
  const dtype = findDtype(name);
  if (dtype) return dtype;
  const names = new Set([...byName.keys(), ...FORMAT_TABLE.map(([format]) => format)]);
  throw fault(TypeError, `unknown dtype ${shown(name)}; use one of ${[...names].join(", ")}`);
}

export const BOOL = dtypeNamed("bool");
export const UINT8 = dtypeNamed("uint8");
export const INT32 = dtypeNamed("int32");
export const INT64 = dtypeNamed("int64");
export const UINT64 = dtypeNamed("uint64");
export const FLOAT32 = dtypeNamed("float32");
export const FLOAT64 = dtypeNamed("float64");
export const STRING = dtypeNamed("string");

/** @param {ElementType} dtype */
export const isInteger = ({ code }) => code >= NDG_INT8 && code <= NDG_UINT64;

/** @param {ElementType} dtype */
export const isFloat = ({ name }) => name.includes("float");

/** @param {ElementType} dtype */
export const isShortFloat = ({ name }) => name.endsWith("float16");

/** @param {ElementType} dtype */
export const isReal = (dtype) => dtype.code <= NDG_FLOAT64 || isFloat(dtype);

/** @param {ElementType} dtype */
export const hasStorage = ({ code }) => code !== NDG_IOTA;
