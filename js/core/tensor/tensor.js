/// <reference lib="esnext.disposable" preserve="true" />
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { FLOAT32, dtypeNamed, findDtype } from "./dtypes.js";
import { hasFactors } from "./encoding.js";
import { ENTRY_BYTES, OBJECT_BYTES } from "./heap.js";
import { elementReader } from "./scalars.js";
import { sizeOf } from "./shapes.js";
import { nest, valuesText } from "./values.js";

/** @import { Dtype, StoredFormat, TypedArray } from "../types.js" */

/**
 * The method that `using` calls. Where the host has no such symbol, compilers use the registered one.
 * @type {typeof Symbol.dispose}
 */
export const DISPOSE = Symbol.dispose ?? Symbol.for("Symbol.dispose");

/** @type {WeakMap<object, any>} Resident tensors by their `data`, which may outlive them elsewhere. */
export const owners = new WeakMap();

/** @type {(table: Tensor<any>) => (i: number) => number} */
let decoderOf;

/**
 * Supplies the way to read a table's values, which takes a call that is built on this class.
 * @param {typeof decoderOf} given
 */
export const useDecoder = (given) => void (decoderOf = given);

/** @param {Tensor<any>} tensor */
const isTable = (tensor) => !findDtype(tensor.dtype) || hasFactors(tensor);

/**
 * A function that gives each element of a tensor, whose three parts are first checked.
 * @param {Tensor<any>} tensor
 */
function readerOf(tensor) {
  const { data, shape, dtype } = tensor;
  // A resident tensor that has been disposed throws.
  void owners.get(data)?.data;
  if (isTable(tensor)) return decoderOf(tensor);
  if (data.length === sizeOf(shape) * dtypeNamed(dtype).parts) return elementReader(data, dtype);
  if (data.length === 0) throw fault(TypeError, "the tensor's data is detached");
  throw fault(ShapeError, `the shape is ${list(shape)}, but the data has shape [${data.length}]`);
}

/** @type {(kind: string) => () => never} */
const refusing = (kind) => () => {
  throw new TypeError(`a Tensor is not ${kind}; its elements are in .data, or use .toArray()`);
};

/**
 * Stands for the length that a tensor lacks. It throws when it is used as a number, as by a typed
 * array's `set`, but not when a library only looks for an array.
 */
const NO_LENGTH = { valueOf: refusing("an array, and has no length") };

/** The same for its first element. A getter that threw would break Jest's comparisons. */
const NO_ELEMENT = { valueOf: refusing("an array"), toString: refusing("an array") };

/**
 * An array with a shape, stored one row after another: the result of a call, or a tensor in
 * WebAssembly memory from `upload` or `allocate`.
 * @example
 * const x = new Tensor(Int32Array.of(1, 2, 3, 4), [2, 2], "int32");
 * x.toArray(); // => [[1, 2], [3, 4]]
 * @template [Data=TypedArray | string[]] The class of `data`.
 * @template [Name=any] The `dtype`. If it is left out, `dtype` may be any of the names.
 */
export class Tensor {
  /**
   * Wraps `data` without copying it. The three are checked when the tensor is used.
   * @param {Data} data
   * @param {number[]} shape
   * @param {Extract<Dtype | StoredFormat, Name>} dtype
   */
  constructor(data, shape, dtype) {
    /** The elements, in one flat array. */
    this.data = data;
    /** The length of each axis, such as `[rows, columns]`. */
    this.shape = shape;
    /**
     * The type of the elements, such as "float32".
     * @type {Extract<Dtype | StoredFormat, Name>}
     */
    this.dtype = dtype;
  }

  /**
   * The elements as nested arrays of numbers, bigints, booleans, strings or `[re, im]` pairs; a
   * bare value if the shape is `[]`. A quantised table gives its decoded values.
   * @returns {any}
   */
  toArray() {
    return reportingAs("toArray", () => {
      const { parts, name } = findDtype(this.dtype) ?? FLOAT32;
      const valueBytes =
        parts === 2 ? OBJECT_BYTES + 2 * ENTRY_BYTES : name.endsWith("int64") ? 3 * ENTRY_BYTES : 0;
      return nest(this.shape, readerOf(this), valueBytes);
    });
  }

  /**
   * The elements in row-major order, as `toArray` gives each.
   * @returns {IterableIterator<any>}
   */
  *[Symbol.iterator]() {
    const read = reportingAs("iterating", () => readerOf(this));
    for (let i = 0, size = sizeOf(this.shape); i < size; i++) {
      // A resident tensor that is disposed of meanwhile then throws.
      void this.data;
      yield read(i);
    }
  }

  /**
   * What `console.log` shows outside browsers.
   * @internal
   */
  [Symbol.for("nodejs.util.inspect.custom")]() {
    const [kind, dtype] = isTable(this) ? [", quantised", "float32"] : ["", this.dtype];
    const heading = `Tensor ${this.dtype} ${list(this.shape)}${kind}`;
    try {
      return `${heading}${this.shape.length > 1 ? "\n" : " "}${valuesText(this.shape, readerOf(this), dtype)}`;
    } catch (error) {
      return `${heading}: ${/** @type {Error} */ (error).message}`;
    }
  }

  // JavaScript would take a tensor for an empty array, or for NaN, without an error.
  static {
    Object.defineProperties(this.prototype, {
      length: { value: NO_LENGTH, writable: true },
      0: { get: () => NO_ELEMENT, set: refusing("an array") },
      valueOf: { value: refusing("a number") },
    });
  }

  /** Frees a tensor from `upload` or `allocate`. Does nothing to any other, or a second time. */
  dispose() {}

  /** Calls `dispose` at the end of a block that declares the tensor with `using`. */
  [DISPOSE]() {
    this.dispose();
  }
}
