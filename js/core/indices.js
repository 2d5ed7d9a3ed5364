// Reads a tensor of indices, or a mask, into a form that the engine takes.
import { FLOAT64, INT32, INT64, IOTA, STRING, isInteger, kindFor } from "./dtypes.js";
import { copyOf, isInMemory } from "./engine.js";
import { fault, term } from "./errors.js";
import { viewOf } from "./forms.js";
import { SMALL_BYTES } from "./lowering.js";
import { isRowMajor, sizeOf, stridesOf } from "./shapes.js";
import { View, currentData, iota } from "./view.js";

export const INDICES = term("indices");

/**
 * A view of the same elements whose storage holds each once, in row-major order.
 * @param {View} view
 */
function compacted(view) {
  const strides = stridesOf(view);
  const shape = view.shape.map((size, axis) => (strides[axis] === 0 ? Math.min(size, 1) : size));
  const distinct = view.restrided(shape, strides);
  if (isRowMajor(distinct) && view.length === sizeOf(shape) * view.dtype.parts) return view;
  const copy = new View(copyOf(distinct), view.kind, view.dtype, view.shape, view.what);
  copy.strides = stridesOf({ shape }).map((stride, axis) => (strides[axis] === 0 ? 0 : stride));
  copy.role = view.role;
  return copy;
}

/**
 * The engine fetches plain indices and masks a span at a time, which suits only compact ones.
 * @param {View} view
 */
function streamable(view) {
  const fits = view.strides === null || view.dtype === IOTA || view.data.byteLength <= SMALL_BYTES;
  return fits || isInMemory(view) ? view : compacted(view);
}

/**
 * @param {number} value
 * @param {string} what
 * @param {string} which
 */
const notInteger = (value, what, which) =>
  fault(
    TypeError,
    `${what} must be integers${Number.isInteger(value) ? " up to 2^53 - 1, or bigints" : ""}, but ${which} is ${value}`,
  );

/**
 * Converts float64 indices, so that a fraction is refused before anything is written.
 * @param {View} view
 */
function asIntegers(view) {
  const numbers = currentData(view);
  /** @type {Int32Array | BigInt64Array} */
  let integers = new Int32Array(view.length);
  let i = 0;
  while (i < view.length && (integers[i] = numbers[i] | 0) === numbers[i]) i++;
  if (i < view.length) {
    integers = BigInt64Array.from(numbers, (value, at) => {
      if (Number.isSafeInteger(value)) return BigInt(value);
      throw notInteger(value, view.what, `entry ${at}`);
    });
  }
  const dtype = i < view.length ? INT64 : INT32;
  const converted = new View(integers, kindFor(dtype), dtype, view.shape, view.what);
  converted.strides = view.strides;
  converted.offset = view.offset;
  converted.role = "numbers";
  converted.givenShape = view.givenShape;
  return converted;
}

/**
 * @param {unknown} given
 * @param {string} [what] Its name in messages.
 * @returns {View}
 */
export function indicesOf(given, what = INDICES) {
  if (typeof given === "number") {
    if (!Number.isSafeInteger(given)) throw notInteger(given, what, "it");
    const view = iota([], what);
    view.offset = given;
    return view;
  }
  const view = viewOf(given, what, INT32);
  if (isInteger(view.dtype) || view.dtype === IOTA) return streamable(view);
  if (view.dtype === FLOAT64) return asIntegers(view.strides === null ? view : compacted(view));
  throw fault(
    TypeError,
    `${view.what} must have an integer dtype, or be plain numbers, not ${view.dtype.name}`,
  );
}

export const MASK = term("mask");

/**
 * @param {unknown} given
 * @param {string} [what] Its name in messages.
 */
export function maskOf(given, what = MASK) {
  const view = viewOf(given, what);
  if (view.dtype === STRING) throw fault(TypeError, `${view.what} must hold booleans or numbers`);
  view.role = "mask";
  return streamable(view);
}
