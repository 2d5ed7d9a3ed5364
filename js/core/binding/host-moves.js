// Copies runs whose offsets the module has resolved, where it cannot reach the data or the result.
// Bytes go as integers, since a copy through floats may change a NaN. DataViews take any alignment,
// and keep these loops monomorphic however a program mixes dtypes.

/**
 * @typedef {Int32Array | Float64Array} Offsets
 * @typedef {(to: DataView, from: DataView, offsets: Offsets, first: number, end: number,
 *   width: number) => void} Mover Moves the runs [first, end), and skips one at a negative offset.
 */

// From this width, two typed-array calls cost less than a loop over words.
const WIDE_RUN = 160;
// Older VMs allow a buffer to be longer than a byte array.
const LONGEST_COPY = 2 ** 30;
// Data larger than this is seldom in the second-level cache.
const CACHE_BYTES = 2 ** 20;
// As many runs as are read ahead; their lines stay in the first-level cache.
const BATCH = 128;

/** @type {Mover} */
function moveBytes(to, from, offsets, first, end, width) {
  for (let i = first, at = first * width; i < end; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    if (width !== 2) to.setUint8(at + width - 1, from.getUint8(offset + width - 1));
    if (width !== 1) to.setUint16(at, from.getUint16(offset, true), true);
  }
}

/** @type {Mover} */
function moveWord(to, from, offsets, first, end) {
  let i = first;
  for (; i + 4 <= end; i += 4) {
    const a = offsets[i];
    const b = offsets[i + 1];
    const c = offsets[i + 2];
    const d = offsets[i + 3];
    if (a < 0 || b < 0 || c < 0 || d < 0) break;
    const e = from.getInt32(a, true);
    const f = from.getInt32(b, true);
    const g = from.getInt32(c, true);
    const h = from.getInt32(d, true);
    to.setInt32(4 * i, e, true);
    to.setInt32(4 * i + 4, f, true);
    to.setInt32(4 * i + 8, g, true);
    to.setInt32(4 * i + 12, h, true);
  }
  moveWords(to, from, offsets, i, end, 4);
}

/** @type {Mover} */
function moveWords(to, from, offsets, first, end, width) {
  const last = width - 4;
  for (let i = first, at = first * width; i < end; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    const tail = from.getInt32(offset + last, true);
    let k = 0;
    for (; k + 12 < last; k += 16) {
      const a = from.getInt32(offset + k, true);
      const b = from.getInt32(offset + k + 4, true);
      const c = from.getInt32(offset + k + 8, true);
      const d = from.getInt32(offset + k + 12, true);
      to.setInt32(at + k, a, true);
      to.setInt32(at + k + 4, b, true);
      to.setInt32(at + k + 8, c, true);
      to.setInt32(at + k + 12, d, true);
    }
    for (; k < last; k += 4) to.setInt32(at + k, from.getInt32(offset + k, true), true);
    to.setInt32(at + last, tail, true);
  }
}

/** @type {(view: DataView, start: number, bytes: number) => Uint8Array} */
const bytesIn = ({ buffer, byteOffset }, start, bytes) =>
  new Uint8Array(buffer, byteOffset + start, bytes);

/**
 * Copies wide runs between consecutive places and their offsets, which are in `to` if it scatters.
 * @type {(...args: [...Parameters<Mover>, scatters?: boolean]) => void}
 */
function moveRows(to, from, offsets, first, end, width, scatters) {
  const fit = Math.max(to.byteLength, from.byteLength) <= LONGEST_COPY;
  const target = bytesIn(to, 0, fit ? to.byteLength : 0);
  const source = bytesIn(from, 0, fit ? from.byteLength : 0);
  for (let i = first; i < end; i++) {
    const offset = offsets[i];
    if (offset < 0) continue;
    const at = scatters ? offset : i * width;
    const start = scatters ? i * width : offset;
    // Firefox makes no object for a subarray that is only copied.
    if (fit) target.set(source.subarray(start, start + width), at);
    for (let done = 0; !fit && done < width; done += LONGEST_COPY) {
      const bytes = Math.min(width - done, LONGEST_COPY);
      bytesIn(to, at + done, bytes).set(bytesIn(from, start + done, bytes));
    }
  }
}

// Keeps the optimiser from dropping the reads below.
const sink = new Int32Array(1);

/**
 * Reads both ends of each run with no store in between, so that the cache misses overlap.
 * @type {Mover}
 */
function readAhead(_, from, offsets, first, end, width) {
  let bits = 0;
  for (let i = first; i < end; i++) {
    const offset = offsets[i];
    if (offset < 0) continue;
    bits |= from.getUint8(offset);
    if (width > 8) bits |= from.getUint8(offset + width - 1);
  }
  sink[0] = bits;
}

/**
 * @param {DataView} to
 * @param {DataView} from
 * @param {Offsets} offsets In bytes. They are overwritten.
 * @param {number} width
 * @param {Uint8Array | null} fill What repeats through a run, if any offset is negative.
 */
export function gatherRuns(to, from, offsets, width, fill) {
  const move =
    width < 4 ? moveBytes : width === 4 ? moveWord : width < WIDE_RUN ? moveWords : moveRows;
  const count = offsets.length;
  if (width > 4 && from.byteLength > CACHE_BYTES && count * Math.max(width, 128) > CACHE_BYTES) {
    for (let first = 0; first < count; first += BATCH) {
      const end = Math.min(first + BATCH, count);
      readAhead(to, from, offsets, first, end, width);
      move(to, from, offsets, first, end, width);
    }
  } else {
    move(to, from, offsets, 0, count, width);
  }
  if (!fill) return;
  const run = new Uint8Array(width);
  run.set(fill.subarray(0, width));
  for (let done = fill.length; done < width; done *= 2) run.copyWithin(done, 0, done);
  for (let i = 0; i < count; i++) offsets[i] = offsets[i] < 0 ? 0 : -1;
  move(to, new DataView(run.buffer), offsets, 0, count, width);
}

/**
 * @param {string[]} result
 * @param {number} at
 * @param {string[]} data
 * @param {Offsets} offsets
 * @param {number} width
 * @param {string} fill
 */
export function gatherStrings(result, at, data, offsets, width, fill) {
  for (const offset of offsets) {
    for (let k = 0; k < width; k++) result[at++] = offset < 0 ? fill : data[offset + k];
  }
}

/**
 * Copies consecutive runs to their offsets, in order, and skips one whose offset is negative.
 * @type {(to: DataView, from: DataView, offsets: Offsets, width: number) => void}
 */
export function scatterRuns(to, from, offsets, width) {
  const count = offsets.length;
  if (width >= WIDE_RUN) return moveRows(to, from, offsets, 0, count, width, true);
  for (let i = 0, at = 0; i < count; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    if (width === 4) {
      to.setInt32(offset, from.getInt32(at, true), true);
      continue;
    }
    let k = 0;
    for (; k + 4 <= width; k += 4) to.setInt32(offset + k, from.getInt32(at + k, true), true);
    for (; k < width; k++) to.setUint8(offset + k, from.getUint8(at + k));
  }
}
