// Reads the commonest forms of tensor without making a view, for the small take. Anything unusual,
// errors included, gives undefined, and is left to forms.js.
import { NDG_MAX_RANK } from "../../generated/boundary.js";
import { arrayTypeOf, lengthOf } from "./arrays.js";
import { findDtype } from "./dtypes.js";
import { mentionsFactors } from "./encoding.js";
import { mentionsLayout } from "./foreign.js";
import { Resident, ownerOf } from "./resident.js";

/**
 * @import { ArrayType, Numbers } from "./arrays.js"
 * @import { ElementType } from "./dtypes.js"
 */

/**
 * A row-major tensor, with one entry of its array for each element.
 * @typedef {object} Dense
 * @property {Numbers} data
 * @property {number} length
 * @property {ArrayType} arrayType
 * @property {ElementType} dtype
 * @property {number[] | null} shape Null for a bare typed array.
 * @property {Resident | null} owner
 */

/** @type {(value: unknown) => value is number} */
export const isWord = (value) => typeof value === "number" && (value | 0) === value;

/**
 * A copy of a shape that has exactly `length` elements.
 * @param {unknown} given
 * @param {number} length
 */
function readSizes(given, length) {
  if (!Array.isArray(given)) return;
  const rank = given.length;
  if (rank > NDG_MAX_RANK) return;
  /** @type {number[]} */
  const shape = new Array(rank);
  let size = 1;
  for (let axis = 0; axis < rank; axis++) {
    const each = given[axis];
    if (!isWord(each) || each < 1) return;
    size *= shape[axis] = each;
  }
  return size === length ? shape : undefined;
}

/**
 * @param {any} x
 * @returns {Dense | undefined}
 */
export function readDense(x) {
  if (typeof x !== "object" || x === null || Array.isArray(x)) return;
  const isBare = ArrayBuffer.isView(x);
  const data = isBare ? x : Resident.is(x) ? Resident.dataOf(x) : /** @type {any} */ (x).data;
  const arrayType = arrayTypeOf(data);
  if (!arrayType) return;
  const owner = ownerOf(data);
  if (owner && !Resident.dataOf(owner)) return;
  const length = lengthOf(data);
  if (isBare) return { data, length, arrayType, dtype: arrayType.dtype, shape: null, owner };
  const object = /** @type {any} */ (x);
  if ((object.strides ?? object.stride ?? object.offset) != null) return;
  if (mentionsLayout(object) || mentionsFactors(object) || (object.dims && object.shape)) return;
  if (object.dtype && object.type) return;
  const name = object.dtype ?? object.type;
  const dtype = name == null || name === arrayType.dtype.name ? arrayType.dtype : findDtype(name);
  if (dtype !== arrayType.dtype && (dtype?.parts !== 1 || !dtype.holders.includes(arrayType.name)))
    return;
  const shape = readSizes(object.dims ?? object.shape, length);
  return shape && { data, length, arrayType, dtype, shape, owner };
}

/**
 * Whether a tensor is still there, which a later argument's getter may have changed.
 * @param {Dense} tensor
 */
export const isAlive = ({ data, length, owner }) =>
  owner ? Resident.dataOf(owner) !== null : lengthOf(data) >= length;
