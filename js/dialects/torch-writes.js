// PyTorch's writes, as on the CPU. Each gives a copy, or with a trailing underscore works in place.
import {
  ELEMENTS,
  SLICES_ON_AXIS,
  core,
  countTrue,
  declareDataFirst,
  likePytorch,
  readAxis,
  readBoolean,
  readItems,
  readOptions,
  reportingAs,
  sameShape,
  scatterBy,
  sizeOf,
  stridesOf,
  subscripts,
  valuesFor,
  viewOf,
} from "./facade.js";
import { atLeast1d, broadcastShape, elementIndex } from "./reshape.js";
import { leadingValues } from "./scatters.js";
import {
  STRICT,
  boolView,
  checkOnlyTensors,
  demand,
  indexView,
  isBytes,
  readMode,
  withoutOptions,
} from "./shared.js";
import { broadcastTo } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { DataOf, DtypeOf, KnownDtype, TensorLike, WriteOptions } from "../core/types.js"
 * @import { TorchAccumulate, TorchIncludeSelf } from "./types.js"
 */

const TERMS = {
  indices: "index",
  items: "indices",
  axis: "dim",
  values: "src",
  includeSelf: "include_self",
  copyHint: "leave out the trailing underscore for a new tensor",
};
const SOURCE_TERMS = { ...TERMS, values: "source" };
const REDUCTIONS = /** @type {const} */ ({
  sum: "sum",
  prod: "prod",
  mean: "mean",
  amax: "max",
  amin: "min",
  max: "max",
  min: "min",
});

/**
 * What a function returns, once a core write has worked on a view of `x` in some other shape.
 * @type {(x: any, shape: number[], result: Tensor<any>, copy: boolean) => any}
 */
const returned = (x, shape, result, copy) => (copy ? Object.assign(result, { shape }) : x);

/**
 * One value for each index. `src` may be larger than the index, or a bare value if `takesValue`.
 * @type {(x: TensorLike, dim: number, index: TensorLike, src: TensorLike,
 *   options: WriteOptions & { copy: boolean }, takesValue?: boolean) => any}
 */
function scatterInto(x, dim, index, src, options, takesValue = false) {
  const [whole, given, axis] = [viewOf(x), indexView(index), readAxis(dim)];
  const data = atLeast1d(whole);
  let values = valuesFor(src, data);
  const picks = elementIndex(given, data);
  if (sizeOf(given.shape) === 0) {
    values = values.restrided([0], [1]);
  } else if (!takesValue || typeof src === "object") {
    const source = atLeast1d(values);
    const covers =
      source.shape.length === picks.shape.length &&
      picks.shape.every((size, a) => size <= source.shape[a]);
    demand(covers, "src must have the rank of index, and be no smaller", picks, values);
    values = source.restrided(picks.shape, stridesOf(source));
  }
  const all = { ...options, axis, ...STRICT };
  const result = scatterBy(likePytorch(ELEMENTS), data, picks, values, all);
  return returned(x, whole.shape, result, options.copy);
}

/** @type {(x: TensorLike, dim: number, index: TensorLike, src: TensorLike, copy: boolean) => any} */
const replaceEach = (x, dim, index, src, copy) => scatterInto(x, dim, index, src, { copy }, true);

/** @type {typeof replaceEach} */
const addEach = (x, dim, index, src, copy) =>
  scatterInto(x, dim, index, src, { reduce: "sum", copy });

/**
 * @type {(x: TensorLike, dim: number, index: TensorLike, src: TensorLike, reduce: unknown,
 *   options: { include_self?: boolean | null } | null | undefined, copy: boolean) => any}
 */
function reduceEach(x, dim, index, src, reduce, options, copy) {
  const { include_self: includeSelf } = readOptions(options, ["include_self"]);
  return scatterInto(x, dim, index, src, {
    reduce: readMode(reduce ?? "", REDUCTIONS, "reduce"),
    includeSelf,
    copy,
  });
}

/**
 * One slice of `source` for each index.
 * @type {(reduce: WriteOptions["reduce"]) => typeof replaceEach}
 */
