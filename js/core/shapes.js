// Shapes and strides, and reading the integers that they are made of.
import { kindOf } from "./dtypes.js";
import { ShapeError, fault, list, shown } from "./errors.js";
import { MAX_RANK, rankFault } from "./nested.js";

/** @param {readonly number[]} shape */
export function sizeOf(shape) {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size = shape[axis] === 0 ? 0 : size * shape[axis];
  return size;
}

/** @param {{ shape: readonly number[], strides?: number[] | null }} view */
export function stridesOf({ shape, strides }) {
  return (
    strides ??
    shape.map((_, axis) => Math.min(sizeOf(shape.slice(axis + 1)), Number.MAX_SAFE_INTEGER))
  );
}

/** @param {{ shape: readonly number[], strides: number[] | null }} view */
export function isRowMajor({ shape, strides }) {
  if (strides === null || shape.includes(0)) return true;
  return stridesOf({ shape }).every(
    (stride, axis) => shape[axis] === 1 || strides[axis] === stride,
  );
}

/**
 * Copies a list of safe integers.
 * @param {any} given
 * @param {string} what
 * @returns {number[]}
 */
export function readIntegers(given, what) {
  if (!Array.isArray(given) && !kindOf(given)) {
    throw fault(TypeError, `${what} must be an array of integers, not ${shown(given)}`);
  }
  const length = given.length;
  if (length > MAX_RANK) throw rankFault(length, what);
  const integers = new Array(length);
  for (let i = 0; i < length; i++) integers[i] = readInteger(given[i], what, "hold integers");
  return integers;
}

/**
 * @param {unknown} given
 * @param {string} what
 * @param {string} [must]
 */
export function readInteger(given, what, must = "be an integer") {
  if (typeof given === "number" && (given | 0) === given) return given | 0;
  const value = /** @type {number} */ (typeof given === "bigint" ? Number(given) : given);
  if (Number.isSafeInteger(value)) return value;
  if (!Number.isInteger(value)) throw fault(TypeError, `${what} must ${must}, not ${shown(given)}`);
  throw fault(RangeError, `${what} has the value ${given}, beyond the limit of 2^53 - 1`);
}

/**
 * @param {unknown} given
 * @param {string} what
 */
export function readShape(given, what) {
  const shape = readIntegers(given, what);
  for (let axis = 0; axis < shape.length; axis++) {
    if (shape[axis] < 0) throw fault(ShapeError, `${what}, ${list(shape)}, has a negative size`);
  }
  return shape;
}

/** @type {(a: readonly number[], b: readonly number[]) => boolean} */
export const sameShape = (a, b) =>
  a.length === b.length && a.every((size, axis) => size === b[axis]);

/**
 * The coordinates of a row-major position.
 * @type {(position: number, shape: number[]) => number[]}
 */
export const coordinatesOf = (position, shape) =>
  stridesOf({ shape }).map((stride, axis) => Math.floor(position / stride) % shape[axis]);
