// Tensors that live in the module's memory.
import { fault, list, speaking, worded } from "./errors.js";
import { machine } from "./module.js";
import { Tensor } from "./tensor.js";

/** @import { ArrayKind, Numbers } from "./dtypes.js" */

let residentBytes = 0;

/** @extends {Tensor<any>} */
export class Resident extends Tensor {
  #address;
  #bytes;
  #Class;
  /** @type {Tensor<any>[]} A table's scales and zero points. */
  #dependants = [];
  /** @type {Numbers | undefined} */
  #view;

  /**
   * Allocates the tensor, and leaves its memory as it was found.
   * @param {number[]} shape
   * @param {Tensor["dtype"]} dtype
   * @param {ArrayKind} kind
   * @param {number} bytes
   */
  constructor(shape, dtype, kind, bytes) {
    super(undefined, shape, dtype);
    this.#address = machine().allocate(bytes);
    if (this.#address === 0) {
      const limit = `${residentBytes} are resident, and the module's memory is at most 4 GiB`;
      throw fault(
        RangeError,
        `no room for ${dtype} ${list(shape)}, which takes ${bytes} bytes: ${limit}; dispose of tensors, or pass typed arrays as they are`,
      );
    }
    this.#bytes = bytes;
    this.#Class = kind.Class;
    residentBytes += bytes;
    // An own property, as on a result, so that `{ ...tensor }` keeps it.
    Object.defineProperty(this, "data", Resident.#DATA);
  }

  // This swallows Tensor's assignment: to replace a value by a getter would slow the object down.
  static {
    Object.defineProperty(this.prototype, "data", { set() {} });
  }

  static #DATA = {
    enumerable: true,
    /** @this {Resident} */
    get() {
      if (this.#address === 0)
        throw worded(fault(TypeError, "the tensor has been disposed"), "data");
      // Growth of the memory detaches a view, which leaves it empty.
      if (this.#view?.length) return this.#view;
      const length = this.#bytes / this.#Class.BYTES_PER_ELEMENT;
      return (this.#view = new this.#Class(machine().buffer, this.#address, length));
    },
  };

  /**
   * @param {object} value
   * @returns {value is Resident}
   */
  static is = (value) => #address in value;

  /** @type {(tensor: Resident) => number} 0 once it is disposed. */
  static addressOf = (tensor) => tensor.#address;

  /** @type {(owner: Resident, dependant: Tensor<any>) => void} Has them disposed together. */
  static adopt = (owner, dependant) => void owner.#dependants.push(dependant);

  /** Frameworks that wrap plain objects in proxies, which private fields refuse, then skip it. */
  get [Symbol.toStringTag]() {
    return "Tensor";
  }

  /** @override */
  dispose() {
    if (this.#address === 0) return;
    machine().release(this.#address);
    residentBytes -= this.#bytes;
    this.#address = 0;
    for (const dependant of this.#dependants) dependant.dispose();
  }
}

/** The bytes held by resident tensors, and the size of the module's memory, which never shrinks. */
export function memoryUsage() {
  return speaking("memoryUsage", () => ({ residentBytes, heapBytes: machine().buffer.byteLength }));
}
