// What the entries use of the core. `make build` joins this folder into js/generated/core.js.

import "./operations/table-values.js";

// The public API, which js/index.js passes on.
export { IndexError, ShapeError } from "./errors/classes.js";
export { Tensor } from "./arguments/tensor.js";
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
export { allocate, memoryUsage, upload } from "./operations/memory.js";
export { argsort, argwhere, flatNonzero, topK } from "./operations/order.js";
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

// For js/dialects/facade.js, js/files/ and js/workerd/.
export { CORE_TERMS, fault, reportedAs, reportingAs, term } from "./errors/fault.js";
export { AXIS, INDICES, MASK, X, list, shapesOf, shown } from "./errors/phrases.js";
export { arrayTypeFor } from "./arguments/arrays.js";
export { readPicks } from "./arguments/bags.js";
export { FLOAT32, INT32, IOTA, UINT8, dtypeNamed, findDtype, isFloat } from "./arguments/dtypes.js";
export { hasFactors } from "./arguments/encoding.js";
export { findFormat, formatNamed, rowBytes, storedFormat } from "./arguments/formats.js";
export { storedBytes, viewOf } from "./arguments/forms.js";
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
export { checkFits } from "./arguments/out.js";
export {
  readInteger,
  readIntegers,
  readShape,
  sameShape,
  sizeOf,
  stridesOf,
} from "./arguments/shapes.js";
export { tableOf } from "./arguments/tables.js";
export { DISPOSE } from "./arguments/tensor.js";
export { iota } from "./arguments/view.js";
export { countTrue } from "./binding/driver.js";
export { useModule } from "./binding/module.js";
export { DOT_OPTIONS, readDot, readRows, withLists } from "./operations/embeddings.js";
export { declareDataFirst } from "./operations/explain.js";
export {
  ELEMENTS,
  SLICES_ON_AXIS,
  TUPLES_FIRST,
  gather,
  subscripts,
} from "./operations/addressing.js";
export { takeRows } from "./operations/gathers.js";
export { likePytorch, scatter, valuesFor } from "./operations/scatter.js";
export { adoptScales } from "./operations/memory.js";
export { subscript } from "./operations/subscript.js";
export {
  broadcastTo,
  copied,
  elementsOf,
  flattened,
  rounded,
  stacked,
} from "./operations/views.js";
