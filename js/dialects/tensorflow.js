// TensorFlow's gathers and scatters, as on the CPU, where a negative index is refused.
import {
  core,
  declareDataFirst,
  readInteger,
  readOptions,
  readShape,
  reportingAs,
  viewOf,
} from "./facade.js";
import { withSlices } from "./scatters.js";
import { STRICT, batchDimsFrom, demand, indexView, withoutOptions } from "./shared.js";
import { broadcastTo } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { DataOf, DtypeOf, KnownDtype, TensorLike } from "../core/types.js"
 * @import { BatchDimsOption, TensorflowAxis } from "./types.js"
 * @import { Input } from "./facade.js"
 */

const TERMS = { x: "params", batchDims: "batch_dims" };

const SCATTER_TERMS = { x: "tensor", values: "updates" };

/** @type {(tensor: Input, indices: Input, updates: Input, reduce: "sum" | null) => Tensor<any>} */
function scattered(tensor, indices, updates, reduce) {
  const tuples = indexView(indices);
  demand(tuples.shape.length > 1, "indices must have rank 2 or more", tuples);
  return withSlices(tensor, tuples, updates, { reduce, ...STRICT });
}

/**
 * `tf.gather`: whole slices along `axis`, which defaults to `batch_dims` as given.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} params
 * @param {TensorLike} indices
 * @param {TensorflowAxis & BatchDimsOption | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function gather(params, indices, options) {
  return reportingAs(
    "gather",
    () => {
      const { axis, batch_dims } = readOptions(options, ["axis", "batch_dims"]);
      const picks = indexView(indices);
      const batchDims = batchDimsFrom(batch_dims, picks);
      const x = viewOf(params);
      demand(batchDims < x.shape.length, "params must have an axis after the batch axes", x, picks);
      return core.take(x, picks, { axis: axis ?? batch_dims ?? 0, batchDims, ...STRICT });
    },
    TERMS,
  );
}

/**
 * `tf.gather_nd`: the slice at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} params
 * @param {TensorLike} indices
 * @param {BatchDimsOption | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function gather_nd(params, indices, options) {
  return reportingAs(
    "gather_nd",
    () => {
      const { batch_dims: batchDims } = readOptions(options, ["batch_dims"]);
      const x = viewOf(params);
      demand(
        x.shape.length !== readInteger(batchDims ?? 0, "batch_dims"),
        "params must have an axis after the batch axes",
        x,
      );
      return core.gatherND(x, indices, { batchDims, ...STRICT });
    },
    TERMS,
  );
}

/**
 * `tf.scatter_nd`: zeros of this shape, plus a slice of updates at each tuple.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {TensorLike} indices
 * @param {T & KnownDtype<N>} updates
 * @param {readonly number[]} shape
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function scatter_nd(indices, updates, shape, ...extra) {
  return withoutOptions(
    "scatter_nd",
    extra,
    () => {
      const values = viewOf(updates, "updates");
      const fillValue = values.dtype.name === "string" ? "" : 0;
      const zero = core.take(values.restrided([0], [1]), 0, { mode: "fill", fillValue });
      const zeros = broadcastTo(viewOf(zero, "the result"), readShape(shape, "shape"));
      return scattered(zeros, indices, values, "sum");
    },
    SCATTER_TERMS,
  );
}

/**
 * `tf.tensor_scatter_nd_update`: a copy of `tensor`, with a slice of updates at each tuple.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} tensor
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function tensor_scatter_nd_update(tensor, indices, updates, ...extra) {
  return withoutOptions(
    "tensor_scatter_nd_update",
    extra,
    () => scattered(tensor, indices, updates, null),
    SCATTER_TERMS,
  );
}

/**
 * `tf.tensor_scatter_nd_add`: a copy of `tensor`, plus a slice of updates at each tuple.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} tensor
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function tensor_scatter_nd_add(tensor, indices, updates, ...extra) {
  return withoutOptions(
    "tensor_scatter_nd_add",
    extra,
    () => scattered(tensor, indices, updates, "sum"),
    SCATTER_TERMS,
  );
}

declareDataFirst(scatter_nd, (zeros, indices, updates) =>
  reportingAs("scatter_nd", () => scattered(zeros, indices, updates, "sum"), SCATTER_TERMS),
);
