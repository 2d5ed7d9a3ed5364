export {
  IndexError,
  ShapeError,
  Tensor,
  allocate,
  asStrided,
  asTensor,
  compress,
  embedding,
  embeddingBag,
  explain,
  gatherElements,
  gatherND,
  gatherSlices,
  index,
  memoryUsage,
  resolveIndices,
  take,
  takeAlongAxis,
  upload,
} from "./generated/core.js";

/** @typedef {import("./core/types.js").Dtype} Dtype */
/** @typedef {import("./core/types.js").Mode} Mode */
/** @typedef {import("./core/types.js").TensorLike} TensorLike */
/** @typedef {import("./core/types.js").GatherOptions} GatherOptions */
/** @typedef {import("./core/types.js").Item} Item */
/** @typedef {import("./core/types.js").TableDtype} TableDtype */
/** @typedef {import("./core/types.js").TableLike} TableLike */
/** @typedef {import("./core/types.js").BagOptions} BagOptions */
/** @typedef {import("./core/types.js").Explanation} Explanation */
