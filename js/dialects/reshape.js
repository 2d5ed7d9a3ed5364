// Reshaping views, for the dialects that broadcast or flatten.
import { INDICES, core, iota, readAxis, sizeOf, viewOf } from "./facade.js";
import { demand, indexView } from "./shared.js";
import { flattened } from "./views.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { ModeOptions } from "../core/types.js"
 */

/** @param {View} view */
export const atLeast1d = (view) => (view.shape.length === 0 ? flattened(view) : view);

/**
 * The shape that views broadcast to.
 * @param {View[]} views
 */
export function broadcastShape(views) {
  const rank = Math.max(...views.map(({ shape }) => shape.length));
  return Array.from({ length: rank }, (_, axis) => {
    const sizes = views.map(({ shape }) => shape.at(axis - rank) ?? 1).filter((size) => size !== 1);
    demand(new Set(sizes).size <= 1, "the shapes must broadcast together", ...views);
    return sizes[0] ?? 1;
  });
}

/**
 * Index tensors that together address each element of `shape` once. They have no storage.
 * @param {number[]} shape
 */
export const gridOf = (shape) =>
  shape.map((size, axis) => iota([size, ...shape.slice(axis + 1).fill(1)], ""));

/**
 * PyTorch's index_select, under any mode.
 * @param {unknown} x
 * @param {unknown} dim
 * @param {unknown} index
 * @param {ModeOptions} mode
 * @returns {Tensor<any>}
 */
export function indexSelect(x, dim, index, mode) {
  const [data, picks, axis] = [viewOf(x), indexView(index), readAxis(dim)];
  const single = data.shape.length === 0;
  demand(picks.shape.length <= 1, `${INDICES} must be 0-d or 1-D`, picks);
  demand(!single || sizeOf(picks.shape) === 1, `a 0-d x takes one ${INDICES}`, data, picks);
  const result = core.take(atLeast1d(data), atLeast1d(picks), { axis, ...mode });
  return single ? Object.assign(result, { shape: [] }) : result;
}

/**
 * The index of PyTorch's gather or scatter. It compares no shapes for an empty one.
 * @type {(index: View, data: View) => View}
 */
export const elementIndex = (index, { shape }) =>
  sizeOf(index.shape) === 0
    ? index.restrided(
        shape.map(() => 0),
        null,
      )
    : atLeast1d(index);
