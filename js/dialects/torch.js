// PyTorch's names, defaults and index rules, as on the CPU.
import {
  core,
  fault,
  gatherBy,
  indicesOf,
  iota,
  readAxis,
  readBoolean,
  readInteger,
  readIntegers,
  readItems,
  readOptions,
  reportingAs,
  sameShape,
  sizeOf,
  stridesOf,
  subscripts,
  tableOf,
  term,
  viewOf,
} from "./facade.js";
import { LOSS_OPTIONS, LOSS_TERMS, negativeLogLikelihood } from "./loss.js";
import { atLeast1d, broadcastShape, elementIndex, indexSelect } from "./reshape.js";
import {
  STRICT,
  boolView,
  declareDataSecond,
  demand,
  indexView,
  isBytes,
  withoutOptions,
} from "./shared.js";
import { broadcastTo } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { DataOf, DtypeOf, Item, KnownDtype, TableLike, TensorLike, TypedArray
 *   } from "../core/types.js"
 * @import { LossOptions, StorageOffsetOption, TorchBagging, TorchDim, TorchPadding
 *   } from "./types.js"
 */

export * from "./torch-writes.js";

const TERMS = {
  indices: "index",
  axis: "dim",
  shape: "size",
  strides: "stride",
  offset: "storage_offset",
};

const EMBEDDING_TERMS = {
  table: "weight",
  ids: "input",
  indices: "input",
  axis: "dim",
  reduce: "mode",
  weights: "per_sample_weights",
};
const BAG_OPTIONS = ["offsets", "mode", "per_sample_weights", "include_last_offset", "padding_idx"];

/**
 * `torch.take`: elements of the flattened `x`. A negative index counts from the end.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} index
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function take(x, index, ...extra) {
  return withoutOptions("take", extra, () => core.take(x, index), TERMS);
}

/**
 * `torch.take_along_dim`. Without `dim`, both are flattened and a negative index is refused.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} indices
 * @param {TorchDim | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function take_along_dim(x, indices, options) {
  return reportingAs(
    "take_along_dim",
    () => {
      const { dim } = readOptions(options, ["dim"]);
      if (dim != null) return core.takeAlongAxis(x, indices, { axis: dim });
      const result = core.take(x, indices, STRICT);
      return Object.assign(result, { shape: [sizeOf(result.shape)] });
    },
    { axis: "dim" },
  );
}

/**
 * `torch.gather`: one element for each index. A negative index is refused.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function gather(x, dim, index, ...extra) {
  return withoutOptions(
    "gather",
    extra,
    () => {
      const [data, picks, axis] = [atLeast1d(viewOf(x)), indexView(index), readAxis(dim)];
      const result = core.gatherElements(data, elementIndex(picks, data), { axis, ...STRICT });
      return Object.assign(result, { shape: picks.shape });
    },
    TERMS,
  );
}

/**
 * `torch.index_select`. A negative index is refused, and a 0-d one keeps its axis.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function index_select(x, dim, index, ...extra) {
  return withoutOptions("index_select", extra, () => indexSelect(x, dim, index, STRICT), TERMS);
}

/**
 * `torch.select`: one slice, without its axis. A negative index counts from the end.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function select(x, dim, index, ...extra) {
  return withoutOptions(
    "select",
    extra,
    () => {
      const pick = indexView(index);
      demand(pick.shape.length === 0, "index must be a single integer", pick);
      return core.take(x, pick, { axis: readAxis(dim) });
    },
    TERMS,
  );
}

/**
 * Python's `x[…]`. Unlike in NumPy, integers are applied first, `uint8` is a mask, and a slice
 * cannot run backwards.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly Item[]} items
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function index(x, items, ...extra) {
  return withoutOptions(
    "index",
    extra,
    () => {
      const data = viewOf(x);
      /** @param {unknown} given */
      const readForwards = (given) => {
        const read = readItems(given, isBytes);
        demand(!read.some(({ step }) => step < 0), "the step of a slice must be above 0", data);
        return read;
      };
      return gatherBy(subscripts(true, readForwards), data, items, null);
    },
    TERMS,
  );
}

