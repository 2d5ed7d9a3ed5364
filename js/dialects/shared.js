// What the dialects use beyond the public core: reading arguments in a framework's own terms, and
// reshaping views without copying them.
import {
  AXIS,
  BOOL,
  GATHER_ND,
  INDICES,
  INT32,
  MASK,
  ShapeError,
  Tensor,
  View,
  X,
  copyOf,
  dtypeNamed,
  fault,
  gather,
  iota,
  isRowMajor,
  kindFor,
  newArray,
  readAxis,
  readBatchDims,
  readChoice,
  readItems,
  readOptions,
  readOut,
  readRule,
  shapesOf,
  sizeOf,
  speaking,
  stored,
  stridesOf,
  subscript,
  term,
  viewOf,
} from "../generated/core.js";
import * as library from "../index.js";

export {
  CORE_TERMS,
  DEFAULT_RULE,
  copyOf,
  dataSecond,
  fault,
  indicesOf,
  isFloat,
  isBackwards,
  isEncoded,
  readAxis,
  readBoolean,
  readChoice,
  readInteger,
  readIntegers,
  readItems,
  readOptions,
  readRule,
  sameShape,
  shown,
  sizeOf,
  speaking,
  stridesOf,
  subscript,
  tableOf,
  term,
} from "../generated/core.js";
export { iota, viewOf };

/**
 * @import { ModeOptions } from "../core/types.js"
 */

/**
 * The public functions, typed to take the views that a dialect has already read.
 * @type {{ [Name in keyof typeof library]: (x: unknown, ...rest: any[]) => Tensor<any> }}
 */
export const core = /** @type {any} */ (library);

/** For a framework that refuses a negative index. */
export const STRICT = /** @type {const} */ ({ fromEnd: false });

/** For a framework that leaves an index outside its axis undefined. */
export const UNCHECKED = /** @type {const} */ ({ mode: "fast" });

/**
 * Throws a ShapeError unless the shapes fit.
 * @param {boolean} fits
 * @param {string} rule
 * @param {View[]} views
 */
export function demand(fits, rule, ...views) {
  if (!fits) throw fault(ShapeError, `${rule}; ${shapesOf(views)}`);
}

/**
 * The core's options for one of a framework's modes. The first is the default.
 * @param {unknown} given
 * @param {Record<string, ModeOptions>} modes
 */
export function readMode(given, modes) {
  const names = Object.keys(modes);
  return modes[names[readChoice(given ?? names[0], names, "mode")]];
}

/**
 * Reads indices for their shape. The core judges their dtype.
 * @param {unknown} indices
 */
export const indexView = (indices) => viewOf(indices, INDICES, INT32);

/**
 * Reads a mask for a framework that takes only booleans, which a bare Uint8Array stands for.
 * @param {unknown} mask
 */
export function boolView(mask) {
  const view = viewOf(mask, MASK);
  if (isBytes(view) || sizeOf(view.shape) === 0) return retyped(view, "bool");
  throw fault(TypeError, `${MASK} must have dtype bool, not ${view.dtype.name}`);
}

/** @param {View} view */
export const isBytes = ({ dtype }) => dtype === BOOL || dtype.name === "uint8";

/**
 * A view of bytes as another dtype of bytes. Any other view comes back as it is, or empty.
 * @param {View} view
 * @param {"bool" | "uint8"} dtype
 */
export function retyped(view, dtype) {
  if (isBytes(view)) {
    return Object.assign(view.restrided(view.shape, view.strides), { dtype: dtypeNamed(dtype) });
  }
  return viewOf({ data: [], shape: view.shape, dtype }, view.what);
}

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
 * `batch_dims` for a framework in which a negative one counts from the rank of the indices.
 * @param {unknown} given
 * @param {View} indices
 */
export function batchDimsFrom(given, { shape }) {
  const count = readBatchDims(given);
  return count < 0 && count >= -shape.length ? count + shape.length : count;
}

/** @type {(axis: number, x: View) => void} */
export const demandUnsigned = (axis, x) =>
  demand(
    axis >= 0 && axis < x.shape.length,
    `${AXIS} must not be negative, and must be below the rank, not ${axis}`,
    x,
  );

/**
 * An unchecked gatherND whose tuples lie on the first axis.
 * @type {(x: unknown, indices: unknown, batchDims: unknown) => Tensor<any>}
 */
export const gatherColumns = (x, indices, batchDims) =>
  gather(GATHER_ND, x, indices, [readBatchDims(batchDims), 1], UNCHECKED);

/**
 * An unchecked `x[list]`, for a list of integer tensors alone.
 * @param {unknown} x
 * @param {unknown} list
 */
export function indexTensors(x, list) {
  const data = viewOf(x);
  const other = Array.isArray(list)
    ? list.findIndex((item) => item === null || typeof item === "string")
    : -1;
  if (other >= 0) throw fault(TypeError, `${term("items")}[${other}] must be a tensor of integers`);
  const items = readItems(list, () => false);
  demand(items.length > 0, `${term("items")} must not be empty`, data);
  return subscript(data, items, readRule(UNCHECKED, data.dtype));
}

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
 * `speaking`, for a function that has no options, and so refuses any that it is passed.
 * @template T
 * @param {string} name
 * @param {[]} extra The arguments after the required ones.
 * @param {() => T} body
 * @param {import("../core/errors.js").Terms} terms
 */
export function speakingPlainly(name, extra, body, terms) {
  speaking(name, () => readOptions(extra.at(0), []), terms);
  return speaking(name, body, terms);
}

/**
 * Reads indices for a framework that takes booleans as 0 and 1.
 * @param {unknown} given
 */
export function integerView(given) {
  const view = indexView(given);
  return isBytes(view) ? retyped(view, "uint8") : view;
}
