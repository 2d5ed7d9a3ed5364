// An arena: one instance of the module, in a memory that never grows. Growth would detach the
// memory's buffer, which empties its views and makes V8 slow all typed-array code in the thread.
import { ndgOpenArena, ndgReportOf } from "../../generated/boundary.js";
import { bufferOf, byteOffsetOf } from "../tensor/arrays.js";
import { Resident } from "../tensor/resident.js";
import { Message } from "./message.js";

/**
 * @import { ArenaReader, ReportReader } from "../../generated/boundary.js"
 * @import { ArrayType, Numbers } from "../tensor/arrays.js"
 * @import { View } from "../tensor/view.js"
 */

export class Arena {
  /** @type {Numbers[]} The whole memory, by the id of an array type. */
  #arrays = [];
  /** How many blocks of its heap are in use. */
  blocks = 0;
  /** Whether it is kept for one large block. */
  exclusive = false;
  job = 0;
  messageAt = 0;

  /**
   * @param {object} module
   * @param {{ buffer: ArrayBuffer }} memory
   */
  constructor(module, memory) {
    const imports = /** @type {any} */ ({ env: { memory } });
    /** @type {Record<string, (...args: any[]) => number>} A copy, as the original is slow to read. */
    this.wasm = /** @type {any} */ ({ ...new WebAssembly.Instance(module, imports).exports });
    this.buffer = memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.words = new Int32Array(this.buffer);
    const parts = /** @type {ArenaReader} */ (ndgOpenArena(new Message(this)));
    this.job = parts.job;
    this.messageAt = parts.message;
    this.report = /** @type {ReportReader} */ (ndgReportOf(new Message(this)));
  }

  /** @param {ArrayType} arrayType */
  arrayOf({ id, Class }) {
    return (this.#arrays[id] ??= new Class(this.buffer));
  }

  /** @type {(arrayType: ArrayType, address: number, length: number) => Numbers} */
  copyOut(arrayType, address, length) {
    const start = address >>> arrayType.dtype.shift;
    return this.arrayOf(arrayType).slice(start, start + length);
  }

  /**
   * Where a view's storage lies for this instance: an address, or 0 if only the host can reach it.
   * @param {View} view
   */
  addressOf({ owner, data }) {
    if (owner) return Resident.blockOf(owner)?.arena === this ? byteOffsetOf(data) : 0;
    return !Array.isArray(data) && bufferOf(data) === this.buffer ? byteOffsetOf(data) : 0;
  }

  // For the generated readers.

  /** @param {number} at */
  wordAt(at) {
    return this.words[at >> 2];
  }

  /** @param {number} at */
  addressAt(at) {
    const word = this.words[at >> 2];
    return word < 0 ? word + 2 ** 32 : word;
  }

  /** @param {number} at */
  booleanAt(at) {
    return this.bytes[at] !== 0;
  }

  /** @param {number} at */
  integerAt(at) {
    const low = this.wordAt(at);
    const high = this.wordAt(at + 4);
    // VMs index arrays fastest with a number that has never been a double.
    return high === low >> 31 ? low : high * 2 ** 32 + (low >>> 0);
  }

  /** @param {number} at */
  bigIntAt(at) {
    return new DataView(this.buffer).getBigInt64(at, true);
  }
}
