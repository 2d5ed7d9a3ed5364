// Copies JavaScript values into flat storage: one value, nested Arrays, or lists of different lengths.
import { NDG_MAX_RANK } from "../../generated/boundary.js";
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { article, list, shown } from "../errors/phrases.js";
import { arrayTypeFor, arrayTypeOf, copyInto, lengthOf, newArray } from "../tensor/arrays.js";
import { BOOL, FLOAT64, INT32, INT64, STRING, UINT64 } from "../tensor/dtypes.js";
import { ENTRY_BYTES, checkArraySize } from "../tensor/heap.js";
import { ownerOf } from "../tensor/resident.js";
import { coordinatesOf, sizeOf } from "../tensor/shapes.js";
import { View } from "../tensor/view.js";

/**
 * @import { ArrayType } from "../tensor/arrays.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 */

/**
 * Copies values to `data` from `at` on, for as long as they suit it, and returns how many did. Each
 * dtype has a loop of its own, since one that stores to many classes is several times slower.
 * @type {Record<string, (values: any, count: number, data: any, at: number, i?: number) => number>}
 */
// prettier-ignore
const COPIERS = {
  int32(values, count, data, at, i = 0) {
    for (let value; i < count && typeof (value = values[i]) === "number" && (value | 0) === value; i++) data[at + i] = value;
    return i;
  },
  float64(values, count, data, at, i = 0) {
    for (let value; i < count && typeof (value = values[i]) === "number"; i++) data[at + i] = value;
    return i;
  },
  bool(values, count, data, at, i = 0) {
    for (let value; i < count && typeof (value = values[i]) === "boolean"; i++) data[at + i] = +value;
    return i;
  },
  other(values, count, data, at, i = 0) {
    const type = Array.isArray(data) ? "string" : "bigint";
    for (let value; i < count && typeof (value = values[i]) === type && (data[at + i] = value, data[at + i] === value);) i++;
    return i;
  },
};

/** @type {(first: unknown, wanted: ElementType) => ElementType} */
function dtypeFor(first, wanted) {
  if (typeof first === "bigint") return wanted === UINT64 ? UINT64 : INT64;
  if (typeof first === "number") return wanted === INT32 ? INT32 : FLOAT64;
  return typeof first === "boolean" ? BOOL : typeof first === "string" ? STRING : FLOAT64;
}

/** @type {(dtype: ElementType, shape: number[], label: string, arrayType?: ArrayType) => View} */
function newView(dtype, shape, label, arrayType = arrayTypeFor(dtype)) {
  const length = sizeOf(shape);
  const view = new View(
    newArray({ dtype, arrayType, shape, length }),
    arrayType,
    dtype,
    shape,
    label,
    length,
  );
  view.isCopy = true;
  return view;
}

/**
 * For what stands `depth` Arrays deep, where the element `at` was to come from.
 * @type {(view: View, item: unknown, at: number, depth: number) => Error}
 */
function misfit(view, item, at, depth) {
  const { label, shape, dtype, listStarts } = view;
  const sizes = shape.map((size) => size || 1);
  const path = listStarts ? view.asGiven([at]) : coordinatesOf(at, sizes).slice(0, depth);
  const place = depth > 0 ? label + list(path) : label;
  const found = Array.isArray(item) ? `has length ${item.length}` : `is ${shown(item)}`;
  const type = dtype === BOOL ? "boolean" : dtype === STRING ? "string" : typeof view.data[0];
  if (Array.isArray(item) || depth < shape.length) {
    const rule = listStarts
      ? "each entry must be a flat list"
      : `it starts with shape ${list(shape)}`;
    return fault(ShapeError, `${label} is ragged: ${rule}, but ${place} ${found}`);
  }
  if (typeof item === type) {
    const limits = dtype === INT64 ? "-2^63 to 2^63 - 1" : "0 to 2^64 - 1";
    const text = `${label} holds ${item}n, beyond the limits of ${dtype.name}, ${limits}`;
    return fault(
      RangeError,
      dtype === INT64 ? `${text}; a BigUint64Array holds larger values` : text,
    );
  }
  const wanted = at > 0 ? `a ${type}, like the first value` : "a number, bigint, boolean or string";
  return fault(TypeError, `${place} must be ${wanted}, not ${shown(item)}`);
}

/**
 * Copies a flat list. False if the view is of int32, and a number needs float64.
 * @type {(view: View, values: any, count: number, at: number) => boolean}
 */
function copyList(view, values, count, at) {
  const done = (COPIERS[view.dtype.name] ?? COPIERS.other)(values, count, view.data, at);
  if (done === count || (view.dtype === INT32 && typeof values[done] === "number"))
    return done === count;
  throw misfit(view, values[done], at + done, view.shape.length);
}

