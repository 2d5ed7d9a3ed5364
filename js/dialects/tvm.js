// Apache TVM's Relax and TOPI operators. TVM checks no index, so one that it leaves undefined raises
// here, unless take is told a mode.
import {
  TUPLES_FIRST,
  core,
  fault,
  gatherBy,
  isFloat,
  readAxis,
  readBatchDims,
  readOptions,
  reportingAs,
  sameShape,
  stridesOf,
  term,
  viewOf,
} from "./facade.js";
import { negativeLogLikelihood } from "./loss.js";
import { withElements, withSlices } from "./scatters.js";
import {
  STRICT,
  batchDimsFrom,
  demand,
  indexTensors,
  indexView,
  readMode,
  undefinedIn,
  withoutOptions,
} from "./shared.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { AxisOrFirst, AxisOrFlat, DataOf, DtypeOf, KnownDtype, TensorLike
 *   } from "../core/types.js"
 * @import { BatchDimsOption, LossOptions, LossReduction, ReductionOption, RelaxAxis,
 *   RelaxWeights, TvmMode } from "./types.js"
 */

const MODES = /** @type {const} */ ({
  fast: { mode: "fast" },
  clip: { mode: "clip" },
  wrap: { mode: "wrap" },
  nan: { mode: "fill", fromEnd: false },
});
const modeHint = undefinedIn("TVM", "read");
const TERMS = { x: "data", batchDims: "batch_dims", items: "indices", modeHint };
const TAKE_TERMS = {
  batchDims: "batch_dims",
  modeHint: `${modeHint}; choose a mode such as "wrap"`,
};
const SCATTER_TERMS = { x: "data", values: "updates", modeHint: undefinedIn("TVM", "overwrite") };
const LOSS_TERMS = { x: "predictions", indices: "targets", modeHint };
// TVM's "mean" halves the sum at each update, so it is not the core's, and is refused.
const REDUCTIONS = /** @type {const} */ ({
  update: null,
  add: "sum",
  mul: "prod",
  max: "max",
  min: "min",
});

/**
 * @param {unknown} mode
 * @param {View} x
 */
function modeFor(mode, { dtype }) {
  if (mode == null) return STRICT;
  if (mode !== "nan" || isFloat(dtype)) return readMode(mode, MODES);
  throw fault(TypeError, `mode "nan" needs float data, not ${dtype.name}`);
}

/** @type {(data: TensorLike, indices: TensorLike, axis: number) => Tensor<any>} */
function elements(data, indices, axis) {
  const [x, picks] = [viewOf(data), indexView(indices)];
  demand(picks.shape.at(axis) !== 0, `indices must not be empty on axis ${axis}`, x, picks);
  return core.gatherElements(x, picks, { axis, ...STRICT });
}

/**
 * TVM walks the batch axes of the indices, so it never reaches the rest of a larger batch of data.
 * @param {View} x
 * @param {number[]} batch The shape of the indices, without the axis of their tuples.
 * @param {unknown} batchDims
 */
function cutToBatch(x, batch, batchDims) {
  const shared = batch.slice(0, Math.max(readBatchDims(batchDims), 0));
  const shape = x.shape.map((size, axis) => shared[axis] ?? size);
  const fits = shape.every((size, axis) => size <= x.shape[axis]);
  demand(fits, `data must hold the batch of the indices, [${shared.join(", ")}]`, x);
  return sameShape(shape, x.shape) ? x : x.restrided(shape, stridesOf(x));
}

/** @type {(predictions: unknown, targets: unknown, options: LossOptions) => Tensor<any>} */
function loss(predictions, targets, options) {
  const given = { ...options, ignore_index: options.ignore_index ?? -100 };
  return negativeLogLikelihood(viewOf(predictions), indexView(targets), given);
}