const bySlices = (reduce) => (x, dim, index, source, copy) => {
  const [whole, given, axis] = [viewOf(x), indexView(index), readAxis(dim)];
  const [data, picks] = [atLeast1d(whole), atLeast1d(given)];
  const slices = valuesFor(source, data);
  const values = atLeast1d(slices);
  // Unlike index_copy, index_add does not take 0-d and 1-D for each other.
  const sameRank = !reduce || slices.shape.length === whole.shape.length;
  demand(sameRank, "source must have the rank of x", whole, slices);
  demand(picks.shape.length === 1, "index must be 0-d or 1-D", picks);
  const addressed = [...data.shape];
  addressed.splice(axis, 1, picks.shape[0]);
  const fits = data.shape.at(axis) === undefined || sameShape(values.shape, addressed);
  demand(
    fits,
    "source must have the shape of x, with the length of index on dim",
    whole,
    picks,
    values,
  );
  // PyTorch hands these to scatter_add, and so sums them as that does.
  const rank = data.shape.length;
  const isScatter = rank > 1 && [0, -rank, rank - 1, -1].includes(axis);
  const addressing = isScatter ? likePytorch(SLICES_ON_AXIS) : SLICES_ON_AXIS;
  const options = { axis, reduce, copy, ...STRICT };
  return returned(x, whole.shape, scatterBy(addressing, data, picks, values, options), copy);
};

const addSlices = /* @__PURE__ */ bySlices("sum");
const copySlices = /* @__PURE__ */ bySlices(null);

/**
 * @type {(x: TensorLike, indices: readonly (TensorLike | null)[], values: TensorLike,
 *   options: { accumulate?: boolean | null } | null | undefined, copy: boolean) => any}
 */
function putAt(x, indices, values, options, copy) {
  const { accumulate } = readOptions(options, ["accumulate"]);
  const reduce = readBoolean(accumulate ?? false, "accumulate") ? "sum" : null;
  checkOnlyTensors(indices, "integers or booleans");
  return scatterBy(
    subscripts(false, (items) => readItems(items, isBytes)),
    x,
    indices,
    values,
    { reduce, copy },
  );
}

/**
 * The data and the mask in one shape. Only a copy of the data may grow to that of the mask.
 * @type {(x: TensorLike, mask: TensorLike, copy: boolean) => View[]}
 */
function masking(x, mask, copy) {
  const views = [viewOf(x), boolView(mask)];
  const shape = broadcastShape(views);
  demand(copy || sameShape(shape, views[0].shape), "mask must broadcast to x", ...views);
  return views.map((view) => (sameShape(view.shape, shape) ? view : broadcastTo(view, shape)));
}

/** @type {(x: TensorLike, mask: TensorLike, value: TensorLike, copy: boolean) => any} */
function fillWhere(x, mask, value, copy) {
  const [data, where] = masking(x, mask, copy);
  const one = valuesFor(value, data);
  demand(one.shape.length === 0, "value must be a single value", one);
  return returned(x, data.shape, core.assign(data, [where], one, { copy }), copy);
}

/** @type {typeof fillWhere} */
function scatterWhere(x, mask, source, copy) {
  const [data, where] = masking(x, mask, copy);
  const [values, count] = [valuesFor(source, data), countTrue(where)];
  demand(
    sizeOf(values.shape) >= count,
    `source must have an element for each of the ${count} true entries`,
    where,
    values,
  );
  return returned(
    x,
    data.shape,
    core.assign(data, [where], leadingValues(values, count), { copy }),
    copy,
  );
}

/**
 * `torch.scatter`: one value for each index. `src` is a bare value, or may be larger than `index`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function scatter(x, dim, index, src, ...extra) {
  return withoutOptions("scatter", extra, () => replaceEach(x, dim, index, src, true), TERMS);
}

/**
 * `scatter`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {[]} extra
 * @returns {T}
 */
export function scatter_(x, dim, index, src, ...extra) {
  return withoutOptions("scatter_", extra, () => replaceEach(x, dim, index, src, false), TERMS);
}

/**
 * `torch.scatter_add`: adds one value for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function scatter_add(x, dim, index, src, ...extra) {
  return withoutOptions("scatter_add", extra, () => addEach(x, dim, index, src, true), TERMS);
}

/**
 * `scatter_add`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {[]} extra
 * @returns {T}
 */
export function scatter_add_(x, dim, index, src, ...extra) {
  return withoutOptions("scatter_add_", extra, () => addEach(x, dim, index, src, false), TERMS);
}

