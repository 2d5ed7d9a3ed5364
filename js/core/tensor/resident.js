// Tensors that live in the module's memory.
import { fault, reportedAs } from "../errors/fault.js";
import { arrayTypeOf, lengthOf } from "./arrays.js";
import { Tensor, owners } from "./tensor.js";

/** @import { ArrayType, Numbers } from "./arrays.js" */

/**
 * @typedef {object} Block Memory that has been set aside in an arena.
 * @property {{ buffer: ArrayBuffer }} arena
 * @property {number} address
 * @property {number} bytes
 * @property {() => void} release
 */

let residentBytes = 0;

/**
 * A field that makes `structuredClone` and `postMessage` throw, with these words in the message.
 * They would otherwise copy the whole arena that `data` lies in.
 */
export const UNCLONEABLE = {
  resident: Symbol("a tensor in WebAssembly memory; send the copy index(tensor, [])"),
};

const { set } = Uint16Array.prototype;

/**
 * The `set` of an array that holds the bits of 16-bit floats.
 * @type {(this: Uint16Array, source: ArrayLike<number>, at?: number) => void}
 */
function setBits(source, at) {
  if (arrayTypeOf(source)?.name === "Uint16Array") return set.call(this, source, at);
  const advice = "give it a Uint16Array, or store numbers with assign(tensor, [], values)";
  throw reportedAs(fault(TypeError, `this array holds the bits of floats; ${advice}`), "set");
}

export const countResidentBytes = () => residentBytes;

/** @extends {Tensor<any>} */
export class Resident extends Tensor {
  /** @type {Block | null} */
  #block;
  /** @type {Numbers | null} */
  #data;
  /** @type {Tensor<any>[]} A table's scales and zero points. */
  #dependants = [];

  /**
   * @param {Block} block
   * @param {ArrayType} arrayType
   * @param {number[]} shape
   * @param {Tensor["dtype"]} dtype
   */
  constructor(block, { Class, name }, shape, dtype) {
    super(undefined, shape, dtype);
    this.#block = block;
    const length = block.bytes / Class.BYTES_PER_ELEMENT;
    this.#data = new Class(block.arena.buffer, block.address, length);
    owners.set(this.#data, this);
    if (dtype.endsWith("float16") && name === "Uint16Array")
      Object.defineProperty(this.#data, "set", { value: setBits });
    residentBytes += block.bytes;
    // An own property, as on a result, so that `{ ...tensor }` keeps it.
    Object.defineProperty(this, "data", Resident.#DATA);
    Object.assign(this, UNCLONEABLE);
  }

  // This swallows Tensor's assignment: to replace a value by a getter would slow the object down.
  static {
    Object.defineProperty(this.prototype, "data", { set() {} });
  }

  static #DATA = {
    enumerable: true,
    /** @this {Resident} */
    get() {
      if (this.#data) return this.#data;
      throw reportedAs(fault(TypeError, "the tensor has been disposed"), "data");
    },
  };

  /**
   * @param {object} value
   * @returns {value is Resident}
   */
  static is = (value) => #block in value;

  /** @type {(tensor: Resident) => Block | null} Null once it is disposed. */
  static blockOf = (tensor) => tensor.#block;

  /** @type {(owner: Resident, dependant: Tensor<any>) => void} Has them disposed together. */
  static adopt = (owner, dependant) => void owner.#dependants.push(dependant);

  /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
  get [Symbol.toStringTag]() {
    return "Tensor";
  }

  /** @override */
  dispose() {
    if (!this.#block) return;
    this.#block.release();
    residentBytes -= this.#block.bytes;
    // A disposed tensor that is still held must not keep its arena from the collector.
    this.#block = this.#data = null;
    for (const dependant of this.#dependants) dependant.dispose();
  }
}

/**
 * Refuses a resident tensor that has been disposed.
 * @param {object} x
 * @param {string} label
 */
export function checkKept(x, label) {
  if (Resident.is(x) && !Resident.blockOf(x)) throw fault(TypeError, `${label} has been disposed`);
}

/**
 * The resident tensor whose `data` a typed array is, if any. Refuses an array whose memory has gone.
 * @type {(data: any, label: string, length?: number) => Resident | null}
 */
export function ownerOf(data, label, length = lengthOf(data)) {
  const owner = owners.get(data) ?? null;
  if (owner) checkKept(owner, label);
  try {
    // An array whose buffer is detached, or has shrunk from under it, looks empty.
    if (length === 0) Float64Array.prototype.keys.call(data);
  } catch {
    throw fault(TypeError, `${label} is detached: its buffer was transferred or shrunk`);
  }
  return owner;
}