/** The operators of `tvm.relax.op`. */
export const relax = {
  /**
   * Takes whole slices. Only 1-D data may go without `axis`. "nan" fills for -1 too.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} x
   * @param {TensorLike} indices
   * @param {RelaxAxis & TvmMode | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  take(x, indices, options) {
    return reportingAs(
      "relax.take",
      () => {
        const { axis, mode } = readOptions(options, ["axis", "mode"]);
        const data = viewOf(x);
        demand(axis != null || data.shape.length === 1, "without an axis, x must be 1-D", data);
        return core.take(data, indices, { axis, ...modeFor(mode, data) });
      },
      TAKE_TERMS,
    );
  },

  /**
   * Takes one element for each index, along `axis`, by default the first.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {TensorLike} indices
   * @param {AxisOrFirst | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather_elements(data, indices, options) {
    return reportingAs(
      "relax.gather_elements",
      () => elements(data, indices, readAxis(readOptions(options, ["axis"]).axis, 0)),
      TERMS,
    );
  },

  /**
   * Takes the slice at each tuple on the last axis of `indices`, whose batch may be the smaller.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {TensorLike} indices
   * @param {BatchDimsOption | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather_nd(data, indices, options) {
    return reportingAs(
      "relax.gather_nd",
      () => {
        const { batch_dims: batchDims } = readOptions(options, ["batch_dims"]);
        const [x, tuples] = [viewOf(data), indexView(indices)];
        const reached = cutToBatch(x, tuples.shape.slice(0, -1), batchDims);
        return core.gatherND(reached, tuples, { batchDims, ...STRICT });
      },
      TERMS,
    );
  },

  /**
   * Indexes the leading axes with integer tensors that broadcast together.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {readonly TensorLike[]} indices
   * @param {[]} extra
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  index_tensor(data, indices, ...extra) {
    return withoutOptions(
      "relax.index_tensor",
      extra,
      () => indexTensors(data, indices, STRICT),
      TERMS,
    );
  },

  /**
   * A copy of `data`, with one update for each index, along `axis`, by default the first. Unlike in
   * TVM's other operators, a negative index counts from the end.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {TensorLike} indices
   * @param {TensorLike} updates
   * @param {AxisOrFirst & ReductionOption<keyof REDUCTIONS> | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  scatter_elements(data, indices, updates, options) {
    return reportingAs(
      "relax.scatter_elements",
      () => {
        const { axis, reduction } = readOptions(options, ["axis", "reduction"]);
        const reduce = readMode(reduction, REDUCTIONS, "reduction");
        return withElements(data, indices, updates, {
          axis: readAxis(axis, 0),
          reduce,
        });
      },
      SCATTER_TERMS,
    );
  },

  /**
   * A copy of `data`, with a slice of updates at each tuple on the last axis of `indices`.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {TensorLike} indices
   * @param {TensorLike} updates
   * @param {ReductionOption<keyof REDUCTIONS> | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  scatter_nd(data, indices, updates, options) {
    return reportingAs(
      "relax.scatter_nd",
      () => {
        const reduce = readMode(
          readOptions(options, ["reduction"]).reduction,
          REDUCTIONS,
          "reduction",
        );
        return withSlices(data, indices, updates, { reduce, ...STRICT });
      },
      SCATTER_TERMS,
    );
  },

  nn: {
    /**
     * The negative log-likelihood loss of `predictions`, of shape [N, C, ...d] or [C], for `targets`,
     * of that shape without C. `ignore_index` is -100 by default.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} predictions
     * @param {TensorLike} targets
     * @param {RelaxWeights & LossReduction | null} [options]
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    nll_loss(predictions, targets, options) {
      return reportingAs(
        "relax.nn.nll_loss",
        () => {
          const { weights, reduction, ignore_index } = readOptions(options, [
            "weights",
            "reduction",
            "ignore_index",
          ]);
          return loss(predictions, targets, { weight: weights, reduction, ignore_index });
        },
        LOSS_TERMS,
      );
    },
  },
};

/** The operators of `tvm.topi`. */
export const topi = {
  /**
   * Takes whole slices. Without `axis`, `a` is flattened. "nan" fills for -1 too.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} a
   * @param {TensorLike} indices
   * @param {AxisOrFlat & BatchDimsOption & TvmMode | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  take(a, indices, options) {
    return reportingAs(
      "topi.take",
      () => {
        const { axis, batch_dims, mode } = readOptions(options, ["axis", "batch_dims", "mode"]);
        const [x, picks] = [viewOf(a), indexView(indices)];
        const batchDims = batchDimsFrom(batch_dims, picks);
        demand(axis != null || batchDims === 0, "batch_dims needs an axis", x, picks);
        return core.take(x, picks, { axis, batchDims, ...modeFor(mode, x) });
      },
      { ...TAKE_TERMS, x: "a" },
    );
  },

  /**
   * Takes one element for each index, along `axis`.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {number} axis
   * @param {TensorLike} indices
   * @param {[]} extra
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather(data, axis, indices, ...extra) {
    return withoutOptions(
      "topi.gather",
      extra,
      () => elements(data, indices, readAxis(axis)),
      TERMS,
    );
  },

  /**
   * Takes the slice at each tuple on the first axis of `indices`, whose batch may be the smaller.
   * @template {TensorLike} T
   * @template {string} [N=string]
   * @param {T & KnownDtype<N>} data
   * @param {TensorLike} indices
   * @param {BatchDimsOption | null} [options]
   * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
   */
  gather_nd(data, indices, options) {
    return reportingAs(
      "topi.gather_nd",
      () => {
        const { batch_dims: batchDims } = readOptions(options, ["batch_dims"]);
        const [x, tuples] = [viewOf(data), indexView(indices)];
        const reached = cutToBatch(x, tuples.shape.slice(1), batchDims);
        return gatherBy(
          TUPLES_FIRST,
          reached,
          tuples,
          /** @type {{}} */ ({ batchDims, ...STRICT }),
        );
      },
      TERMS,
    );
  },

  nn: {
    /**
     * The negative log-likelihood loss of `predictions`, of shape [N, C, ...d] or [C], for `targets`,
     * of that shape without C.
     * @template {TensorLike} T
     * @template {string} [N=string]
     * @param {T & KnownDtype<N>} predictions
     * @param {TensorLike} targets
     * @param {TensorLike} weights A factor for each class.
     * @param {LossReduction["reduction"]} [reduction] The default is "mean".
     * @param {LossReduction["ignore_index"]} [ignore_index] The default is -100.
     * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
     */
    nll_loss(predictions, targets, weights, reduction, ignore_index) {
      return reportingAs(
        "topi.nn.nll_loss",
        () => {
          const weight = /** @type {any} */ (viewOf(weights, term("weights")));
          return loss(predictions, targets, { weight, reduction, ignore_index });
        },
        LOSS_TERMS,
      );
    },
  },
};
