// Reads the items of a subscript. NumPy's rules for them are in src/lower/index.c.
import {
  NDG_ELLIPSIS,
  NDG_INDICES,
  NDG_MASK,
  NDG_MAX_ITEMS,
  NDG_NEW_AXIS,
  NDG_SLICE,
} from "../../generated/boundary.js";
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { ITEMS, article, shown } from "../errors/phrases.js";
import { BOOL, INT32, UINT8, isFloat } from "../tensor/dtypes.js";
import { viewOf } from "./forms.js";
import { indicesOf, maskOf } from "./indices.js";

/** @import { View } from "../tensor/view.js" */

/** @typedef {import("../../generated/boundary.js").Item} ReadItem A mask is not yet counted. */

const OPEN_END = Number.MAX_SAFE_INTEGER;

/** @type {(type: number, indices: View | null, mask: View | null, start?: number, stop?: number, step?: number) => ReadItem} */
function itemOf(type, indices, mask, start = 0, stop = 0, step = 0) {
  return { type, indices, mask, kept: 0, start, stop, step };
}

/** @type {(mask: View) => ReadItem} */
export const maskItem = (mask) => itemOf(NDG_MASK, null, mask);

const WHOLE_AXIS = itemOf(NDG_SLICE, null, null, 0, OPEN_END, 1);
const SLICE = /^\s*(?:([-+]?\d+)\s*)?:\s*(?:([-+]?\d+)\s*)?(?::\s*(?:([-+]?\d+)\s*)?)?$/;

/** @param {ReadItem} item */
export const isWholeSlice = ({ type, start, stop, step }) =>
  type === NDG_SLICE && start === 0 && stop === OPEN_END && step === 1;

/** @type {(digits: string | undefined, absent: number) => number} */
const boundOf = (digits, absent) =>
  digits ? Math.max(-OPEN_END - 1, Math.min(+digits, OPEN_END)) : absent;

/** @type {(text: string, i: number) => ReadItem} */
function readSlice(text, i) {
  if (text === ":") return WHOLE_AXIS;
  const parts = SLICE.exec(text);
  if (!parts && text.trim() === "...") return itemOf(NDG_ELLIPSIS, null, null);
  const wanted = 'a slice such as ":", "1:-1" or "::-2", or "..."';
  if (!parts) throw fault(TypeError, `${ITEMS}[${i}] must be ${wanted}, not ${shown(text)}`);
  const step = Math.max(boundOf(parts[3], 1), -OPEN_END);
  if (step === 0)
    throw fault(TypeError, `${ITEMS}[${i}] is the slice ${shown(text)}, whose step is 0`);
  const start = boundOf(parts[1], step > 0 ? 0 : OPEN_END);
  const stop = boundOf(parts[2], step > 0 ? OPEN_END : -OPEN_END - 1);
  return itemOf(NDG_SLICE, null, null, start, stop, step);
}

/**
 * Only `bool` is a mask. Flags are often bytes, or floats from `x.map((v) => v > 0)`, so an array
 * of those must say which it is.
 * @param {View} view
 */
function isBool({ dtype, isBare, arrayType, label }) {
  if (!isBare || !(dtype === UINT8 || isFloat(dtype))) return dtype === BOOL;
  const asIndices = dtype === UINT8 ? 'dtype "uint8"' : "an Int32Array";
  const asMask = `${dtype === UINT8 ? "data" : "data: Uint8Array.from(flags)"}, shape, dtype: "bool"`;
  const problem = `${label} is ${article(arrayType.name)}, which may hold flags or indices`;
  throw fault(TypeError, `${problem}; for a mask pass { ${asMask} }, and for indices ${asIndices}`);
}

/** @type {(item: unknown, i: number, isMask: (view: View) => boolean) => ReadItem} */
function readItem(item, i, isMask) {
  if (typeof item === "string") return readSlice(item, i);
  if (item === null) return itemOf(NDG_NEW_AXIS, null, null);
  const label = `${ITEMS}[${i}]`;
  const view = typeof item === "number" ? indicesOf(item, label) : viewOf(item, label, INT32);
  // A dialect that passes a view has judged it already.
  if (isMask(view === item ? view.but({ isBare: false }) : view)) return maskItem(maskOf(view));
  return itemOf(NDG_INDICES, indicesOf(view), null);
}

/**
 * @param {unknown} items
 * @param {(view: View) => boolean} [isMask]
 * @returns {ReadItem[]}
 */
export function readItems(items, isMask = isBool) {
  const wanted = "an array with an item for each axis";
  if (!Array.isArray(items))
    throw fault(TypeError, `${ITEMS} must be ${wanted}, not ${shown(items)}`);
  const { length } = items;
  if (length > NDG_MAX_ITEMS) {
    const problem = `${ITEMS} has ${length} items, above the limit of ${NDG_MAX_ITEMS}`;
    throw fault(ShapeError, `${problem}; to pick many entries of one axis, nest them: [[0, 2, …]]`);
  }
  const read = new Array(length);
  for (let i = 0; i < length; i++) read[i] = readItem(items[i], i, isMask);
  return read;
}
