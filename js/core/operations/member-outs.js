// How the outs of takeEach lie in memory, against each other and against the members.
import { arrayTypeOf, bufferOf, byteOffsetOf, overlap } from "../arguments/arrays.js";
import { viewOf } from "../arguments/forms.js";
import { sizeOf, stridesOf } from "../arguments/shapes.js";
import { fault } from "../errors/fault.js";

/** @import { Member } from "./take-each.js" */

/**
 * The bytes that an `out` covers, or the entries of an Array.
 * @typedef {object} Footprint
 * @property {unknown} buffer
 * @property {number} start The lowest.
 * @property {number} width Of an element.
 * @property {{ size: number, step: number }[]} axes With steps that are positive.
 */

/** @type {(out: any) => any} */
const storageOf = (out) => (ArrayBuffer.isView(out) || Array.isArray(out) ? out : out.data);

/** @type {(member: Member) => Footprint} */
function footprintOf({ out, label }) {
  const data = storageOf(out);
  if (Array.isArray(data)) return { buffer: data, start: 0, width: data.length, axes: [] };
  const view = viewOf(out, label);
  const [buffer, { bytes }] = [bufferOf(view.data), view.dtype];
  let start = byteOffsetOf(view.data) + view.offset * bytes;
  const count = sizeOf(view.shape);
  if (!view.strides || count === 0) return { buffer, start, width: count * bytes, axes: [] };
  const axes = stridesOf(view).map((stride, axis) => {
    const size = view.shape[axis];
    start += Math.min(stride, 0) * (size - 1) * bytes;
    return { size, step: Math.abs(stride) * bytes };
  });
  return { buffer, start, width: bytes, axes: axes.filter(({ size }) => size > 1) };
}

/** @type {(width: number, axes: Footprint["axes"]) => number} */
const spanOf = (width, axes) =>
  axes.reduce((sum, { size, step }) => sum + (size - 1) * step, width);

/**
 * Whether two outs keep to different parts of each record, as interleaved ones do.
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

/** @type {(a: Footprint, b: Footprint) => boolean} */
function shareBytes(a, b) {
  const low = Math.max(a.start, b.start);
  const high = Math.min(a.start + spanOf(a.width, a.axes), b.start + spanOf(b.width, b.axes));
  if (a.buffer !== b.buffer || low >= high || interleave(a, b)) return false;
  const marks = new Uint8Array(high - low);
  /** @type {(at: number, width: number) => Uint8Array} */
  const marksOf = (at, width) =>
    marks.subarray(Math.max(at - low, 0), Math.max(at + width - low, 0));
  someElement(a.axes, a.start, (at) => !marksOf(at, a.width).fill(1));
  return someElement(b.axes, b.start, (at) => marksOf(at, b.width).includes(1));
}

/**
 * Refuses outs of which one would overwrite another.
 * @param {Member[]} members
 */
export function checkOutsApart(members) {
  const footprints = members.map(footprintOf);
  for (const [i, { given, out, label }] of members.entries()) {
    const other = members.find(
      (other, k) =>
        // One array under two keys may be its own out under both.
        k > i &&
        (other.given !== given || other.out !== out) &&
        shareBytes(footprints[i], footprints[k]),
    );
    if (other) throw fault(TypeError, `the outs for ${label} and ${other.label} overlap`);
  }
}

/**
 * Whether writing one member's `out` could change another member before it is read.
 * @param {Member[]} members
 */
export function outsCross(members) {
  const inputs = members.map(({ given, view }) =>
    view && !view.isCopy ? view.data : storageOf(given),
  );
  return members.some(({ out }, i) => {
    const target = storageOf(out);
    const meets = (/** @type {any} */ input) =>
      input === target || (arrayTypeOf(target) && overlap(input, target));
    return inputs.some((input, k) => k !== i && meets(input));
  });
}