/**
 * `torch.scatter_reduce`: combines one value for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {keyof REDUCTIONS} reduce
 * @param {TorchIncludeSelf | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function scatter_reduce(x, dim, index, src, reduce, options) {
  return reportingAs(
    "scatter_reduce",
    () => reduceEach(x, dim, index, src, reduce, options, true),
    TERMS,
  );
}

/**
 * `scatter_reduce`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} src
 * @param {keyof REDUCTIONS} reduce
 * @param {TorchIncludeSelf | null} [options]
 * @returns {T}
 */
export function scatter_reduce_(x, dim, index, src, reduce, options) {
  return reportingAs(
    "scatter_reduce_",
    () => reduceEach(x, dim, index, src, reduce, options, false),
    TERMS,
  );
}

/**
 * `torch.index_add`: adds one slice of `source` for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function index_add(x, dim, index, source, ...extra) {
  return withoutOptions(
    "index_add",
    extra,
    () => addSlices(x, dim, index, source, true),
    SOURCE_TERMS,
  );
}

/**
 * `index_add`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @param {[]} extra
 * @returns {T}
 */
export function index_add_(x, dim, index, source, ...extra) {
  return withoutOptions(
    "index_add_",
    extra,
    () => addSlices(x, dim, index, source, false),
    SOURCE_TERMS,
  );
}

/**
 * `torch.index_copy`: writes one slice of `source` for each index.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function index_copy(x, dim, index, source, ...extra) {
  return withoutOptions(
    "index_copy",
    extra,
    () => copySlices(x, dim, index, source, true),
    SOURCE_TERMS,
  );
}

/**
 * `index_copy`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {number} dim
 * @param {TensorLike} index
 * @param {TensorLike} source
 * @param {[]} extra
 * @returns {T}
 */
export function index_copy_(x, dim, index, source, ...extra) {
  return withoutOptions(
    "index_copy_",
    extra,
    () => copySlices(x, dim, index, source, false),
    SOURCE_TERMS,
  );
}

/**
 * `torch.index_put`: `x[indices] = values`, or with `accumulate` adds them.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly TensorLike[]} indices
 * @param {TensorLike} values
 * @param {TorchAccumulate | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function index_put(x, indices, values, options) {
  return reportingAs("index_put", () => putAt(x, indices, values, options, true), {
    ...TERMS,
    values: "values",
  });
}

/**
 * `index_put`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {readonly TensorLike[]} indices
 * @param {TensorLike} values
 * @param {TorchAccumulate | null} [options]
 * @returns {T}
 */
export function index_put_(x, indices, values, options) {
  return reportingAs("index_put_", () => putAt(x, indices, values, options, false), {
    ...TERMS,
    values: "values",
  });
}

/**
 * `torch.masked_fill`: writes one value wherever `mask` is true.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} value
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function masked_fill(x, mask, value, ...extra) {
  return withoutOptions("masked_fill", extra, () => fillWhere(x, mask, value, true), {
    ...TERMS,
    values: "value",
  });
}

/**
 * `masked_fill`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} value
 * @param {[]} extra
 * @returns {T}
 */
export function masked_fill_(x, mask, value, ...extra) {
  return withoutOptions("masked_fill_", extra, () => fillWhere(x, mask, value, false), {
    ...TERMS,
    values: "value",
  });
}

/**
 * `torch.masked_scatter`: writes the elements of `source`, in order, where `mask` is true.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} source
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function masked_scatter(x, mask, source, ...extra) {
  return withoutOptions(
    "masked_scatter",
    extra,
    () => scatterWhere(x, mask, source, true),
    SOURCE_TERMS,
  );
}

/**
 * `masked_scatter`, in place. Returns `x`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {TensorLike} mask
 * @param {TensorLike} source
 * @param {[]} extra
 * @returns {T}
 */
export function masked_scatter_(x, mask, source, ...extra) {
  return withoutOptions(
    "masked_scatter_",
    extra,
    () => scatterWhere(x, mask, source, false),
    SOURCE_TERMS,
  );
}

// An explanation is laid out on the elements of `x`, so it cannot show a copy that has grown.
for (const [name, write] of Object.entries({ masked_fill, masked_scatter })) {
  declareDataFirst(write, (x, mask, values) => {
    const check = () => {
      const fits = sameShape(masking(x, mask, true)[0].shape, x.shape);
      demand(fits, "to be explained, mask must broadcast to x", x, boolView(mask));
    };
    reportingAs(name, check, TERMS);
    return write(x, mask, values);
  });
}
