// Typed arrays of any class and realm. Their built-in getters are used, which no subclass can
// replace, so none of the caller's code runs once the arguments have been read.
import { fault } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { BOOL, ELEMENT_TYPES, STRING } from "./dtypes.js";
import { checkArraySize } from "./heap.js";

/** @import { ElementType } from "./dtypes.js" */

/**
 * @typedef {Float64Array} Numbers Stands for any typed array, whose methods differ only in type.
 *
 * @typedef {object} ArrayType A class of array.
 * @property {number} id
 * @property {string} name
 * @property {Float64ArrayConstructor} Class This realm's.
 * @property {ElementType} dtype What it holds unless told otherwise.
 *
 * @typedef {{ dtype: ElementType, arrayType: ArrayType, shape: number[], length: number }} ResultLayout
 */

/** @type {Map<string | undefined, ArrayType>} */
const arrayTypes = new Map();
// A class's own dtype is the first that it can hold, bool aside.
for (const dtype of ELEMENT_TYPES.filter((each) => each !== BOOL)) {
  for (const name of dtype.holders) {
    const Class = Reflect.get(globalThis, name);
    if (!arrayTypes.has(name)) arrayTypes.set(name, { id: arrayTypes.size, name, Class, dtype });
  }
}

/** @type {(key: string | symbol) => any} */
const builtIn = (key) =>
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), key)?.get;
const getClassName = builtIn(Symbol.toStringTag);
const [getLength, getBuffer] = [builtIn("length"), builtIn("buffer")];
const [getByteOffset, getByteLength] = [builtIn("byteOffset"), builtIn("byteLength")];

/** @type {(array: ArrayLike<unknown>) => number} */
export const lengthOf = (array) => (Array.isArray(array) ? array.length : getLength.call(array));

/** @type {(array: Numbers) => ArrayBuffer} */
export const bufferOf = (array) => getBuffer.call(array);

/** @type {(array: Numbers) => number} */
export const byteOffsetOf = (array) => getByteOffset.call(array);

/** @type {(array: Numbers) => number} */
export const byteLengthOf = (array) => getByteLength.call(array);

const { set } = Int8Array.prototype;

/** @type {(target: Numbers, source: Numbers, at?: number) => void} */
export const copyInto = (target, source, at) => set.call(target, source, at);

/**
 * The type of a typed array, or undefined for anything else.
 * @param {unknown} value
 */
export const arrayTypeOf = (value) => arrayTypes.get(getClassName.call(value));

/** @param {string} name */
export const arrayTypeNamed = (name) => /** @type {ArrayType} */ (arrayTypes.get(name));

const usualTypes = ELEMENT_TYPES.map(({ holders }) => arrayTypeNamed(holders[0]));

/** @param {ElementType} dtype */
export const arrayTypeFor = (dtype) => usualTypes[dtype.code];

/**
 * @param {ResultLayout} layout
 * @returns {Numbers}
 */
export function newArray({ dtype, arrayType, shape, length }) {
  if (dtype === STRING) checkArraySize([length], "the result");
  try {
    return new arrayType.Class(length);
  } catch (cause) {
    const size = `${dtype.name} ${list(shape)} takes ${(length / dtype.parts) * dtype.bytes} bytes`;
    const text = `the result is too large: ${size}, above this host's limit for one array`;
    throw fault(RangeError, text, { cause });
  }
}

/** @param {ArrayBufferLike} buffer */
export const isShared = (buffer) => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/**
 * Whether writing to one array could change another. Two shared buffers may be the same memory.
 * @param {Numbers} a
 * @param {Numbers} b
 */
export function overlap(a, b) {
  if (Array.isArray(a)) return false;
  const distance = byteOffsetOf(b) - byteOffsetOf(a);
  if (distance >= byteLengthOf(a) || -distance >= byteLengthOf(b)) return false;
  const [first, second] = [bufferOf(a), bufferOf(b)];
  return first === second || (isShared(first) && isShared(second));
}
