// Views in other shapes and layouts.
import { arrayTypeFor, newArray } from "../arguments/arrays.js";
import { readTensor } from "../arguments/forms.js";
import { refuseOptions } from "../arguments/options.js";
import { readOut } from "../arguments/out.js";
import { UNCLONEABLE } from "../arguments/resident.js";
import { elementReader, stored } from "../arguments/scalars.js";
import { isRowMajor, sizeOf, stridesOf } from "../arguments/shapes.js";
import { Tensor } from "../arguments/tensor.js";
import { View } from "../arguments/view.js";
import { copyOf } from "../binding/driver.js";
import { reportingAs } from "../errors/fault.js";
import { X } from "../errors/phrases.js";

/** @import { DataOf, Described, Dtype, FactorsOf, KnownDtype, RealArray, StoredFormat, TableLike } from "../types.js" */

/**
 * A row-major copy of a view.
 * @param {View} view
 */
export function copied(view) {
  const copy = view.restrided(view.shape, null);
  copy.moveTo(copyOf(view));
  return copy;
}

/** @param {View} view */
export const rowMajor = (view) => (isRowMajor(view) ? view : copied(view));

/** @param {View} view */
export function flattened(view) {
  const whole = rowMajor(view);
  const flat = whole.restrided([sizeOf(view.shape)], whole.strides && [1]);
  flat.givenShape = view.shape;
  return flat;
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
 * Copies views of one shape and dtype into one, along a new first axis.
 * @param {View[]} views
 */
export function stacked(views) {
  const [{ shape, dtype, arrayType }] = views;
  const whole = [views.length, ...shape];
  const data = newArray({ dtype, arrayType, shape: whole, length: sizeOf(whole) * dtype.parts });
  const slot = { data, shape, dtype: dtype.name, strides: stridesOf({ shape }) };
  for (const [i, view] of views.entries()) {
    copyOf(view, readOut({ ...slot, offset: i * sizeOf(shape) }, dtype));
  }
  return new View(data, arrayType, dtype, whole, X);
}

/**
 * A view's elements in row-major order, as a function from a position to a JavaScript value.
 * @param {View} view
 */
export const elementsOf = (view) => elementReader(copyOf(view), view.dtype.name);

/**
 * A tensor of these numbers, rounded once to the dtype and array class of a view of floats.
 * @param {ArrayLike<number>} values
 * @param {number[]} shape
 * @param {View} like
 * @returns {Tensor<any>}
 */
export function rounded(values, shape, { dtype, arrayType }) {
  const { Class } = arrayTypeFor(dtype);
  const array =
    dtype.bytes > 2 ? new Class(values) : Class.from(values, (value) => stored(value, dtype.name));
  return new Tensor(new arrayType.Class(array.buffer), shape, dtype.name);
}

/**
 * @param {View} view
 * @returns {any}
 */
function described(view) {
  const { data, shape, dtype, offset, encoding, owner } = view;
  const fields = { data, shape, dtype: dtype.name, strides: stridesOf(view), offset };
  if (owner) Object.assign(fields, UNCLONEABLE);
  if (!encoding) return fields;
  const { format, factors, blockSize } = encoding;
  const strides = view.strides ?? stridesOf(encoding);
  Object.assign(fields, { shape: encoding.shape, dtype: format.name, strides });
  for (const { name, given } of factors) Object.assign(fields, { [name]: described(given) });
  return blockSize === null ? fields : { ...fields, blockSize };
}

/**
 * Describes any form of tensor as `{ data, shape, dtype, strides, offset }`, and a table's scales
 * likewise. It shares the memory of a typed array; only JavaScript Arrays are copied.
 * @example
 * const { shape, dtype } = asTensor([[1, 2, 3], [4, 5, 6]]);
 * shape; // => [2, 3]
 * dtype; // => "float64"
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} x
 * @param {[] | [number, unknown?]} extra
 * @returns {Described<DataOf<T>, T extends { dtype: StoredFormat } ? T["dtype"] : Dtype>
 *   & FactorsOf<T, Described<RealArray, Dtype>>}
 */
export function asTensor(x, ...extra) {
  return reportingAs("asTensor", () => (refuseOptions(extra), described(readTensor(x))));
}
