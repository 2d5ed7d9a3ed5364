// All that the dialects may use of the core.
import * as library from "../generated/core.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { TensorLike } from "../core/types.js"
 */

/**
 * A type, with a view that a dialect has already read allowed wherever it has a tensor.
 * @template T
 * @typedef {TensorLike extends T ? T | View : { [Key in keyof T]: OrViews<T[Key]> }} OrViews
 */

/**
 * @template {(...args: any[]) => unknown} Read
 * @typedef {(...args: Extract<OrViews<Parameters<Read>>, unknown[]>) => Tensor<any>} ForViews
 */

/** @typedef {TensorLike | View} Input */

/**
 * The public reads and writes.
 * @type {{ [Name in "asStrided" | "compress" | "embedding" | "embeddingBag" | "gatherElements"
 *   | "gatherND" | "gatherSlices" | "index" | "take" | "takeAlongAxis"
 *   | "assign" | "put" | "putAlongAxis" | "scatterElements" | "scatterND"]: ForViews<typeof library[Name]> }}
 */
export const core = /** @type {any} */ (library);

// Errors, in the words of the function that the user called.
export {
  AXIS,
  CORE_TERMS,
  INDICES,
  IndexError,
  MASK,
  ShapeError,
  X,
  fault,
  reportingAs,
  shapesOf,
  term,
} from "../generated/core.js";

// Reading arguments.
export {
  INT32,
  dtypeNamed,
  ignoring,
  indicesOf,
  hasFactors,
  isFloat,
  readAxis,
  readBatchDims,
  readBoolean,
  readChoice,
  readInteger,
  readIntegers,
  readItems,
  readOptions,
  readRule,
  readShape,
  storedBytes,
  storedFormat,
  tableOf,
  valuesFor,
  viewOf,
} from "../generated/core.js";

// Views and shapes.
export {
  Tensor,
  elementsOf,
  iota,
  newArray,
  rowMajor,
  sameShape,
  sizeOf,
  stridesOf,
} from "../generated/core.js";

// What the public reads cannot say.
export {
  ELEMENTS,
  SLICES_ON_AXIS,
  TUPLES_FIRST,
  likePytorch,
  countTrue,
  declareDataFirst,
  gather as gatherBy,
  scatter as scatterBy,
  subscript,
  subscripts,
} from "../generated/core.js";
