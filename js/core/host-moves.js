// Copies runs whose offsets the engine has resolved, where it cannot reach the data or the result.
// Bytes go as integers, since a copy through floats may change a NaN. DataViews take any alignment,
// and keep these loops monomorphic however a program mixes dtypes.

/**
 * @typedef {Int32Array | Float64Array} Offsets A run whose offset is negative is skipped.
 * @typedef {(to: DataView, from: DataView, offsets: Offsets, width: number) => void} Mover
 */

// From this width, two typed-array calls cost less than a loop over words.
const WIDE_RUN = 160;
// Older engines allow a buffer to be longer than a byte array.
const LONGEST_COPY = 2 ** 30;

/** @type {Mover} */
function moveBytes(to, from, offsets, width) {
  for (let i = 0, at = 0; i < offsets.length; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    if (width !== 2) to.setUint8(at + width - 1, from.getUint8(offset + width - 1));
    if (width !== 1) to.setUint16(at, from.getUint16(offset, true), true);
  }
}

/** @type {Mover} */
function moveWord(to, from, offsets) {
  for (let i = 0; i < offsets.length; i++) {
    const offset = offsets[i];
    if (offset >= 0) to.setInt32(4 * i, from.getInt32(offset, true), true);
  }
}

/** @type {Mover} */
function moveWords(to, from, offsets, width) {
  const last = width - 4;
  for (let i = 0, at = 0; i < offsets.length; i++, at += width) {
    const offset = offsets[i];
    if (offset < 0) continue;
    for (let k = 0; k < last; k += 4) to.setInt32(at + k, from.getInt32(offset + k, true), true);
    to.setInt32(at + last, from.getInt32(offset + last, true), true);
  }
}

/** @type {Mover} */
function moveRows(to, { buffer, byteOffset }, offsets, width) {
  const whole =
    to.byteLength <= LONGEST_COPY ? new Uint8Array(to.buffer, to.byteOffset, to.byteLength) : null;
  for (let i = 0; i < offsets.length; i++) {
    for (let done = 0; done < width && offsets[i] >= 0; done += LONGEST_COPY) {
      const bytes = Math.min(width - done, LONGEST_COPY);
      const row = new Uint8Array(buffer, byteOffset + offsets[i] + done, bytes);
      if (whole) whole.set(row, i * width);
      else new Uint8Array(to.buffer, to.byteOffset + i * width + done, bytes).set(row);
    }
  }
}

/**
 * @param {ArrayBufferView} result
 * @param {number} at The byte of the result where the first run goes.
 * @param {ArrayBufferView} data
 * @param {Offsets} offsets In bytes. They are overwritten.
 * @param {number} width
 * @param {Uint8Array | null} fill One element, if any offset is negative.
 */
export function moveRuns(result, at, data, offsets, width, fill) {
  const move =
    width < 4 ? moveBytes : width === 4 ? moveWord : width < WIDE_RUN ? moveWords : moveRows;
  const to = new DataView(result.buffer, result.byteOffset + at, offsets.length * width);
  move(to, new DataView(data.buffer, data.byteOffset, data.byteLength), offsets, width);
  if (!fill) return;
  const run = new Uint8Array(width);
  run.set(fill);
  for (let done = fill.length; done < width; done *= 2) run.copyWithin(done, 0, done);
  for (let i = 0; i < offsets.length; i++) offsets[i] = offsets[i] < 0 ? 0 : -1;
  move(to, new DataView(run.buffer), offsets, width);
}

/**
 * @param {string[]} result
 * @param {number} at
 * @param {string[]} data
 * @param {Offsets} offsets
 * @param {number} width
 * @param {string} fill
 */
export function moveStrings(result, at, data, offsets, width, fill) {
  for (const offset of offsets) {
    for (let k = 0; k < width; k++) result[at++] = offset < 0 ? fill : data[offset + k];
  }
}
