// Shapes and strides, and reading the integers that they are made of.
import { NDG_MAX_RANK } from "../../generated/boundary.js";
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { list, rankFault, shown } from "../errors/phrases.js";
import { arrayTypeOf } from "./arrays.js";

/** @param {readonly number[]} shape */
export function sizeOf(shape) {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size = shape[axis] === 0 ? 0 : size * shape[axis];
  return size;
}

/** @param {{ shape: readonly number[], strides?: number[] | null }} view */
export function stridesOf({ shape, strides }) {
  if (strides) return strides;
  /** @type {number[]} */
  const rowMajor = new Array(shape.length);
  for (let axis = shape.length - 1, stride = 1; axis >= 0; axis--) {
    rowMajor[axis] = stride;
    // Only in an empty tensor, or one that will be refused, can the product be too large.
    stride = Math.min(stride * shape[axis], Number.MAX_SAFE_INTEGER);
  }
  return rowMajor;
}

/** @param {{ shape: readonly number[], strides: number[] | null }} view */
export function isRowMajor({ shape, strides }) {
  if (strides === null) return true;
  let fits = strides.length === shape.length;
  for (let axis = shape.length - 1, inner = 1; axis >= 0; inner *= shape[axis--])
    fits &&= shape[axis] === 1 || strides[axis] === inner;
  return fits || (shape.includes(0) && strides.length === shape.length);
}

/**
 * Whether two elements of a view could be the same: false if each stride steps over all smaller ones.
 * @param {{ shape: readonly number[], strides: number[] | null }} view
 */
export function mayOverlapItself({ shape, strides }) {
  if (strides === null || shape.includes(0)) return false;
  const axes = shape.map((size, axis) => [Math.abs(strides[axis]), size]);
  let span = 1;
  for (const [stride, size] of axes.sort((a, b) => a[0] - b[0])) {
    if (size > 1 && stride < span) return true;
    span += stride * (size - 1);
  }
  return false;
}

/** @type {(name: string, owner?: string) => string} Joined only for a message, since that takes time. */
const labelOf = (name, owner) => (owner ? `${name} of ${owner}` : name);

/** @type {(given: unknown, name: string, owner: string | undefined, must: string) => Error} */
const kindFault = (given, name, owner, must) =>
  fault(TypeError, `${labelOf(name, owner)} must ${must}, not ${shown(given)}`);

/**
 * Copies a list of safe integers, which may be a field of the argument `owner`.
 * @type {(given: any, name: string, owner?: string) => number[]}
 */
export function readIntegers(given, name, owner) {
  if (!Array.isArray(given) && !arrayTypeOf(given))
    throw kindFault(given, name, owner, "be an array of integers");
  const length = given.length;
  if (length > NDG_MAX_RANK) throw rankFault(length, labelOf(name, owner));
  const integers = new Array(length);
  for (let i = 0; i < length; i++)
    integers[i] = readInteger(given[i], name, owner, "hold integers");
  return integers;
}

/** @type {(given: unknown, name: string, owner?: string, must?: string) => number} */
export function readInteger(given, name, owner, must = "be an integer") {
  if (typeof given === "number" && (given | 0) === given) return given | 0;
  const value = /** @type {number} */ (typeof given === "bigint" ? Number(given) : given);
  if (Number.isSafeInteger(value)) return value;
  if (!Number.isInteger(value)) throw kindFault(given, name, owner, must);
  const problem = `has the value ${given}, beyond the limit of 2^53 - 1`;
  throw fault(RangeError, `${labelOf(name, owner)} ${problem}`);
}

/** @type {typeof readIntegers} */
export function readShape(given, name, owner) {
  const shape = readIntegers(given, name, owner);
  if (!shape.some((size) => size < 0)) return shape;
  throw fault(ShapeError, `${labelOf(name, owner)}, ${list(shape)}, has a negative size`);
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
