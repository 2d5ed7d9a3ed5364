// Views in other shapes, and results in another dtype.
import { Tensor, X, core, newArray, rowMajor, sizeOf, stridesOf, viewOf } from "./facade.js";

/** @import { View } from "../core/tensor/view.js" */

/** @param {View} view */
export function flattened(view) {
  const whole = rowMajor(view);
  const shape = [sizeOf(view.shape)];
  return whole.but({ shape, strides: whole.strides && [1], givenShape: view.shape });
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
  for (const [i, view] of views.entries())
    core.index(view, [], { out: { ...slot, offset: i * sizeOf(shape) } });
  return viewOf({ data, shape: whole, dtype: dtype.name }, X);
}

/**
 * A tensor of these numbers, rounded once to the dtype and array class of a view of floats.
 * @param {Float32Array | Float64Array} values
 * @param {number[]} shape
 * @param {View} like
 * @returns {Tensor<any>}
 */
export function rounded(values, shape, { dtype, arrayType }) {
  const result = new Tensor(new arrayType.Class(values.length), shape, dtype.name);
  return core.assign(result, [], { data: values, shape });
}
