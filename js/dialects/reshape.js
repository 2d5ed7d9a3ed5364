// Reshaping and joining views, for the dialects that broadcast, flatten or stack.
import {
  INDICES,
  Tensor,
  View,
  X,
  copyOf,
  iota,
  isRowMajor,
  kindFor,
  newArray,
  readAxis,
  readOut,
  sizeOf,
  stored,
  stridesOf,
  viewOf,
} from "../generated/core.js";
import { core, demand, indexView } from "./shared.js";

/** @param {View} view */
export function flattened(view) {
  const shape = [sizeOf(view.shape)];
  const flat = isRowMajor(view)
    ? view.restrided(shape, view.strides && [1])
    : new View(copyOf(view), view.kind, view.dtype, shape, view.what);
  flat.givenShape = view.shape;
  return flat;
}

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
 * @param {View} view
 * @param {number[]} shape One that it broadcasts to.
 */
export function broadcastTo(view, shape) {
  const [strides, added] = [stridesOf(view), shape.length - view.shape.length];
  const walks = (/** @type {number} */ axis) => axis >= added && view.shape[axis - added] !== 1;
  return view.restrided(
    shape,
    shape.map((_, axis) => (walks(axis) ? strides[axis - added] : 0)),
  );
}

/**
 * Index tensors that together address each element of `shape` once. They have no storage.
 * @param {number[]} shape
 */
export const gridOf = (shape) =>
  shape.map((size, axis) => iota([size, ...shape.slice(axis + 1).fill(1)], ""));

/**
 * Copies views of one shape and dtype into one, along a new first axis.
 * @param {View[]} views
 */
export function stacked(views) {
  const [{ shape, dtype, kind }] = views;
  const whole = [views.length, ...shape];
  const data = newArray({ dtype, kind, shape: whole, length: sizeOf(whole) * dtype.parts });
  const slot = { data, shape, dtype: dtype.name, strides: stridesOf({ shape }) };
  for (const [i, view] of views.entries()) {
    copyOf(view, readOut({ ...slot, offset: i * sizeOf(shape) }, dtype));
  }
  return new View(data, kind, dtype, whole, X);
}

/**
 * A tensor of these numbers, rounded once to the dtype and array class of a view of floats.
 * @param {ArrayLike<number>} values
 * @param {number[]} shape
 * @param {View} like
 * @returns {Tensor<any>}
 */
export function rounded(values, shape, { dtype, kind }) {
  const { Class } = kindFor(dtype);
  const array =
    dtype.bytes > 2 ? new Class(values) : Class.from(values, (value) => stored(value, dtype.name));
  return new Tensor(new kind.Class(array.buffer), shape, dtype.name);
}

/**
 * PyTorch's index_select, under any mode.
 * @param {unknown} x
 * @param {unknown} dim
 * @param {unknown} index
 * @param {import("../core/types.js").ModeOptions} mode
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
