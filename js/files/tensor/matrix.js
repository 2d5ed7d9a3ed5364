// Reads rows of one tensor of a file, row-major and little-endian whatever the file's order.
import { arrayClassOf, formatNamed, rowBytes, sizeOf } from "../facade.js";
import { cutShort } from "../common/errors.js";
import { bytesOf, chunksOf } from "../source/source.js";

/**
 * @import { Entry } from "../formats/header.js"
 * @import { Source } from "../source/source.js"
 */

/**
 * @typedef {object} Pieces Runs of bytes of one length, in the order that the file has them.
 * @property {number} count
 * @property {number} bytes
 * @property {(piece: number) => number} from Where one starts in the file.
 * @property {(piece: number) => number} to Where it starts in the target.
 *
 * @typedef {object} Selection
 * @property {Int32Array} rows Ascending and distinct.
 * @property {Int32Array} slots The row of the target that each goes to.
 *
 * @typedef {object} Target
 * @property {Uint8Array} bytes
 * @property {(bytes: number) => void} [onRead]
 */

/** A row of a column-major file is an element of every column: too many to fetch one by one. */
const COLUMN_MAJOR_GAP = 65536;

/** Below this, a loop costs less than making a subarray. */
const SHORT_COPY = 32;

/**
 * Groups the pieces into the spans that one request each will read.
 * @param {Pieces} pieces
 * @param {number} gap
 */
function* spansOf({ count, bytes, from }, gap) {
  for (let first = 0, last = 0; first < count && bytes > 0; first = ++last) {
    while (last + 1 < count && from(last + 1) - from(last) - bytes <= gap) last++;
    yield { first, last };
  }
}

/**
 * Copies what a chunk holds of a span's pieces.
 * @param {Pieces} pieces
 * @param {{ first: number, last: number }} span Its `first` moves past the pieces that are done.
 * @param {Uint8Array} chunk
 * @param {number} position Where the chunk starts in the file.
 * @param {Uint8Array} target
 */
function copyPieces({ bytes, from, to }, span, chunk, position, target) {
  for (; span.first <= span.last; span.first++) {
    const offset = from(span.first) - position;
    const start = Math.max(offset, 0);
    const end = Math.min(offset + bytes, chunk.length);
    const shift = to(span.first) - offset;
    if (end - start > SHORT_COPY) target.set(chunk.subarray(start, end), start + shift);
    else for (let at = start; at < end; at++) target[at + shift] = chunk[at];
    if (offset + bytes > chunk.length) return;
  }
}

/**
 * Reverses each element of the pieces, where they lie in the target.
 * @param {Pieces} pieces
 * @param {number} width The bytes in an element.
 * @param {Uint8Array} target
 */
function swapBytes({ count, bytes, to }, width, target) {
  for (let piece = 0; piece < count; piece++) {
    for (let at = to(piece), end = at + bytes; at < end; at += width) {
      for (let low = at, high = at + width - 1; low < high; low++, high--) {
        const byte = target[low];
        target[low] = target[high];
        target[high] = byte;
      }
    }
  }
}

/**
 * Fills the target from the rest of a chunk and then from a stream.
 * @param {Uint8Array} target
 * @param {Uint8Array} chunk
 * @param {AsyncIterator<Uint8Array>} stream
 * @param {() => Error} tooShort
 * @returns {Promise<Uint8Array>} The rest of the last chunk.
 */
async function fill(target, chunk, stream, tooShort) {
  while (chunk.length < target.length) {
    target.set(chunk);
    target = target.subarray(chunk.length);
    const { done, value } = await stream.next();
    if (done) throw tooShort();
    chunk = value;
  }
  target.set(chunk.subarray(0, target.length));
  return chunk.subarray(target.length);
}

export class Matrix {
  #source;
  #entry;

  /**
   * @param {Source} source
   * @param {Entry} entry
   * @param {number} rows How many rows its elements are divided into.
   */
  constructor(source, entry, rows) {
    this.#source = source;
    this.#entry = entry;
    this.rows = rows;
    this.columns = rows > 0 ? sizeOf(entry.shape) / rows : (entry.shape[1] ?? 1);
    this.shape = entry.shape;
    this.format = formatNamed(entry.dtype);
    this.rowBytes = rowBytes(this.format, this.columns);
  }

