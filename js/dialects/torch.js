// PyTorch's names, defaults and index rules, as on the CPU.
import { LOSS_OPTIONS, LOSS_TERMS, negativeLogLikelihood } from "./loss.js";
import {
  DEFAULT_RULE,
  STRICT,
  atLeast1d,
  boolView,
  broadcastShape,
  broadcastTo,
  core,
  demand,
  indexSelect,
  indexView,
  isBackwards,
  isBytes,
  readAxis,
  readInteger,
  readIntegers,
  readItems,
  readOptions,
  sameShape,
  sizeOf,
  speaking,
  subscript,
  term,
  viewOf,
} from "./shared.js";

/**
 * @import { Tensor } from "../tensor.js"
 * @import { DataOf, Item, TensorLike } from "../types.js"
 */

const TERMS = {
  indices: "index",
  axis: "dim",
  shape: "size",
  strides: "stride",
  offset: "storage_offset",
};

/**
 * `torch.take`: elements of the flattened `x`. A negative index counts from the end.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>>}
 */
export const take = (x, index) => speaking("take", () => core.take(x, index), TERMS);

/**
 * `torch.take_along_dim`. Without `dim`, both are flattened and a negative index is refused.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} indices
 * @param {{ dim?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export const take_along_dim = (x, indices, options) =>
  speaking(
    "take_along_dim",
    () => {
      const { dim } = readOptions(options, ["dim"]);
      if (dim != null) return core.takeAlongAxis(x, indices, { axis: dim });
      const result = core.take(x, indices, STRICT);
      return Object.assign(result, { shape: [sizeOf(result.shape)] });
    },
    { axis: "dim" },
  );

/**
 * `torch.gather`: one element for each index. A negative index is refused.
 * @template {TensorLike} T
 * @param {T} x
 * @param {number} dim
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>>}
 */
export const gather = (x, dim, index) =>
  speaking(
    "gather",
    () => {
      const [data, picks, axis] = [atLeast1d(viewOf(x)), indexView(index), readAxis(dim)];
      // PyTorch compares no shapes for an empty index.
      const empty = sizeOf(picks.shape) === 0;
      const given = empty
        ? picks.restrided(
            data.shape.map(() => 0),
            null,
          )
        : atLeast1d(picks);
      const result = core.gatherElements(data, given, { axis, ...STRICT });
      return Object.assign(result, { shape: picks.shape });
    },
    TERMS,
  );

/**
 * `torch.index_select`. A negative index is refused, and a 0-d one keeps its axis.
 * @template {TensorLike} T
 * @param {T} x
 * @param {number} dim
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>>}
 */
export const index_select = (x, dim, index) =>
  speaking("index_select", () => indexSelect(x, dim, index, STRICT), TERMS);

/**
 * `torch.select`: one slice, without its axis. A negative index counts from the end.
 * @template {TensorLike} T
 * @param {T} x
 * @param {number} dim
 * @param {TensorLike} index
 * @returns {Tensor<DataOf<T>>}
 */
export const select = (x, dim, index) =>
  speaking(
    "select",
    () => {
      const pick = indexView(index);
      demand(pick.shape.length === 0, "index must be a single integer", pick);
      return core.take(x, pick, { axis: readAxis(dim) });
    },
    TERMS,
  );

/**
 * Python's `x[…]`. Unlike in NumPy, integers are applied first, `uint8` is a mask, and a slice
 * cannot run backwards.
 * @template {TensorLike} T
 * @param {T} x
 * @param {readonly Item[]} items
 * @returns {Tensor<DataOf<T>>}
 */
export const index = (x, items) =>
  speaking(
    "index",
    () => {
      const [data, read] = [viewOf(x), readItems(items, isBytes)];
      demand(!read.some(isBackwards), "the step of a slice must be above 0", data);
      return subscript(data, read, DEFAULT_RULE, null, true);
    },
    TERMS,
  );

/**
 * `torch.masked_select`: the elements where `mask` is true, after both are broadcast.
 * @template {TensorLike} T
 * @param {T} x
 * @param {TensorLike} mask
 * @returns {Tensor<DataOf<T>>}
 */
export const masked_select = (x, mask) =>
  speaking(
    "masked_select",
    () => {
      const views = [viewOf(x), boolView(mask)];
      const shape = broadcastShape(views);
      return core.index(broadcastTo(views[0], shape), [broadcastTo(views[1], shape)]);
    },
    TERMS,
  );

/**
 * `torch.as_strided`. It views all of `x.data`, whatever part of it `x` views, and
 * `storage_offset` is by default that of `x`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {readonly number[]} size
 * @param {readonly number[]} stride
 * @param {{ storage_offset?: number | null } | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export const as_strided = (x, size, stride, options) =>
  speaking(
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
      return core.asStrided(storage, { shape: size, strides, offset });
    },
    TERMS,
  );

/**
 * `torch.nn.functional.nll_loss`, for `input` of shape [N, C, ...d] or [C]. `ignore_index` is
 * -100 by default.
 * @template {TensorLike} T
 * @param {T} input
 * @param {TensorLike} target
 * @param {import("./loss.js").LossOptions | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export const nll_loss = (input, target, options) =>
  speaking(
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
