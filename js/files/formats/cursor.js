// Reads the fields of a header from as much of the file as has been fetched.
import { fileError } from "../common/errors.js";

/** Thrown by a cursor that needs the file's bytes up to `end`. */
export class NeedsBytes {
  /** @param {number} end */
  constructor(end) {
    this.end = end;
  }
}

export class Cursor {
  position = 0;
  #bytes;
  #view;

  /**
   * @param {import("../source/source.js").Source} source
   * @param {Uint8Array} bytes The start of the file.
   */
  constructor(source, bytes) {
    this.source = source;
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /**
   * @param {number} length
   * @returns {number} The position before.
   */
  skip(length) {
    const start = this.position;
    this.position += length;
    if (this.position > this.#bytes.length) throw new NeedsBytes(this.position);
    return start;
  }

  uint16 = () => this.#view.getUint16(this.skip(2), true);
  uint32 = () => this.#view.getUint32(this.skip(4), true);
  /** Rounds beyond 2^53, which no file's size reaches. */
  uint64 = () => this.uint32() + this.uint32() * 2 ** 32;

  /** @param {number} length */
  bytes(length) {
    return this.#bytes.subarray(this.skip(length), this.position);
  }

  /** @param {number} length */
  text(length) {
    return new TextDecoder().decode(this.bytes(length));
  }

  /** How many of the bytes that have been fetched are still to be read. */
  get remaining() {
    return this.#bytes.length - this.position;
  }

  /** @param {string} text */
  malformed(text) {
    return fileError(this.source, `the header is malformed: ${text}`);
  }
}