/**
 * `torch.masked_select`: the elements where `mask` is true, after both are broadcast.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function masked_select(x, mask, ...extra) {
  return withoutOptions(
    "masked_select",
    extra,
    () => {
      const views = [viewOf(x), boolView(mask)];
      const shape = broadcastShape(views);
      return core.index(broadcastTo(views[0], shape), [broadcastTo(views[1], shape)]);
    },
    TERMS,
  );
}

/**
 * `torch.as_strided`. It views all of `x.data`, whatever part of it `x` views, and
 * `storage_offset` is by default that of `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly number[]} size
 * @param {readonly number[]} stride
 * @param {StorageOffsetOption | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function as_strided(x, size, stride, options) {
  return reportingAs(
    "as_strided",
    () => {
      const { storage_offset } = readOptions(options, ["storage_offset"]);
      const data = viewOf(x);
      const strides = readIntegers(stride, term("strides"));
      const offset = readInteger(storage_offset ?? data.offset, term("offset"));
      demand(
        Math.min(offset, ...strides) >= 0,
        "stride and storage_offset must not be negative",
        data,
      );
      const storage = data.restrided([Math.floor(data.length / data.dtype.parts)], [1], 0);
      return core.asStrided(storage.but({ label: "storage of x" }), {
        shape: size,
        strides,
        offset,
      });
    },
    TERMS,
  );
}

/**
 * `torch.nn.functional.nll_loss`, for `input` of shape [N, C, ...d] or [C]. `ignore_index` is
 * -100 by default.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} input
 * @param {TensorLike} target
 * @param {LossOptions | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function nll_loss(input, target, options) {
  return reportingAs(
    "nll_loss",
    () => {
      const { weight, ignore_index, reduction } = readOptions(options, LOSS_OPTIONS);
      const [scores, given] = [viewOf(input), indexView(target)];
      const single = scores.shape.length === 1 && sameShape(given.shape, [1]);
      const classes = single ? given.restrided([], given.strides && []) : given;
      return negativeLogLikelihood(scores, classes, {
        weight,
        ignore_index: ignore_index ?? -100,
        reduction,
      });
    },
    LOSS_TERMS,
  );
}

/**
 * `torch.nn.functional.embedding`. The rows keep their dtype, or are float32 if they are decoded.
 * @param {TensorLike} input
 * @param {TableLike} weight
 * @param {TorchPadding | null} [options]
 * @returns {Tensor<TypedArray>}
 */
export function embedding(input, weight, options) {
  return reportingAs(
    "embedding",
    () => {
      const { rows, values, isEncoded } = tableOf(weight);
      readPadding(readOptions(options, ["padding_idx"]).padding_idx, rows);
      if (isEncoded) return core.embedding(weight, input);
      return core.take(values, input, { axis: 0, ...STRICT });
    },
    EMBEDDING_TERMS,
  );
}

/**
 * `torch.nn.functional.embedding_bag`, in float32. 1-D `input` needs `offsets`.
 * @param {TensorLike} input
 * @param {TableLike} weight
 * @param {TorchBagging & TorchPadding | null} [options]
 * @returns {Tensor<Float32Array, "float32">}
 */
export function embedding_bag(input, weight, options) {
  return reportingAs(
    "embedding_bag",
    () => {
      const given = readOptions(options, BAG_OPTIONS);
      const { mode: reduce, per_sample_weights: weights } = given;
      const ids = indexView(input);
      const closed = readBoolean(given.include_last_offset ?? false, "include_last_offset");
      const starts = given.offsets == null ? null : viewOf(given.offsets, "offsets");
      demand(starts !== null || ids.shape.length !== 1, "1-D input needs offsets", ids);
      if (weights != null) {
        if (reduce !== "sum") throw fault(TypeError, 'per_sample_weights needs mode "sum"');
        const view = viewOf(weights, term("weights"));
        demand(sameShape(view.shape, ids.shape), "there must be one weight for each id", ids, view);
      }
      const offsets = closed && starts ? withoutLast(starts, ids) : starts;
      const ignoreIndex = readPadding(given.padding_idx, tableOf(weight).rows);
      return core.embeddingBag(weight, ids, { offsets, reduce, weights, ignoreIndex });
    },
    EMBEDDING_TERMS,
  );
}

/** @type {(given: unknown, rows: number) => number | null} */
const readPadding = (given, rows) =>
  given == null
    ? null
    : core.take(
        iota([rows], "weight"),
        indicesOf(readInteger(given, "padding_idx"), "padding_idx"),
        { axis: 0 },
      ).data[0];

/** @type {(offsets: View, ids: View) => View} */
function withoutLast(offsets, ids) {
  const [count] = offsets.shape;
  const closes =
    offsets.shape.length === 1 &&
    count > 0 &&
    Number(core.take(offsets, -1).data[0]) === sizeOf(ids.shape);
  demand(
    closes,
    "with include_last_offset, offsets must be 1-D and end with the length of input",
    ids,
    offsets,
  );
  return offsets.restrided([count - 1], stridesOf(offsets));
}

for (const operation of [embedding, embedding_bag]) declareDataSecond(operation);
