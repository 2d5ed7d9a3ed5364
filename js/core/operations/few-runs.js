// Reads and writes of a few runs of adjacent elements, such as one token's row. Crossing into the
// module would cost several times the work, so the host copies them.
//
// This comes after all arguments have been read, so none of the caller's code runs. It decides
// before its first store, and leaves errors, modes, overlaps and conversions to the module.
import { NDG_ELLIPSIS, NDG_INDICES, NDG_MAX_RANK, NDG_SLICE } from "../../generated/boundary.js";
import { checkFits, resultIn, targetIn } from "../arguments/out.js";
import { noteHostCopy } from "../binding/methods.js";
import { bufferOf, byteOffsetOf, copyInto, newArray, overlap } from "../tensor/arrays.js";
import { STRING, hasStorage } from "../tensor/dtypes.js";
import { isRowMajor, sizeOf, stridesOf } from "../tensor/shapes.js";

/**
 * @import { ReadItem } from "../arguments/items.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { Numbers } from "../tensor/arrays.js"
 * @import { View } from "../tensor/view.js"
 */

/**
 * The elements of x that a call addresses, in order.
 * @typedef {object} Runs
 * @property {number[]} starts In elements of its storage.
 * @property {number} length Of each, in elements.
 * @property {number[]} shape Of the elements together.
 */

// The host copies this many runs in about the time that a job takes to start.
const MOST_RUNS = 64;
// Up to this many entries, a loop copies a run faster than a call does.
const SHORT_RUN = 24;
// A slice is not zeroed first. Only Firefox, which alone has InternalError, is slower with one.
const SLICE_IS_FASTER = !("InternalError" in globalThis);

/**
 * The position that each of a few indices reads, if all are inside an axis of this size.
 * @type {(indices: View, size: number, fromEnd: boolean) => number[] | null}
 */
export function fewPositions(indices, size, fromEnd) {
  const { data, dtype, offset } = indices;
  const count = sizeOf(indices.shape);
  if (count === 0 || count > MOST_RUNS || !isRowMajor(indices)) return null;
  indices.checkAlive();
  const positions = new Array(count);
  for (let i = 0; i < count; i++) {
    const index = hasStorage(dtype) ? Number(data[offset + i]) : offset + i;
    if ((index | 0) !== index || index >= size || index < (fromEnd ? -size : 0)) return null;
    positions[i] = index < 0 ? index + size : index;
  }
  return positions;
}

/**
 * The runs of a take, or null if they are too many or anything is amiss.
 * @type {(args: { x: View, indices: View, axis: number | null, batchDims: number, rule: { fromEnd: boolean, ignores: boolean } }) => Runs | null}
 */
export function runsOnAxis({ x, indices, axis, batchDims, rule }) {
  const sizes = axis === null ? [sizeOf(x.shape)] : x.shape;
  const first = axis === null ? 0 : axis < 0 ? axis + sizes.length : axis;
  if (first < 0 || first >= sizes.length || batchDims !== 0 || rule.ignores || !isRowMajor(x))
    return null;
  const positions = fewPositions(indices, sizes[first], rule.fromEnd);
  const picked = indices.shape;
  const shape = new Array(sizes.length - 1 + picked.length);
  let rows = 1;
  let length = 1;
  for (let a = 0; a < first; a++) rows *= shape[a] = sizes[a];
  for (let a = 0; a < picked.length; a++) shape[first + a] = picked[a];
  for (let a = first + 1; a < sizes.length; a++) length *= shape[a - 1 + picked.length] = sizes[a];
  if (!positions || rows * positions.length > MOST_RUNS) return null;
  const starts = new Array(rows * positions.length);
  for (let row = 0, i = 0; row < rows; row++)
    for (let k = 0; k < positions.length; k++)
      starts[i++] = x.offset + (row * sizes[first] + positions[k]) * length;
  return { starts, length, shape };
}

/**
 * The same for a subscript of integers and forward slices.
 * @type {(args: { x: View, items: ReadItem[], rule: { fromEnd: boolean, ignores: boolean } }) => Runs | null}
 */
