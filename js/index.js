export { embedding, embeddingBag } from "./embeddings.js";
export { IndexError, ShapeError } from "./errors.js";
export { compress, gatherElements, gatherND, take, takeAlongAxis } from "./operations.js";
export { memoryUsage } from "./resident.js";
export { index } from "./subscript.js";
export { Tensor } from "./tensor.js";
export { allocate, upload } from "./upload.js";
export { asTensor } from "./view.js";
export { asStrided, gatherSlices } from "./windows.js";

/** @typedef {import("./types.js").Dtype} Dtype */
/** @typedef {import("./types.js").Mode} Mode */
/** @typedef {import("./types.js").TensorLike} TensorLike */
/** @typedef {import("./types.js").GatherOptions} GatherOptions */
/** @typedef {import("./types.js").Item} Item */
/** @typedef {import("./types.js").TableDtype} TableDtype */
/** @typedef {import("./types.js").TableLike} TableLike */
/** @typedef {import("./types.js").BagOptions} BagOptions */
