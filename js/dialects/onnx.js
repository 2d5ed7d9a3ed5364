// ONNX's operators: inputs in order, then attributes.
import { core, declareDataFirst, readAxis, readOptions, reportingAs, viewOf } from "./facade.js";
import { LOSS_OPTIONS, LOSS_TERMS, negativeLogLikelihood } from "./loss.js";
import { QUANTIZED_OPTIONS, gatherBlockQuantized, gatherUnpacked } from "./quantized.js";
import { withElements, withSlices } from "./scatters.js";
import { boolView, demand, indexView, readMode } from "./shared.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { AxisOrFirst, AxisOrFlat, DataOf, DtypeOf, KnownDtype, TableLike, TensorLike
 *   } from "../core/types.js"
 * @import { BatchDimsOption, LossOptions, ReductionOption } from "./types.js"
 */

const TERMS = { x: "data", batchDims: "batch_dims", values: "updates" };
const REDUCTIONS = /** @type {const} */ ({
  none: null,
  add: "sum",
  mul: "prod",
  max: "max",
  min: "min",
});

/**
 * Takes whole slices along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {AxisOrFirst | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function Gather(data, indices, attributes) {
  return reportingAs(
    "Gather",
    () => core.take(data, indices, { axis: readAxis(readOptions(attributes, ["axis"]).axis, 0) }),
    TERMS,
  );
}

/**
 * Takes one element for each index, along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {AxisOrFirst | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function GatherElements(data, indices, attributes) {
  return reportingAs(
    "GatherElements",
    () => core.gatherElements(data, indices, readOptions(attributes, ["axis"])),
    TERMS,
  );
}

/**
 * Takes the slice at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {BatchDimsOption | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function GatherND(data, indices, attributes) {
  return reportingAs(
    "GatherND",
    () => {
      const { batch_dims: batchDims } = readOptions(attributes, ["batch_dims"]);
      const [x, tuples] = [viewOf(data), indexView(indices)];
      demand(tuples.shape.at(-1) !== 0, "a tuple must have at least one index", x, tuples);
      return core.gatherND(x, tuples, { batchDims });
    },
    TERMS,
  );
}

/**
 * Keeps the slices where `condition` is true. Without `axis`, `input` is flattened.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} condition
 * @param {AxisOrFlat | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function Compress(input, condition, attributes) {
  return reportingAs(
    "Compress",
    () => {
      const options = readOptions(attributes, ["axis"]);
      const x = viewOf(input);
      demand(x.shape.length > 0, "input must have rank 1 or more", x);
      return core.compress(x, boolView(condition), options);
    },
    { x: "input", mask: "condition" },
  );
}

/**
 * The loss of `input`, of shape [N, C, ...d], for `target`, of shape [N, ...d]. No target is
 * ignored by default.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} target
 * @param {LossOptions | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function NegativeLogLikelihoodLoss(input, target, attributes) {
  return reportingAs(
    "NegativeLogLikelihoodLoss",
    () => {
      const options = readOptions(attributes, LOSS_OPTIONS);
      const scores = viewOf(input);
      demand(scores.shape.length >= 2, "input must have rank 2 or more", scores);
      return negativeLogLikelihood(scores, indexView(target), options);
    },
    LOSS_TERMS,
  );
}

/**
 * ONNX Runtime's operator, gathering on the first axis of data that is quantised on the last. The
 * result has the dtype of `scales`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {TableLike} data
 * @param {TensorLike} indices
 * @param {T & KnownDtype<N>} scales
 * @param {import("./quantized.js").QuantizedAttributes | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function GatherBlockQuantized(data, indices, scales, attributes) {
  return reportingAs(
    "GatherBlockQuantized",
    () => gatherBlockQuantized(data, indices, scales, readOptions(attributes, QUANTIZED_OPTIONS)),
    TERMS,
  );
}

/**
 * A copy of `data`, with one update for each index, along `axis`, by default the first.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {AxisOrFirst & ReductionOption<keyof REDUCTIONS> | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function ScatterElements(data, indices, updates, attributes) {
  return reportingAs(
    "ScatterElements",
    () => {
      const { axis, reduction } = readOptions(attributes, ["axis", "reduction"]);
      const reduce = readMode(reduction, REDUCTIONS, "reduction");
      return withElements(data, indices, updates, { axis: readAxis(axis, 0), reduce });
    },
    TERMS,
  );
}

/**
 * A copy of `data`, with a slice of updates at each tuple on the last axis of `indices`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} data
 * @param {TensorLike} indices
 * @param {TensorLike} updates
 * @param {ReductionOption<keyof REDUCTIONS> | null} [attributes]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function ScatterND(data, indices, updates, attributes) {
  return reportingAs(
    "ScatterND",
    () => {
      const { reduction } = readOptions(attributes, ["reduction"]);
      return withSlices(data, indices, updates, {
        reduce: readMode(reduction, REDUCTIONS, "reduction"),
      });
    },
    TERMS,
  );
}

declareDataFirst(GatherBlockQuantized, (values, indices, scales, attributes) =>
  reportingAs(
    "GatherBlockQuantized",
    () => gatherUnpacked(values, indices, scales, readOptions(attributes, QUANTIZED_OPTIONS)),
    TERMS,
  ),
);
