// Reads a file's header, and checks it against the file's size.
import { Cursor, NeedsBytes } from "./cursor.js";
import { byteLengthOf, labelOf } from "./entries.js";
import { cutShort, fileFault } from "./faults.js";
import { readGguf } from "./gguf.js";
import { readJsonObject } from "./json.js";
import { MAX_HEADER_BYTES, withinLimit } from "./limits.js";
import { readNpy } from "./npy.js";
import { readIndex, readSafetensors } from "./safetensors.js";
import { formatOf } from "./signatures.js";
import { chunksOf } from "./source.js";

/** @import { Source } from "./source.js" */

/**
 * @typedef {object} Entry One tensor of a file.
 * @property {string | null} name
 * @property {string} dtype Ours, or else the file's own word.
 * @property {number[]} shape
 * @property {number} start Its first byte in the file.
 * @property {number} [end] Where the header gives one.
 * @property {number} [unnamedBytes] Of an element, where the file gives only that for a dtype.
 * @property {number} [alignment] To which it is padded.
 * @property {boolean} [bigEndian]
 * @property {boolean} [columnMajor]
 *
 * @typedef {object} Split Which part of a split GGUF a file is.
 * @property {number} part From 1.
 * @property {number} parts
 * @property {number} [tensors] In all the parts.
 *
 * @typedef {object} Header
 * @property {Entry[]} tensors In the order of their data.
 * @property {number} alignment To which each is padded.
 * @property {string} [usualName] Of the embedding table.
 * @property {Split} [split]
 * @property {Map<string, string>} [shards] In an index: the file that holds each tensor.
 *
 * @typedef {(cursor: Cursor) => Header} HeaderReader
 */

const FIRST_READ_BYTES = 16384;

const READERS = { gguf: readGguf, npy: readNpy, index: readIndex, safetensors: readSafetensors };

/**
 * The file's first `length` bytes, or all that it has.
 * @param {Source} source
 * @param {Uint8Array} known Those read so far.
 * @param {number} length
 * @param {AbortSignal} signal
 */
async function extended(source, known, length, signal) {
  const bytes = new Uint8Array(Math.min(length, source.size));
  bytes.set(known);
  let filled = known.length;
  for await (const chunk of chunksOf(source, filled, bytes.length, signal)) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes.subarray(0, filled);
}

/**
 * The first read of a file, from which its source learns its size.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export const readOpening = (source, signal) =>
  extended(source, new Uint8Array(), FIRST_READ_BYTES, signal);

/**
 * Reads on to the end of a file that is all header, as an index is.
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer>} opening
 * @param {AbortSignal} signal
 */
const whole = (source, opening, signal) =>
  extended(source, opening, withinLimit(source, source.size, "bytes"), signal);

/**
 * @param {Source} source
 * @param {Entry} entry
 * @param {number} end
 */
export function checkInFile(source, entry, end) {
  if (end > source.size) throw cutShort(source, labelOf(entry), end);
}

/**
 * Each tensor must end where the next starts, and the last where the file ends. Nothing else shows
 * a wrong shape or offset, which would give wrong rows.
 * @param {Source} source
 * @param {Header} header
 */
function checkSizes(source, { tensors, alignment }) {
  for (const [i, entry] of tensors.entries()) {
    const { start, end: stated } = entry;
    const length = byteLengthOf(entry);
    const end = length === undefined ? stated : start + length;
    const room = (tensors[i + 1]?.start ?? source.size) - start;
    /** @param {number} given */
    const mismatch = (given) =>
      fileFault(
        source,
        `the header's sizes are wrong: ${labelOf(entry)} takes ${Number(end) - start} bytes, but has ${given}`,
      );
    if (stated !== undefined && stated !== end) throw mismatch(stated - start);
    checkInFile(source, entry, end ?? start);
    if (end === undefined) continue;
    const padding = start + room - end;
    if (padding < 0 || padding >= alignment) throw mismatch(room);
  }
}

/**
 * Parses what has been read, and reads more for as long as that is too little.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
async function parse(source, signal) {
  let bytes = await readOpening(source, signal);
  const format = formatOf(source, bytes);
  if (format === "index") bytes = await whole(source, bytes, signal);
  for (;;) {
    try {
      return { format, ...READERS[format](new Cursor(source, bytes)) };
    } catch (error) {
      if (!(error instanceof NeedsBytes)) throw error;
      const end = withinLimit(source, error.end, "bytes");
      // GGUF does not state its header's length; doubling keeps the requests and parses few.
      const length = Math.min(Math.max(end, 2 * bytes.length), MAX_HEADER_BYTES);
      if (end <= source.size) bytes = await extended(source, bytes, length, signal);
      if (end > bytes.length) throw cutShort(source, "the header", end);
    }
  }
}

/**
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function readHeader(source, signal) {
  const header = await parse(source, signal);
  checkSizes(source, header);
  const { tensors, alignment } = header;
  /** @type {import("./entries.js").Located[]} */
  const located = tensors.map((entry) => ({ ...entry, source, alignment }));
  return { ...header, source, tensors: located };
}

/**
 * Reads a file that holds one JSON object.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function readJsonFile(source, signal) {
  const bytes = await whole(source, await readOpening(source, signal), signal);
  return readJsonObject(new Cursor(source, bytes), bytes.length);
}
