// The WebAssembly module: compiled at first use, with views of its memory.
import { base64 } from "../../wasm/embedded.js";
import { fault } from "./errors.js";

/**
 * @import { ArrayKind, Numbers } from "./dtypes.js"
 *
 * @typedef {object} Exports See the C in wasm/.
 * @property {{ buffer: ArrayBuffer }} memory
 * @property {() => number} attach
 * @property {(operation: number, tensors: number, length: number) => number} lower
 * @property {(...args: number[]) => number} take_small
 * @property {(out: number) => number} start
 * @property {() => number} step
 * @property {(operand: number) => number} describe_operand
 * @property {(area: number) => void} describe_area
 * @property {(code: number) => number} describe_format
 * @property {(...args: number[]) => void} embed
 * @property {(...args: (number | boolean)[]) => number} pool
 * @property {(bytes: number) => number} allocate
 * @property {(address: number) => void} release
 */

class Machine {
  /** @type {Numbers[]} By kind. */
  #heapViews = [];
  /** @type {Numbers[]} */
  #inboxViews = [];

  /** @param {object} module A WebAssembly.Module; only the DOM's types have that name. */
  constructor(module) {
    // A copy, since the exports object is slow to read.
    /** @type {Exports} */
    this.wasm = /** @type {any} */ ({ ...new WebAssembly.Instance(module).exports });
    this.buffer = this.wasm.memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.messageAt = this.wasm.attach();
    const [length, inbox, inboxBytes, fill, small] = Array.from(
      new Float64Array(this.buffer, this.messageAt, 5),
      (n) => n | 0,
    );
    this.message = new Float64Array(this.buffer, this.messageAt, length);
    this.messageLength = length;
    this.inboxAt = inbox;
    this.inboxBytes = inboxBytes;
    this.fillAt = fill;
    this.smallAt = small;
    this.words = new Int32Array(this.buffer);
    /** Counts the uses of the module, so that one can tell that another came between its steps. */
    this.turn = 0;
  }

  /**
   * A new array of the entries at an address in the scratch space.
   * @param {ArrayKind} kind
   * @param {number} address
   * @param {number} length
   */
  copyOut({ id, Class, dtype }, address, length) {
    const start = address >> dtype.shift;
    return (this.#heapViews[id] ??= new Class(this.buffer)).slice(start, start + length);
  }

  /**
   * The area for small inputs as an array of this kind.
   * @param {ArrayKind} kind
   */
  inbox({ id, Class }) {
    return (this.#inboxViews[id] ??= new Class(
      this.buffer,
      this.inboxAt,
      this.inboxBytes / Class.BYTES_PER_ELEMENT,
    ));
  }

  takeTurn() {
    return (this.turn = (this.turn + 1) & 0xfffffff);
  }

  /** @param {number} address */
  release(address) {
    this.takeTurn();
    this.wasm.release(address);
  }

  /**
   * The only thing that grows the memory. Returns an address, or 0 if there is no room.
   * @param {number} bytes
   */
  allocate(bytes) {
    this.takeTurn();
    const address = this.wasm.allocate(bytes) >>> 0;
    if (this.bytes.length === 0) {
      this.buffer = this.wasm.memory.buffer;
      this.bytes = new Uint8Array(this.buffer);
      this.message = new Float64Array(this.buffer, this.messageAt, this.messageLength);
      this.words = new Int32Array(this.buffer);
      this.#heapViews = [];
      this.#inboxViews = [];
    }
    return address;
  }
}

// The smallest modules: one that is empty, and one with a function that takes a SIMD vector.
const EMPTY = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const WITH_SIMD = [...EMPTY, 1, 5, 1, 0x60, 1, 0x7b, 0];

/** Says why the module did not compile, and what to do. */
function diagnosis() {
  if (typeof WebAssembly === "undefined") {
    return "this host has WebAssembly turned off; turn it on, or leave its JIT-less or lockdown mode";
  }
  if (!WebAssembly.validate(Uint8Array.from(WITH_SIMD))) {
    return "this host's WebAssembly has no SIMD; use a current browser or Node, on a processor with SSE4.1 or NEON";
  }
  try {
    new WebAssembly.Module(Uint8Array.from(EMPTY));
  } catch {
    return `this host forbids compiling WebAssembly; add 'wasm-unsafe-eval' to the script-src of its content security policy, or bundle with the "workerd" condition`;
  }
}

function compile() {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    throw fault(Error, diagnosis() ?? `the module did not compile: ${cause}`, { cause });
  }
}

/** @type {WebAssembly.Module | undefined} */
let compiled;
/** @type {Machine | undefined} */
let running;

/**
 * Supplies the module, for a host that cannot compile it.
 * @param {object} module
 */
export const useModule = (module) => void (compiled = module);

export const machine = () => (running ??= new Machine(compiled ?? compile()));
