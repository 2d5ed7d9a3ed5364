// Reads a file's header, and checks it against the file's size.
import { cutShort, fileError } from "../common/errors.js";
import { FIRST_READ_BYTES, MAX_HEADER_BYTES, withinLimit } from "../common/limits.js";
import { chunksOf } from "../source/source.js";
import { Cursor, NeedsBytes } from "./cursor.js";
import { byteLengthOf, labelOf } from "./entries.js";
import { readGguf } from "./gguf.js";
import { readJsonObject } from "./json.js";
import { readNpy } from "./npy.js";
import { readIndex, readSafetensors } from "./safetensors.js";
import { formatOf } from "./signatures.js";

/** @import { Source } from "../source/source.js" */

/**
 * @typedef {object} Entry One tensor of a file.
 * @property {string | null} name
 * @property {string} dtype Ours, or else the file's own word.
 * @property {number[]} shape
 * @property {number} start Its first byte in the file.
 * @property {number} [end] Where the header gives one.
 * @property {number} [unnamedBytes] The bytes in an element, where the file names no dtype.
 * @property {number} [alignment] Its bytes are padded to a multiple of this.
 * @property {boolean} [bigEndian]
 * @property {boolean} [columnMajor]
 * @property {{ blockSize: number | null }} [saved] If it is the table of a file from `saveTable`.
 *
 * @typedef {object} Split Which part of a split GGUF a file is.
 * @property {number} part From 1.
 * @property {number} parts
 * @property {number} [tensors] In all the parts.
 *
 * @typedef {object} Header
 * @property {Entry[]} tensors In the order of their data.
 * @property {number} alignment Each tensor is padded to a multiple of this.
 * @property {string} [defaultName] Of the embedding table.
 * @property {Split} [split]
 * @property {Map<string, string>} [shards] In an index: the file that holds each tensor.
 *
 * @typedef {(cursor: Cursor) => Header} HeaderReader
 */

const READERS = { gguf: readGguf, npy: readNpy, index: readIndex, safetensors: readSafetensors };

/**
 * The file's first `length` bytes, or all that it has.
 * @param {Source} source
 * @param {Uint8Array} known Those read so far.
 * @param {number} length
 * @param {AbortSignal} signal
 */
async function readUpTo(source, known, length, signal) {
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
export const readFirstBytes = (source, signal) =>
  readUpTo(source, new Uint8Array(), FIRST_READ_BYTES, signal);

/**
 * Reads on to the end of a file that is all header, as an index is.
 * @param {Source} source
 * @param {Uint8Array<ArrayBuffer>} firstBytes
 * @param {AbortSignal} signal
 */
const readToEnd = (source, firstBytes, signal) =>
  readUpTo(source, firstBytes, withinLimit(source, source.size, "bytes"), signal);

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
    const available = (tensors[i + 1]?.start ?? source.size) - start;
    /** @param {number} given */
    const mismatch = (given) =>
      fileError(
        source,
        `the header's sizes are wrong: ${labelOf(entry)} takes ${Number(end) - start} bytes, but has ${given}`,
      );
    if (stated !== undefined && stated !== end) throw mismatch(stated - start);
    checkInFile(source, entry, end ?? start);
    if (end === undefined) continue;
    const padding = start + available - end;
    if (padding < 0 || padding >= alignment) throw mismatch(available);
  }
}

/**
 * Parses what has been read, and reads more for as long as that is too little.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
async function parse(source, signal) {
  let bytes = await readFirstBytes(source, signal);
  const format = formatOf(source, bytes);
  if (format === "index") bytes = await readToEnd(source, bytes, signal);
  for (;;) {
    try {
      return { format, ...READERS[format](new Cursor(source, bytes)) };
    } catch (error) {
      if (!(error instanceof NeedsBytes)) throw error;
      const end = withinLimit(source, error.end, "bytes");
      // GGUF does not state its header's length; doubling keeps the requests and parses few.
      const length = Math.min(Math.max(end, 2 * bytes.length), MAX_HEADER_BYTES);
      if (end <= source.size) bytes = await readUpTo(source, bytes, length, signal);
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
  /** @type {import("./entries.js").StoredTensor[]} */
  const located = tensors.map((entry) => ({ ...entry, source, alignment }));
  return { ...header, source, tensors: located };
}

/**
 * Reads a file that holds one JSON object.
 * @param {Source} source
 * @param {AbortSignal} signal
 */
export async function readJsonFile(source, signal) {
  const bytes = await readToEnd(source, await readFirstBytes(source, signal), signal);
  return readJsonObject(new Cursor(source, bytes), bytes.length);
}