/** @type {(view: View, row: any, at: number, depth: number) => boolean} */
function copyRow(view, row, at, depth) {
  const { label, shape, arrayType } = view;
  const type = arrayTypeOf(row);
  if (type) ownerOf(row, `a row of ${label}`);
  if (type === arrayType && lengthOf(row) === shape[depth]) {
    if (shape[depth] > 0) copyInto(view.data, row, at);
    return true;
  }
  const place =
    label +
    list(
      coordinatesOf(
        at,
        shape.map((size) => size || 1),
      ).slice(0, depth),
    );
  const found = type === arrayType ? `has length ${lengthOf(row)}` : `is ${shown(row)}`;
  const rule = `each row must be ${article(arrayType.name)} of length ${shape[depth]}, like the first`;
  throw fault(type === arrayType ? ShapeError : TypeError, `${rule}, but ${place} ${found}`);
}

/** @type {(view: View, item: unknown, at: number, depth: number, size: number) => boolean} */
function copyNested(view, item, at, depth, size) {
  const length = view.shape[depth];
  if (view.isBare && depth + 1 === view.shape.length) return copyRow(view, item, at, depth);
  if (!Array.isArray(item) || item.length !== length) throw misfit(view, item, at, depth);
  if (depth + 1 === view.shape.length) return copyList(view, item, length, at);
  const step = size / length;
  for (let i = 0; i < length; i++)
    if (!copyNested(view, item[i], at + i * step, depth + 1, step)) return false;
  return true;
}

/**
 * Reads a bare value or nested Arrays, whose values all have one type. The innermost may be typed
 * arrays of one class.
 * @param {unknown} nested
 * @param {string} label
 * @param {ElementType} wanted INT32 for numbers, if they all fit it; UINT64 for bigints.
 * @returns {View}
 */
export function readNested(nested, label, wanted) {
  const shape = [];
  let [first, size] = [nested, 1];
  for (; Array.isArray(first); first = first[0]) {
    size *= first.length || 1;
    if (shape.push(first.length) <= NDG_MAX_RANK) continue;
    const problem = `is nested deeper than the limit of rank ${NDG_MAX_RANK}, or contains itself`;
    throw fault(RangeError, `${label} ${problem}`);
  }
  const rowType = arrayTypeOf(first);
  const dtype = rowType?.dtype ?? dtypeFor(first ?? 0, wanted);
  checkArraySize(shape, label, dtype === STRING ? ENTRY_BYTES : 0);
  if (rowType) size *= shape[shape.push(lengthOf(/** @type {any} */ (first))) - 1] || 1;
  const view = newView(dtype, shape, label, rowType);
  view.isBare = rowType !== undefined;
  const fits =
    shape.length > 0 ? copyNested(view, nested, 0, 0, size) : copyList(view, [nested], 1, 0);
  return fits ? view : readNested(nested, label, FLOAT64);
}

/** @param {unknown} given */
const isList = (given) => Array.isArray(given) || arrayTypeOf(given) !== undefined;

/**
 * Whether this is an Array of lists that nested Arrays cannot stand for.
 * @param {unknown} given
 * @returns {given is ArrayLike<unknown>[]}
 */
export const isRagged = (given) =>
  Array.isArray(given) &&
  isList(given[0]) &&
  !Array.isArray(given[0][0]) &&
  given.some((each) => !Array.isArray(each) || each.length !== given[0].length);

/**
 * Joins lists end to end, such as the token ids of some sentences.
 * @type {(given: any[], label: string, wanted: ElementType) => View}
 */
export function joinLists(given, label, wanted) {
  checkArraySize([given.length], label);
  const [lists, listStarts] = [given.slice(), new Float64Array(given.length)];
  let length = 0;
  for (let i = 0; i < listStarts.length; length += lists[i++].length) {
    listStarts[i] = length;
    if (isList(lists[i])) continue;
    const problem = `${label}[${i}] is not a flat list`;
    throw fault(ShapeError, `${label} is lists of different lengths, but ${problem}`);
  }
  checkArraySize([length], "the lists together");
  const first = lists.find((each) => each.length > 0) ?? [0];
  const dtype = dtypeFor(first[0], arrayTypeOf(first)?.dtype === UINT64 ? UINT64 : wanted);
  const view = newView(dtype, [length], label);
  view.listStarts = listStarts;
  const fits = listStarts.every((start, i) =>
    copyList(view, lists[i], ((listStarts[i + 1] ?? length) - start) | 0, start | 0),
  );
  return fits ? view : joinLists(lists, label, FLOAT64);
}
