// Where views lie in memory, and which of them share bytes.
import { bufferOf, byteOffsetOf, isShared } from "./arrays.js";
import { sizeOf } from "./shapes.js";

/** @import { View } from "./view.js" */

/**
 * The bytes that a view covers, or the entries of an Array.
 * @typedef {object} Footprint
 * @property {unknown} buffer
 * @property {number} start The lowest.
 * @property {number} end
 * @property {number} width Of an element.
 * @property {{ size: number, step: number }[]} axes With steps that are positive.
 */

/**
 * @param {View | unknown[]} view
 * @returns {Footprint}
 */
export function footprintOf(view) {
  if (Array.isArray(view))
    return { buffer: view, start: 0, end: view.length, width: view.length, axes: [] };
  const [buffer, { bytes }, count] = [bufferOf(view.data), view.dtype, sizeOf(view.shape)];
  let start = byteOffsetOf(view.data) + view.offset * bytes;
  const axes = (count > 0 ? (view.strides ?? []) : []).flatMap((stride, axis) => {
    const size = view.shape[axis];
    start += Math.min(stride, 0) * (size - 1) * bytes;
    return size > 1 ? { size, step: Math.abs(stride) * bytes } : [];
  });
  const width = axes.length > 0 ? bytes : count * bytes;
  return { buffer, start, end: start + spanOf(width, axes), width, axes };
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
  const partOf = (/** @type {Footprint} */ { width, axes }) =>
    spanOf(
      width,
      axes.filter(({ step }) => step % record !== 0),
    );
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
 * @template {Footprint} T
 * @param {T[]} footprints
 * @returns {Iterable<[T, T]>}
 */
export function* meetingPairs(footprints) {
  /** @type {Map<unknown, T[]>} */
  const byMemory = new Map();
  for (const each of footprints.filter(({ start, end }) => start < end)) {
    const memory = isShared(/** @type {ArrayBuffer} */ (each.buffer)) ? "shared" : each.buffer;
    if (!byMemory.get(memory)?.push(each)) byMemory.set(memory, [each]);
  }
  for (const list of byMemory.values()) {
    list.sort((a, b) => a.start - b.start);
    for (let i = 0; i < list.length; i++)
      for (let k = i + 1; k < list.length && list[k].start < list[i].end; k++)
        yield [list[i], list[k]];
  }
}
