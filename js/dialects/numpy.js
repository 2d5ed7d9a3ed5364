// NumPy's names, defaults and index rules.
import {
  CORE_TERMS,
  core,
  fault,
  indicesOf,
  readOptions,
  readRule,
  reportingAs,
  sameShape,
  sizeOf,
  stridesOf,
  subscript,
  valuesFor,
  viewOf,
} from "./facade.js";
import { atLeast1d, broadcastShape, gridOf } from "./reshape.js";
import { assignKeepingAxes, leadingValues } from "./scatters.js";
import { declareDataSecond, demand, integerView, readMode, withoutOptions } from "./shared.js";
import { broadcastTo, flattened, stacked } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { AxisOrFlat, AxisOrLast, DataOf, DtypeOf, KnownDtype, TensorLike, WriteOptions
 *   } from "../core/types.js"
 * @import { NumpyMode, Ufunc } from "./types.js"
 */

const modeHint = ', or choose a mode such as "clip"';
const MODES = /** @type {const} */ ({ raise: {}, wrap: { mode: "wrap" }, clip: { mode: "clip" } });
const MOST_CHOICES = 63;

/**
 * `numpy.take`. Without `axis`, `a` is flattened. "clip" takes -1 to the first element.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} a
 * @param {TensorLike} indices
 * @param {AxisOrFlat & NumpyMode | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function take(a, indices, options) {
  return reportingAs(
    "take",
    () => {
      const { axis, mode } = readOptions(options, ["axis", "mode"]);
      return core.take(atLeast1d(viewOf(a)), integerView(indices), {
        axis,
        ...readMode(mode, MODES),
      });
    },
    { ...CORE_TERMS, modeHint, x: "a" },
  );
}

/**
 * `numpy.take_along_axis`. `axis` is the last by default.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} arr
 * @param {TensorLike} indices
 * @param {AxisOrLast | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function take_along_axis(arr, indices, options) {
  return reportingAs(
    "take_along_axis",
    () => core.takeAlongAxis(arr, indices, readOptions(options, ["axis"])),
    { x: "arr" },
  );
}

/**
 * `numpy.choose`, for choices of one dtype. Unlike `take`, "raise" refuses a negative index.
 * @template {TensorLike} T
 * @param {TensorLike} a
 * @param {readonly T[] | T} choices
 * @param {NumpyMode | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function choose(a, choices, options) {
  return reportingAs(
    "choose",
    () => {
      const mode = readMode(readOptions(options, ["mode"]).mode, MODES);
      const picks = indicesOf(integerView(a));
      const stack = Array.isArray(choices) ? stackOf(choices, picks) : viewOf(choices);
      checkCount(stack.shape[0] ?? 0, picks);
      const items = [picks, ...gridOf(stack.shape.slice(1))];
      const choice = stack.restrided(stack.shape.slice(1), null);
      broadcastShape([picks, choice.but({ label: "each choice" })]);
      return subscript(stack, items, readRule(mode, stack.dtype, false));
    },
    { ...CORE_TERMS, modeHint, x: "choices", indices: "a" },
  );
}

/** @type {(count: number, picks: View) => void} */
const checkCount = (count, picks) =>
  demand(
    count > 0 && count <= MOST_CHOICES,
    `there must be 1 to ${MOST_CHOICES} choices, not ${count}`,
    picks,
  );

/**
 * @param {unknown[]} choices
 * @param {View} picks
 */
function stackOf(choices, picks) {
  checkCount(choices.length, picks);
  const views = Array.from(choices, (choice, i) => viewOf(choice, `choices[${i}]`));
  const odd = views.find(({ dtype }) => dtype !== views[0].dtype);
  if (odd) {
    throw fault(
      TypeError,
      `${odd.label} has dtype ${odd.dtype.name}, unlike choices[0], which has ${views[0].dtype.name}`,
    );
  }
  broadcastShape([picks, ...views]);
  const shape = broadcastShape(views);
  return stacked(views.map((view) => broadcastTo(view, shape)));
}

/**
 * `numpy.compress`. Without `axis`, `a` is flattened.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {TensorLike} condition
 * @param {T & KnownDtype<N>} a
 * @param {AxisOrFlat | null} [options]
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function compress(condition, a, options) {
  return reportingAs(
    "compress",
    () => core.compress(a, condition, readOptions(options, ["axis"])),
    {
      x: "a",
      mask: "condition",
    },
  );
}

/**
 * `numpy.extract`. Both arguments are flattened, and neither is broadcast.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {TensorLike} condition
 * @param {T & KnownDtype<N>} arr
 * @param {[]} extra
 * @returns {Tensor<DataOf<T>, DtypeOf<T>>}
 */
