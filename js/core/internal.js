// What the entries use of the core. A host takes about a millisecond to load each module, so `make
// build` joins this folder into one, js/generated/core.js, and the entries import that.
export { BOOL, INT32, UINT8, dtypeNamed, findDtype, isFloat, kindFor } from "./dtypes.js";
export { embedding, embeddingBag, lookUp, readLookup } from "./embeddings.js";
export { copyOf, newArray } from "./engine.js";
export {
  CORE_TERMS,
  IndexError,
  ShapeError,
  fault,
  list,
  shown,
  speaking,
  term,
  worded,
} from "./errors.js";
export { dataSecond, explain, resolveIndices } from "./explain.js";
export { shapesOf } from "./failures.js";
export { findFormat, formatNamed, rowBytes } from "./formats.js";
export { asTensor, viewOf } from "./forms.js";
export { INDICES, MASK, indicesOf } from "./indices.js";
export { GATHER_ND } from "./lowering.js";
export { useModule } from "./module.js";
export { compress, gather, gatherElements, gatherND, take, takeAlongAxis } from "./operations.js";
export {
  AXIS,
  DEFAULT_RULE,
  readAxis,
  readBatchDims,
  readBoolean,
  readChoice,
  readIgnored,
  readOptions,
  readRule,
} from "./options.js";
export { readOut } from "./out.js";
export { memoryUsage } from "./resident.js";
export { elementReader, stored } from "./scalars.js";
export {
  isRowMajor,
  readInteger,
  readIntegers,
  readShape,
  sameShape,
  sizeOf,
  stridesOf,
} from "./shapes.js";
export { index, isBackwards, readItems, subscript } from "./subscript.js";
export { isEncoded, storedBytes, storedFormat, tableOf } from "./tables.js";
export { Tensor } from "./tensor.js";
export { adoptScales, allocate, upload } from "./upload.js";
export { View, X, iota } from "./view.js";
export { asStrided, gatherSlices } from "./windows.js";
