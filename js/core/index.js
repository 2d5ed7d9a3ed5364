// What the entries use of the core. `make build` joins this folder into js/generated/core.js.

import "./operations/table-values.js";

// The public API, which js/index.js passes on.
export { IndexError, ShapeError } from "./errors/classes.js";
export { Tensor } from "./tensor/tensor.js";
export { embedding, embeddingBag, embeddingDot } from "./operations/embeddings.js";
export { explain } from "./operations/explain.js";
export {
  compress,
  gatherElements,
  gatherND,
  index,
  resolveIndices,
  take,
  takeAlongAxis,
} from "./operations/gathers.js";
export { indexIn, isIn, searchSorted, unique } from "./operations/groups.js";
export { compare, logicalAnd, logicalNot, logicalOr, where } from "./operations/masks.js";
export { allocate, memoryUsage, upload } from "./operations/memory.js";
export { nearest } from "./operations/nearest.js";
export { argsort, argsortBy, argwhere, flatNonzero, topK } from "./operations/order.js";
export { arange, cumsum, repeat, unravelIndex } from "./operations/positions.js";
export { putEmbedding, quantize } from "./operations/quantize.js";
export { takeEach } from "./operations/take-each.js";
export { asTensor } from "./operations/views.js";
export { asStrided, gatherSlices } from "./operations/windows.js";
export {
  assign,
  put,
  putAlongAxis,
  scatterElements,
  scatterND,
  scatterSlices,
} from "./operations/writes.js";

// For js/dialects/facade.js, js/files/facade.js and js/workerd/.
export { CORE_TERMS, fault, reportedAs, reportingAs, term } from "./errors/fault.js";
export { AXIS, INDICES, MASK, X, shapesOf, shown } from "./errors/phrases.js";
export { arrayTypeFor, newArray } from "./tensor/arrays.js";
export { INT32, IOTA, dtypeNamed, findDtype, isFloat } from "./tensor/dtypes.js";
export { hasFactors } from "./tensor/encoding.js";
export { findFormat, formatNamed, rowBytes, storedFormat } from "./tensor/formats.js";
export {
  readInteger,
  readIntegers,
  readShape,
  sameShape,
  sizeOf,
  stridesOf,
} from "./tensor/shapes.js";
export { DISPOSE } from "./tensor/tensor.js";
export { iota } from "./tensor/view.js";
export { readPicks } from "./arguments/bags.js";
export { readTensor, storedBytes, viewOf } from "./arguments/forms.js";
export { indicesOf } from "./arguments/indices.js";
export { readItems } from "./arguments/items.js";
export {
  ignoring,
  readAxis,
  readBatchDims,
  readBoolean,
  readChoice,
  readOptions,
  readRule,
} from "./arguments/options.js";
export { tableOf } from "./arguments/tables.js";
export { valuesFor } from "./arguments/writes.js";
export { countTrue } from "./binding/driver.js";
export { useModule } from "./binding/module.js";
export { ELEMENTS, SLICES_ON_AXIS, TUPLES_FIRST, subscripts } from "./operations/addressing.js";
export { DOT_OPTIONS, readDot, readRows } from "./operations/embeddings.js";
export { declareDataFirst } from "./operations/explain.js";
export { gather, takeRows } from "./operations/gather.js";
export { adoptScales } from "./operations/memory.js";
export { NEAREST_OPTIONS, readSearch, search } from "./operations/nearest.js";
export { likePytorch, scatter } from "./operations/scatter.js";
export { subscript } from "./operations/subscript.js";
export { copied, elementsOf, rowMajor } from "./operations/views.js";

// For the tests.
export { countBlocks } from "./binding/arenas.js";
export { HOST_COPY, takeMethods } from "./binding/methods.js";
