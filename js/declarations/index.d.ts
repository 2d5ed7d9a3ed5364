export type Dtype = import("./core/types.js").Dtype;
export type Mode = import("./core/types.js").Mode;
export type TensorLike = import("./core/types.js").TensorLike;
export type GatherOptions = import("./core/types.js").GatherOptions;
export type Item = import("./core/types.js").Item;
export type TableDtype = import("./core/types.js").TableDtype;
export type TableLike = import("./core/types.js").TableLike;
export type BagOptions = import("./core/types.js").BagOptions;
export { IndexError, ShapeError, Tensor, allocate, asStrided, asTensor, compress, embedding, embeddingBag, gatherElements, gatherND, gatherSlices, index, memoryUsage, take, takeAlongAxis, upload } from "./generated/core.js";
