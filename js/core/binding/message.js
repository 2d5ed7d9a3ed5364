// The arguments of one call into the module, as js/generated/boundary.js writes them.
import { NDG_MESSAGE_BYTES, TENSOR_BYTES, writeTensor } from "../../generated/boundary.js";
import { lengthOf } from "../tensor/arrays.js";
import { stridesOf } from "../tensor/shapes.js";

/**
 * @import { ArrayType, Numbers } from "../tensor/arrays.js"
 * @import { View } from "../tensor/view.js"
 * @import { Arena } from "./arena.js"
 */

/**
 * @template T
 * @typedef {(message: Message, at: number, value: T) => void} Writer
 */

/** An input up to this size is copied in whole, which costs less than asking what is needed. */
export const SMALL_BYTES = 4096;

export class Message {
  /** @type {(View | number)[]} Each tensor's address in the message, then its view. */
  #tensors = [];
  #next;
  /** @type {Map<View, View> | null} The copy that stands for a view in this call, if any does. */
  copies = null;
  /** @type {View | null} What the call writes to, which must stay where it is. */
  target = null;

  /** @param {Arena} arena */
  constructor(arena) {
    this.arena = arena;
    this.wasm = arena.wasm;
    this.#next = arena.messageAt;
  }

  /** @param {number} bytes */
  #reserve(bytes) {
    const at = this.#next;
    this.#next += (bytes + 15) & ~15;
    return at;
  }

  /** @type {(at: number, value: number) => void} */
  setWord(at, value) {
    this.arena.words[at >> 2] = value;
  }

  /** @type {(at: number, value: boolean) => void} */
  setBoolean(at, value) {
    this.arena.bytes[at] = value ? 1 : 0;
  }

  /** @type {(at: number, value: number) => void} */
  setInteger(at, value) {
    this.setWord(at, value);
    this.setWord(at + 4, (value | 0) === value ? value >> 31 : Math.floor(value / 2 ** 32));
  }

  /** @type {(at: number, value: bigint) => void} */
  setBigInt(at, value) {
    if (value === 0n) this.setInteger(at, 0);
    else new DataView(this.arena.buffer).setBigInt64(at, value, true);
  }

  /** @type {(at: number, values: Uint8Array) => void} */
  setBytes(at, values) {
    for (let i = 0; i < values.length; i++) this.arena.bytes[at + i] = values[i];
  }

  // The rest append a value to the message, and return its address.

  /** @param {number | null} value */
  integer(value) {
    if (value === null) return 0;
    const at = this.#reserve(8);
    this.setInteger(at, value);
    return at;
  }

  /** @param {readonly number[]} values */
  integers(values) {
    const at = this.#reserve(8 * values.length);
    for (let i = 0; i < values.length; i++) this.setInteger(at + 8 * i, values[i]);
    return at;
  }

  /** @type {<T>(write: Writer<T>, bytes: number, value: T) => number} */
  struct(write, bytes, value) {
    const at = this.#reserve(bytes);
    write(this, at, value);
    return at;
  }

  /** @type {<T>(write: Writer<T>, bytes: number, values: readonly T[]) => number} */
  structs(write, bytes, values) {
    const at = this.#reserve(bytes * values.length);
    for (const [i, value] of values.entries()) write(this, at + i * bytes, value);
    return at;
  }

  /**
   * Copies a small array in. Returns 0 for one that is too large, or once the message is a quarter full.
   * @param {Numbers} data
   * @param {ArrayType} arrayType
   */
  #smallArray(data, arrayType) {
    const { shift } = arrayType.dtype;
    const length = lengthOf(data);
    const used = this.#next - this.arena.messageAt;
    if (length === 0 || length > SMALL_BYTES >> shift || used > NDG_MESSAGE_BYTES / 4) return 0;
    const at = this.#reserve(length << shift);
    this.arena.arrayOf(arrayType).set(data, at >> shift);
    return at;
  }

  /** @param {View | null} given */
  tensor(given) {
    if (given === null) return 0;
    const view = this.copies?.get(given) ?? given;
    const { data, dtype, shape, length, owner } = view;
    const staysPut = owner || Array.isArray(data) || view === this.target;
    const copied = staysPut ? 0 : this.#smallArray(data, view.arrayType);
    const at = this.struct(writeTensor, TENSOR_BYTES, {
      storage: copied || this.arena.addressOf(view),
      length: dtype.parts === 1 ? length : Math.floor(length / 2),
      dtype: dtype.code,
      rank: shape.length,
      shape,
      strides: stridesOf(view),
      offset: view.offset,
    });
    this.#tensors.push(at, view);
    return at;
  }

  /**
   * The view that a pointer in the module's reply stands for.
   * @param {number} address
   */
  viewAt(address) {
    return /** @type {View} */ (this.#tensors[this.#tensors.indexOf(address) + 1]);
  }
}
