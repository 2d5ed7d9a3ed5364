// What the dialects' writes share.
import { INDICES, X, core, iota, sameShape, valuesFor, viewOf } from "./facade.js";
import { demand, indexView } from "./shared.js";
import { flattened } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { Item, ModeOptions, WriteOptions } from "../core/types.js"
 * @import { Input } from "./facade.js"
 */

/**
 * A copy of `data` with one update for each index, for a framework that wants their shapes equal.
 * @type {(data: Input, indices: Input, updates: Input, options: WriteOptions & { axis: number }) => Tensor<any>}
 */
export function withElements(data, indices, updates, options) {
  const [x, picks] = [viewOf(data), indexView(indices)];
  const values = valuesFor(updates, x);
  demand(
    sameShape(values.shape, picks.shape),
    `${values.label} must have the shape of ${INDICES}`,
    picks,
    values,
  );
  return core.scatterElements(x, picks, values, { ...options, copy: true });
}

/**
 * A copy of `data` with one slice of updates for each tuple, for a framework that does not broadcast.
 * @type {(data: Input, indices: Input, updates: Input, options: WriteOptions) => Tensor<any>}
 */
export function withSlices(data, indices, updates, options) {
  const [x, tuples] = [viewOf(data), indexView(indices)];
  const values = valuesFor(updates, x);
  const length = tuples.shape.at(-1) ?? 0;
  demand(length > 0, "a tuple must have at least one index", x, tuples);
  const shape = [...tuples.shape.slice(0, -1), ...x.shape.slice(length)];
  const fits = length > x.shape.length || sameShape(values.shape, shape);
  demand(fits, `${values.label} must have shape [${shape.join(", ")}]`, x, tuples, values);
  return core.scatterND(x, tuples, values, { ...options, copy: true });
}

/**
 * `assign`, for a framework that refuses values with spare leading axes of length 1, which the core
 * drops.
 * @type {(data: Input, items: readonly Item[], given: Input, rule: ModeOptions, options: WriteOptions) => Tensor<any>}
 */
export function assignKeepingAxes(data, items, given, rule, options) {
  const x = viewOf(data);
  const values = valuesFor(given, x);
  if (values.shape[0] === 1) {
    const { shape } = core.index(iota(x.shape, X), items, rule);
    demand(
      values.shape.length <= shape.length || shape.includes(0),
      `${values.label} must not have more axes than the elements addressed, [${shape.join(", ")}]`,
      values,
    );
  }
  return core.assign(x, items, values, { ...rule, ...options });
}

/**
 * The first `count` of some values in row-major order, from the start again if they are too few.
 * @type {(values: View, count: number) => View}
 */
export function leadingValues(values, count) {
  const flat = flattened(values);
  if (flat.shape[0] >= count || flat.shape[0] === 1) {
    return flat.restrided([count], [flat.shape[0] === 1 ? 0 : 1]);
  }
  const cycled = viewOf(core.take(flat, iota([count], ""), { mode: "wrap" }), values.label);
  return cycled.but({ givenShape: values.shape, isCopy: values.isCopy });
}