  /**
   * A tensor of zeros for some of the rows.
   * @param {number} rows
   */
  zeros(rows) {
    const dtype = this.format.name;
    const Class = arrayClassOf(dtype);
    const data = new Class((rows * this.rowBytes) / Class.BYTES_PER_ELEMENT);
    return { data, shape: [rows, this.columns], dtype };
  }

  /**
   * @param {number} count
   * @param {(i: number) => number} row
   * @param {(i: number) => number} slot
   * @returns {Pieces}
   */
  #piecesOf(count, row, slot = (i) => i) {
    const { start, columnMajor } = this.#entry;
    const width = this.rowBytes;
    if (!columnMajor)
      return {
        count,
        bytes: width,
        from: (i) => start + row(i) * width,
        to: (i) => slot(i) * width,
      };
    const bytes = this.format.blockBytes;
    return {
      count: count * this.columns,
      bytes,
      from: (i) => start + (Math.floor(i / count) * this.rows + row(i % count)) * bytes,
      to: (i) => slot(i % count) * width + Math.floor(i / count) * bytes,
    };
  }

  /**
   * Streams rows to the target, holding no more than a chunk for each request.
   * @param {Selection | null} selection Null for all, in order.
   * @param {Target} target
   * @param {AbortSignal} signal
   */
  read(selection, target, signal) {
    const pieces = selection
      ? this.#piecesOf(
          selection.rows.length,
          (i) => selection.rows[i],
          (i) => selection.slots[i],
        )
      : this.#piecesOf(this.rows, (i) => i);
    return this.#readPieces(pieces, target, signal);
  }

  /**
   * @param {Pieces} pieces
   * @param {Target} target
   * @param {AbortSignal} signal
   */
  async #readPieces(pieces, target, signal) {
    const { columnMajor, bigEndian } = this.#entry;
    const gap = Math.max(this.#source.gap, columnMajor ? COLUMN_MAJOR_GAP : 0);
    await this.#source.limiter.each(spansOf(pieces, gap), signal, async (span, stop) => {
      let position = pieces.from(span.first);
      const end = pieces.from(span.last) + pieces.bytes;
      for await (const chunk of chunksOf(this.#source, position, end, stop)) {
        copyPieces(pieces, span, chunk, position, target.bytes);
        position += chunk.length;
        target.onRead?.(chunk.length);
      }
      if (position < end) throw cutShort(this.#source, "a row", end);
    });
    if (bigEndian) swapBytes(pieces, this.format.blockBytes, target.bytes);
  }

  /**
   * Every row, as tensors of `size` rows or fewer. Each is valid until the next is asked for.
   * @param {number} size
   * @param {AbortSignal} signal
   */
  async *batches(size, signal) {
    const { start, columnMajor, bigEndian } = this.#entry;
    const end = start + this.rows * this.rowBytes;
    // Without ranges, a request for each batch would read the file again from the top.
    const isOneRead = this.#source.gap === Infinity && !columnMajor;
    const stream = isOneRead ? chunksOf(this.#source, start, end, signal) : null;
    /** @type {Uint8Array} */
    let unused = new Uint8Array();
    let batch = this.zeros(0);
    try {
      for (let first = 0; first < this.rows; first += size) {
        const count = Math.min(size, this.rows - first);
        if (count !== batch.shape[0]) batch = this.zeros(count);
        const bytes = bytesOf(batch.data);
        const pieces = this.#piecesOf(count, (i) => first + i);
        if (stream) {
          unused = await fill(bytes, unused, stream, () => cutShort(this.#source, "a row", end));
          if (bigEndian) swapBytes(pieces, this.format.blockBytes, bytes);
        } else {
          await this.#readPieces(pieces, { bytes }, signal);
        }
        yield batch;
      }
      // A response may prove wrong only at its end.
      await stream?.next();
    } finally {
      await stream?.return();
    }
  }
}
