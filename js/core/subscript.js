// Reads the items of a subscript. NumPy's rules for them are in src/lower_index.c.
import { BOOL, INT32 } from "./dtypes.js";
import { countTrue, run } from "./engine.js";
import { ShapeError, fault, shown, speaking, term } from "./errors.js";
import { viewOf } from "./forms.js";
import { indicesOf, maskOf } from "./indices.js";
import { INDEX } from "./lowering.js";
import { MAX_RANK } from "./nested.js";
import { DEFAULT_RULE, GATHER_OPTIONS, readOptions, readRule } from "./options.js";
import { readOut } from "./out.js";
import { sizeOf } from "./shapes.js";
import { View, iota } from "./view.js";

/**
 * @import { Rule } from "./options.js"
 * @import { Out } from "./out.js"
 * @import { Tensor } from "./tensor.js"
 * @import { DataOf, GatherOptions, Item, TensorLike } from "./types.js"
 * @typedef {View | number[]} ReadItem Indices, a mask, or an item's kind and three numbers.
 */

// In the order of ndg_item's kinds.
const [INDICES, MASK, SLICE, ELLIPSIS, NEW_AXIS] = Array(5).keys();
const MAX_ITEMS = 3 * MAX_RANK;
const OPEN_END = Number.MAX_SAFE_INTEGER;

// A mask with under one true entry in this many is turned into positions first, so that outer
// loops do not walk all of it again.
const SPARSE = 16;

/**
 * @param {string} text
 * @param {string} what
 */
function readSlice(text, what) {
  if (text.trim() === "...") return [ELLIPSIS, 0, 0, 0];
  const parts = text.split(":", 4).map((part) => part.trim());
  if (parts.length < 2 || parts.length > 3 || !parts.every((part) => /^([-+]?\d+)?$/.test(part))) {
    const wanted = 'a slice such as ":", "1:-1" or "::-2", or "..."';
    throw fault(TypeError, `${what} must be ${wanted}, not ${shown(text)}`);
  }
  const [start, stop, step = 1] = parts.map((part) =>
    part === "" ? undefined : Math.max(-OPEN_END - 1, Math.min(Number(part), OPEN_END)),
  );
  if (step === 0) throw fault(TypeError, `${what} is the slice ${shown(text)}, whose step is 0`);
  const [first, end] = step > 0 ? [0, OPEN_END] : [OPEN_END, -OPEN_END - 1];
  return [SLICE, start ?? first, stop ?? end, Math.max(step, -OPEN_END)];
}

/** @param {ReadItem} item */
export const isBackwards = (item) => Array.isArray(item) && item[3] < 0;

/**
 * @param {unknown} items
 * @param {(view: View) => boolean} [isMask]
 * @returns {ReadItem[]}
 */
export function readItems(items, isMask = (view) => view.dtype === BOOL) {
  if (!Array.isArray(items)) {
    const wanted = "an array with an item for each axis";
    throw fault(TypeError, `${term("items")} must be ${wanted}, not ${shown(items)}`);
  }
  const { length } = items;
  if (length > MAX_ITEMS) {
    throw fault(
      ShapeError,
      `${term("items")} has ${length} items, above the limit of ${MAX_ITEMS}; to pick many entries of one axis, nest them: [[0, 2, …]]`,
    );
  }
  return Array.from({ length }, (_, i) => {
    const item = items[i];
    const what = `${term("items")}[${i}]`;
    if (item === null) return [NEW_AXIS, 0, 0, 0];
    if (typeof item === "string") return readSlice(item, what);
    if (typeof item === "number") return indicesOf(item, what);
    const view = viewOf(item, what, INT32);
    return isMask(view) ? maskOf(view) : indicesOf(view);
  });
}

/**
 * The row-major positions of a mask's true entries.
 * @param {View} mask
 * @param {number} kept
 */
export function positionsOf(mask, kept) {
  const views = [iota(mask.shape, ""), mask];
  const positions = run(INDEX, views, [0, 1, MASK, 0, 1, kept], DEFAULT_RULE, null);
  return Object.assign(indicesOf(positions, ""), { mask });
}

/**
 * @param {View} x
 * @param {ReadItem[]} items
 * @param {Rule} rule
 * @param {Out | null} [out]
 * @param {boolean} [integersFirst] For PyTorch's order of axes.
 */
export function subscript(x, items, rule, out = null, integersFirst = false) {
  const alone = items.filter((item) => item instanceof View).length === 1;
  const views = [x];
  const args = items.flatMap((item) => {
    if (!(item instanceof View)) return item;
    const place = views.push(item) - 1;
    if (item.role !== "mask") return [INDICES, place, 0, 0];
    const kept = countTrue(item);
    const walked = alone && !x.onPlan && kept * SPARSE >= sizeOf(item.shape);
    return [MASK, walked ? 0 : views.push(positionsOf(item, kept)) - 1, place, kept];
  });
  return run(INDEX, views, [Number(integersFirst), items.length, ...args], rule, out);
}

/**
 * NumPy's `x[…]`. An item is an integer, an index tensor, a `bool` mask, a slice such as `"1:-1"`,
 * `"..."`, or `null` for a new axis. `index(x, [0, 2])` is `x[0, 2]`; two rows are `[[0, 2]]`.
 * @template {TensorLike} T
 * @param {T} x
 * @param {readonly Item[]} items
 * @param {GatherOptions | null} [options]
 * @returns {Tensor<DataOf<T>>}
 */
export function index(x, items, options) {
  return speaking("index", () => {
    const given = readOptions(options, GATHER_OPTIONS);
    const data = viewOf(x);
    const { dtype } = data;
    return subscript(data, readItems(items), readRule(given, dtype), readOut(given.out, dtype));
  });
}
