// Where views lie in memory, and which of them share bytes.
import { bufferOf, byteOffsetOf, isShared } from "../tensor/arrays.js";
import { sizeOf } from "../tensor/shapes.js";

/** @import { View } from "../tensor/view.js" */

/**
 * The bytes that a view covers, or the entries of an Array.
 * @typedef {object} Footprint
 * @property {unknown} buffer
 * @property {number} start The lowest.
 * @property {number} end
 * @property {number} width Of an element.
 * @property {{ size: number, step: number }[]} axes With steps that are positive.
 * @property {unknown} user What the caller wants to know it by.
 */

/** @type {(view: View | unknown[], user: unknown) => Footprint} */
export function footprintOf(view, user) {
  if (Array.isArray(view))
    return { buffer: view, start: 0, end: view.length, width: view.length, axes: [], user };
  const { shape, strides, data, dtype } = view;
  const count = sizeOf(shape);
  let start = byteOffsetOf(data) + view.offset * dtype.bytes;
  const axes = [];
  for (let axis = 0; strides && count > 0 && axis < shape.length; axis++) {
    start += Math.min(strides[axis], 0) * (shape[axis] - 1) * dtype.bytes;
    if (shape[axis] > 1)
      axes.push({ size: shape[axis], step: Math.abs(strides[axis]) * dtype.bytes });
  }
  const width = axes.length > 0 ? dtype.bytes : count * dtype.bytes;
  return { buffer: bufferOf(data), start, end: start + spanOf(width, axes), width, axes, user };
}

/** @type {(width: number, axes: Footprint["axes"]) => number} */
const spanOf = (width, axes) =>
  axes.reduce((sum, { size, step }) => sum + (size - 1) * step, width);

/**
 * Whether two views keep to different parts of each record, as interleaved ones do.
 * @type {(a: Footprint, b: Footprint) => boolean}
 */
function interleave(a, b) {
  const record = Math.max(1, ...a.axes.map(({ step }) => step));
  const inRecord = (/** @type {{ step: number }} */ { step }) => step % record !== 0;
  const partOf = (/** @type {Footprint} */ { width, axes }) => spanOf(width, axes.filter(inRecord));
  const distance = (((b.start - a.start) % record) + record) % record;
  return distance >= partOf(a) && record - distance >= partOf(b);
}

/**
 * Whether `test` holds for where some element starts.
 * @type {(axes: Footprint["axes"], start: number, test: (at: number) => boolean, axis?: number) => boolean}
 */
function someElement(axes, start, test, axis = 0) {
  if (axis === axes.length) return test(start);
  const { size, step } = axes[axis];
  for (let i = 0; i < size; i++)
    if (someElement(axes, start + i * step, test, axis + 1)) return true;
  return false;
}

/** @type {(a: Footprint, b: Footprint) => boolean} For two whose spans meet. */
export function shareBytes(a, b) {
  const [low, high] = [Math.max(a.start, b.start), Math.min(a.end, b.end)];
  if (a.buffer !== b.buffer || interleave(a, b)) return false;
  const marks = new Uint8Array(high - low);
  /** @type {(at: number, width: number) => Uint8Array} */
  const marksOf = (at, width) =>
    marks.subarray(Math.max(at - low, 0), Math.max(at + width - low, 0));
  someElement(a.axes, a.start, (at) => !marksOf(at, a.width).fill(1));
  return someElement(b.axes, b.start, (at) => marksOf(at, b.width).includes(1));
}

/**
 * Each pair of footprints whose spans may meet. Two shared buffers may be the same memory.
 * @param {Footprint[]} footprints
 * @returns {Iterable<Footprint[]>}
 */
export function* meetingPairs(footprints) {
  /** @type {Map<unknown, Footprint[]>} */
  const byMemory = new Map();
  for (const each of footprints) {
    const memory = isShared(/** @type {ArrayBuffer} */ (each.buffer)) ? "shared" : each.buffer;
    if (each.start < each.end && !byMemory.get(memory)?.push(each)) byMemory.set(memory, [each]);
  }
  for (const list of byMemory.values()) {
    if (list.length > 1) list.sort((a, b) => a.start - b.start);
    for (let i = 0; i < list.length; i++)
      for (let k = i + 1; k < list.length && list[k].start < list[i].end; k++)
        yield [list[i], list[k]];
  }
}
