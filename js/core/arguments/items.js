// Reads the items of a subscript. NumPy's rules for them are in src/lower_index.c.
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
import { BOOL, INT32, UINT8, isFloat } from "./dtypes.js";
import { viewOf } from "./forms.js";
import { indicesOf, maskOf } from "./indices.js";

/** @import { View } from "./view.js" */

/** @typedef {import("../../generated/boundary.js").Item} ReadItem A mask is not yet counted. */

const OPEN_END = Number.MAX_SAFE_INTEGER;
const BLANK = { indices: null, mask: null, kept: 0, start: 0, stop: 0, step: 0 };

/** @type {(indices: View) => ReadItem} */
const indexItem = (indices) => ({ ...BLANK, type: NDG_INDICES, indices });

/** @type {(mask: View) => ReadItem} */
export const maskItem = (mask) => ({ ...BLANK, type: NDG_MASK, mask });

/** @param {ReadItem} item */
export const isWholeSlice = ({ type, start, stop, step }) =>
  type === NDG_SLICE && start === 0 && stop === OPEN_END && step === 1;

/**
 * @param {string} text
 * @param {string} label
 */
function readSlice(text, label) {
  if (text.trim() === "...") return { ...BLANK, type: NDG_ELLIPSIS };
  const parts = text.split(":", 4).map((part) => part.trim());
  if (parts.length < 2 || parts.length > 3 || !parts.every((part) => /^([-+]?\d+)?$/.test(part))) {
    const wanted = 'a slice such as ":", "1:-1" or "::-2", or "..."';
    throw fault(TypeError, `${label} must be ${wanted}, not ${shown(text)}`);
  }
  const [start, stop, step = 1] = parts.map((part) =>
    part === "" ? undefined : Math.max(-OPEN_END - 1, Math.min(Number(part), OPEN_END)),
  );
  if (step === 0) throw fault(TypeError, `${label} is the slice ${shown(text)}, whose step is 0`);
  const [first, end] = step > 0 ? [0, OPEN_END] : [OPEN_END, -OPEN_END - 1];
  const ends = { start: start ?? first, stop: stop ?? end };
  return { ...BLANK, type: NDG_SLICE, ...ends, step: Math.max(step, -OPEN_END) };
}

/**
 * Only `bool` is a mask. Flags are often bytes, or floats from `x.map((v) => v > 0)`, so an array
 * of those must say which it is.
 * @param {View} view
 */
function isBool({ dtype, isBare, arrayType, label, role }) {
  if (!isBare || role !== "data" || !(dtype === UINT8 || isFloat(dtype))) return dtype === BOOL;
  const asIndices = dtype === UINT8 ? 'dtype "uint8"' : "an Int32Array";
  const asMask = `${dtype === UINT8 ? "data" : "data: Uint8Array.from(flags)"}, shape, dtype: "bool"`;
  const problem = `${label} is ${article(arrayType.name)}, which may hold flags or indices`;
  throw fault(TypeError, `${problem}; for a mask pass { ${asMask} }, and for indices ${asIndices}`);
}

/**
 * @param {unknown} items
 * @param {(view: View) => boolean} [isMask]
 * @returns {ReadItem[]}
 */
export function readItems(items, isMask = isBool) {
  if (!Array.isArray(items)) {
    const wanted = "an array with an item for each axis";
    throw fault(TypeError, `${ITEMS} must be ${wanted}, not ${shown(items)}`);
  }
  const { length } = items;
  if (length > NDG_MAX_ITEMS) {
    throw fault(
      ShapeError,
      `${ITEMS} has ${length} items, above the limit of ${NDG_MAX_ITEMS}; to pick many entries of one axis, nest them: [[0, 2, …]]`,
    );
  }
  return Array.from({ length }, (_, i) => {
    const item = items[i];
    const label = `${ITEMS}[${i}]`;
    if (item === null) return { ...BLANK, type: NDG_NEW_AXIS };
    if (typeof item === "string") return readSlice(item, label);
    if (typeof item === "number") return indexItem(indicesOf(item, label));
    const view = viewOf(item, label, INT32);
    return isMask(view) ? maskItem(maskOf(view)) : indexItem(indicesOf(view));
  });
}