export function runsOfSubscript({ x, items, rule }) {
  const strides = stridesOf(x);
  const ellipsis = items.findIndex(({ type }) => type === NDG_ELLIPSIS);
  const spare = x.shape.length - items.length;
  if (spare < (ellipsis < 0 ? 0 : -1) || rule.ignores) return null;
  const runs = { starts: [x.offset], length: 1, shape: /** @type {number[]} */ ([]) };
  for (let axis = x.shape.length - 1; axis >= 0; axis--) {
    const size = x.shape[axis];
    const isBefore = ellipsis < 0 || axis < ellipsis;
    const item = isBefore ? items[axis] : axis > ellipsis + spare ? items[axis - spare] : null;
    let [first, count, step] = [0, size, 1];
    if (item?.type === NDG_INDICES && item.indices?.shape.length === 0) {
      [first, count] = [fewPositions(item.indices, size, rule.fromEnd)?.[0] ?? -1, 1];
    } else {
      if (item && (item.type !== NDG_SLICE || item.step < 0)) return null;
      if (item) [first, step] = [sliceEnd(item.start, size), item.step];
      if (item) count = Math.ceil((sliceEnd(item.stop, size) - first) / step);
      runs.shape.unshift(count);
    }
    if (first < 0 || count <= 0) return null;
    if (!addAxis(runs, first * strides[axis], count, step * strides[axis])) return null;
  }
  return runs;
}

/** @type {(end: number, size: number) => number} */
const sliceEnd = (end, size) => (end < 0 ? Math.max(end + size, 0) : Math.min(end, size));

/**
 * Puts an outer axis round some runs. False if they would be too many.
 * @type {(runs: Runs, shift: number, count: number, stride: number) => boolean}
 */
function addAxis(runs, shift, count, stride) {
  const { starts } = runs;
  const inner = starts.length;
  for (let k = 0; k < inner; k++) starts[k] += shift;
  if (inner === 1 && stride === runs.length) return Boolean((runs.length *= count));
  if (count * inner > MOST_RUNS) return false;
  for (let k = inner; k < count * inner; k++) starts.push(starts[k - inner] + stride);
  return true;
}

/** @type {(to: Numbers, at: number, from: View, start: number, length: number) => void} In entries. */
function copyRun(to, at, from, start, length) {
  const { data } = from;
  // A JavaScript number may not keep the bits of a NaN.
  for (let i = 0; length <= SHORT_RUN; i++) {
    if (i === length) return;
    const value = data[start + i];
    if (value !== value) break;
    to[at + i] = value;
  }
  // Only the library's own arrays are sure to have the built-in methods.
  if (from.owner) return copyInto(to, data.subarray(start, start + length), at);
  const byteOffset = byteOffsetOf(data) + start * (1 << from.dtype.shift);
  copyInto(to, new from.arrayType.Class(bufferOf(data), byteOffset, length), at);
}

/**
 * Whether runs can go straight between x and another view, which holds them in order.
 * @type {(x: View, runs: Runs, other?: View) => boolean}
 */
function canCopy(x, { shape, starts, length }, other) {
  if (!hasStorage(x.dtype) || x.dtype === STRING) return false;
  if (shape.length > NDG_MAX_RANK || starts.length * length === 0) return false;
  x.checkAlive();
  if (!other) return true;
  other.checkAlive();
  return other.arrayType === x.arrayType && isRowMajor(other) && !overlap(x.data, other.data);
}

/**
 * Makes a read, unless it is one for the module.
 * @param {View} x
 * @param {Runs} runs
 * @param {Partial<Wanted>} wanted
 */
export function readRuns(x, runs, { out = null, dtype = x.dtype }) {
  if (dtype !== x.dtype || !canCopy(x, runs, out?.view)) return null;
  const { starts, shape } = runs;
  const run = runs.length * dtype.parts;
  const layout = { dtype, arrayType: x.arrayType, shape, length: starts.length * run };
  if (out) checkFits(out, layout);
  noteHostCopy();
  const first = starts[0] * dtype.parts;
  if (SLICE_IS_FASTER && !out && x.owner && starts.length === 1)
    return resultIn(null, x.data.slice(first, first + run), layout);
  const data = out ? targetIn(out, layout) : newArray(layout);
  for (let i = 0; i < starts.length; i++) copyRun(data, i * run, x, starts[i] * dtype.parts, run);
  return resultIn(out, data, layout);
}

/**
 * Replaces runs by values for each, or by the same values for all. False if it is a write for the module.
 * @type {(x: View, runs: Runs, values: View) => boolean}
 */
export function writeRuns(x, runs, values) {
  const { starts, length, shape } = runs;
  const added = shape.length - values.shape.length;
  const count = sizeOf(values.shape);
  // The values' sizes are the last of the shape, after any number of ones.
  let rest = 1;
  for (let a = values.shape.length - 1; a >= 0 && rest < count; a--) {
    if (values.shape[a] !== shape[a + added]) return false;
    rest *= values.shape[a];
  }
  const step = count === length ? 0 : length;
  if (step > 0 && count !== starts.length * length) return false;
  if (values.dtype !== x.dtype || !canCopy(x, runs, values)) return false;
  noteHostCopy();
  const { parts } = x.dtype;
  for (let i = 0; i < starts.length; i++)
    copyRun(x.data, starts[i] * parts, values, (values.offset + i * step) * parts, length * parts);
  return true;
}
