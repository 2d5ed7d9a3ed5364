// A take of a few runs, such as one token's row. Crossing into the module would cost several times
// the work, so the host copies them. It gives up on anything unusual, errors and indices outside
// the axis included, and leaves that to the engine.
import { MODE_NAMES, NDG_MAX_RANK, NDG_RAISE } from "../../generated/boundary.js";
import { bufferOf, byteOffsetOf, copyInto, newArray, overlap } from "../arguments/arrays.js";
import { isAlive, isWord, readDense } from "../arguments/dense.js";
import { isInteger } from "../arguments/dtypes.js";
import { countsFromEnd } from "../arguments/options.js";
import { sameShape } from "../arguments/shapes.js";
import { Tensor } from "../arguments/tensor.js";

/**
 * @import { Numbers } from "../arguments/arrays.js"
 * @import { Dense } from "../arguments/dense.js"
 */

const MOST_RUNS = 32;
// Up to this many elements, a loop copies a run faster than a call does.
const SHORT_RUN = 24;
// A slice is not zeroed first. Only Firefox, which alone has InternalError, is slower with one.
const SLICE_IS_FASTER = !("InternalError" in globalThis);

/**
 * The indices' shape, and the position that each reads.
 * @param {unknown} indices
 * @param {number} size
 * @param {boolean} fromEnd
 */
export function readPositions(indices, size, fromEnd) {
  const dense = readDense(indices);
  if (dense && !isInteger(dense.dtype)) return;
  const values = dense ? dense.data : Array.isArray(indices) ? indices : [indices];
  const count = dense ? dense.length : values.length;
  if (count === 0 || count > MOST_RUNS) return;
  /** @type {number[]} */
  const positions = new Array(count);
  for (let i = 0; i < count; i++) {
    const index = dense?.dtype.bytes === 8 ? Number(values[i]) : values[i];
    if (!isWord(index) || index >= size || index < (fromEnd ? -size : 0)) return;
    positions[i] = index < 0 ? index + size : index;
  }
  return { positions, shape: dense?.shape ?? (dense || values === indices ? [count] : []) };
}

/** @type {(to: Numbers, at: number, x: Dense, start: number, length: number) => void} */
function copyRun(to, at, x, start, length) {
  const { data, arrayType } = x;
  // A JavaScript number may not keep the bits of a NaN.
  for (let i = 0; length <= SHORT_RUN; i++) {
    if (i === length) return;
    const value = data[start + i];
    if (value !== value) break;
    to[at + i] = value;
  }
  // Only the library's own arrays are sure to have the built-in methods.
  const source = x.owner
    ? data.subarray(start, start + length)
    : new arrayType.Class(bufferOf(data), byteOffsetOf(data) + start * x.dtype.bytes, length);
  copyInto(to, source, at);
}

/** @type {(out: Dense, x: Dense, shape: number[], length: number) => boolean} */
const fits = (out, x, shape, length) =>
  out.arrayType === x.arrayType &&
  (out.shape ? out.dtype === x.dtype && sameShape(out.shape, shape) : out.length === length) &&
  isAlive(out) &&
  (out.owner && x.owner ? out.owner !== x.owner : !overlap(x.data, out.data));

/**
 * @param {unknown} given
 * @param {unknown} indices
 * @param {number | null} axis
 * @param {boolean} fromEnd
 * @param {unknown} givenOut
 */
export function takeRuns(given, indices, axis, fromEnd, givenOut) {
  const x = readDense(given);
  const out = givenOut == null ? null : readDense(givenOut);
  if (!x || out === undefined) return;
  const sizes = (axis !== null && x.shape) || [x.length];
  const first = axis === null ? 0 : axis < 0 ? axis + sizes.length : axis;
  if (first < 0 || first >= sizes.length) return;
  const size = sizes[first];
  const picks = readPositions(indices, size, fromEnd);
  if (!picks || !isAlive(x)) return;

  const { positions, shape: picked } = picks;
  /** @type {number[]} */
  const shape = new Array(sizes.length - 1 + picked.length);
  let rows = 1;
  let run = 1;
  for (let a = 0; a < first; a++) rows *= shape[a] = sizes[a];
  for (let a = 0; a < picked.length; a++) shape[first + a] = picked[a];
  for (let a = first + 1; a < sizes.length; a++) run *= shape[a - 1 + picked.length] = sizes[a];
  const length = rows * positions.length * run;
  if (rows * positions.length > MOST_RUNS || shape.length > NDG_MAX_RANK) return;
  if (out && !fits(out, x, shape, length)) return;

  const { arrayType, dtype } = x;
  if (SLICE_IS_FASTER && !out && x.owner && length === run) {
    const start = positions[0] * run;
    return new Tensor(x.data.slice(start, start + run), shape, dtype.name);
  }
  const data = out ? out.data : newArray({ dtype, arrayType, shape, length });
  for (let row = 0, at = 0; row < rows; row++) {
    for (let i = 0; i < positions.length; i++, at += run)
      copyRun(data, at, x, (row * size + positions[i]) * run, run);
  }
  return givenOut instanceof Tensor ? givenOut : new Tensor(data, shape, dtype.name);
}

/** @type {(x: unknown, indices: unknown, options: any) => Tensor<any> | undefined} */
export function takeSmall(x, indices, options) {
  if (options == null) return takeRuns(x, indices, null, true, null);
  if (options.constructor !== Object) return;
  for (const name in options) if (name !== "axis" && name !== "mode" && name !== "out") return;
  const { axis = null, mode: name } = options;
  const mode = name == null ? NDG_RAISE : MODE_NAMES.indexOf(name);
  if (mode < 0 || (axis !== null && !isWord(axis))) return;
  return takeRuns(x, indices, axis, countsFromEnd(mode), options.out);
}