export function extract(condition, arr, ...extra) {
  return withoutOptions(
    "extract",
    extra,
    () => core.compress(arr, flattened(viewOf(condition, "condition"))),
    {
      x: "arr",
    },
  );
}

/**
 * `numpy.put`: writes to the flattened `a`, in place. `v` is repeated, or cut, to the number of
 * indices. Returns `a`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} a
 * @param {TensorLike} ind
 * @param {TensorLike} v
 * @param {NumpyMode | null} [options]
 * @returns {T}
 */
export function put(a, ind, v, options) {
  return reportingAs(
    "put",
    () => {
      const mode = readMode(readOptions(options, ["mode"]).mode, MODES);
      const [x, picks] = [viewOf(a), flattened(integerView(ind))];
      const values = valuesFor(v, x);
      // Without values NumPy does not look at the indices, unless the array is empty too.
      const count = sizeOf(values.shape) > 0 ? picks.shape[0] : 0;
      if (sizeOf(x.shape) === 0 && picks.shape[0] > 0) core.take(x, picks);
      core.put(x, picks.restrided([count], stridesOf(picks)), leadingValues(values, count), mode);
      return a;
    },
    { modeHint, x: "a", indices: "ind", values: "v" },
  );
}

/**
 * `numpy.put_along_axis`, in place. `axis` is the last by default. Returns `arr`.
 * @template {TensorLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} arr
 * @param {TensorLike} indices
 * @param {TensorLike} values
 * @param {AxisOrLast | null} [options]
 * @returns {T}
 */
export function put_along_axis(arr, indices, values, options) {
  return reportingAs(
    "put_along_axis",
    () => (core.putAlongAxis(arr, indices, values, readOptions(options, ["axis"])), arr),
    { x: "arr" },
  );
}

/**
 * The shape of a number or of nested arrays of them, judged by the first entries. Anything else has
 * none.
 * @param {unknown} item
 */
function plainShape(item) {
  const shape = [];
  for (const seen = new Set(); Array.isArray(item) && !seen.has(item); item = item[0] ?? 0) {
    seen.add(item);
    shape.push(item.length);
  }
  return ["number", "bigint", "boolean"].includes(typeof item) ? shape : null;
}

/**
 * NumPy reads a tuple as an item for each axis, and a list as one item. An Array could be either, so
 * it is refused where both are possible and address different elements.
 * @param {unknown} items
 */
function refuseAmbiguous(items) {
  if (!Array.isArray(items) || items.length === 1) return;
  const first = plainShape(items[0]);
  const isLikeFirst = (/** @type {unknown} */ item) => {
    const shape = plainShape(item);
    return first && shape && sameShape(shape, first);
  };
  if (!items.every(isLikeFirst)) return;
  throw fault(
    TypeError,
    'indices could be a list or a tuple, which NumPy reads differently; write [indices] for a list of entries of the first axis, or [...indices, "..."] for a tuple with an item for each axis',
  );
}

/** @type {(name: string, reduce: WriteOptions["reduce"]) => Ufunc} */
const ufunc = (name, reduce) => ({
  at: (a, items, b, ...extra) =>
    withoutOptions(
      `${name}.at`,
      extra,
      () => {
        refuseAmbiguous(items);
        assignKeepingAxes(a, items, b, {}, { reduce });
        return a;
      },
      {
        x: "a",
        items: "indices",
        values: "b",
      },
    ),
});

/** `numpy.add`, whose `at` adds to elements in place. */
export const add = /* @__PURE__ */ ufunc("add", "sum");
/** `numpy.multiply`, whose `at` multiplies elements in place. */
export const multiply = /* @__PURE__ */ ufunc("multiply", "prod");
/** `numpy.minimum`, whose `at` lowers elements to their values in place. */
export const minimum = /* @__PURE__ */ ufunc("minimum", "min");
/** `numpy.maximum`, whose `at` raises elements to their values in place. */
export const maximum = /* @__PURE__ */ ufunc("maximum", "max");

for (const operation of [choose, compress, extract]) declareDataSecond(operation);
