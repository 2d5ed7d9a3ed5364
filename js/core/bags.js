// Reads how ids are grouped into bags, weighted and reduced.
import { FLOAT32, FLOAT64, STRING, kindFor } from "./dtypes.js";
import { copyOf, newArray } from "./engine.js";
import { ShapeError, fault, list, term } from "./errors.js";
import { shapesOf } from "./failures.js";
import { viewOf } from "./forms.js";
import { indicesOf } from "./indices.js";
import { readChoice } from "./options.js";
import { elementReader } from "./scalars.js";
import { sameShape, sizeOf } from "./shapes.js";

/** @import { View } from "./view.js" */

/** In the order of ndg_reduction. */
export const REDUCTIONS = ["sum", "mean", "max"];
const WEIGHTS = term("weights");

/**
 * A view's numbers, in row-major order, as a new array of floats.
 * @template {Float32ArrayConstructor | Float64ArrayConstructor} Class
 * @param {View} view
 * @param {Class} Class
 * @returns {InstanceType<Class>}
 */
function floatsOf(view, Class) {
  const { dtype } = view;
  if (dtype === STRING || dtype.parts > 1)
    throw fault(TypeError, `${view.what} must hold real numbers, not ${dtype.name}`);
  const data = copyOf(view);
  const floats = new Class(data.length);
  if (dtype === FLOAT32) {
    floats.set(data);
  } else {
    const read = elementReader(data, dtype.name);
    for (let i = 0; i < floats.length; i++) floats[i] = Number(read(i));
  }
  return /** @type {InstanceType<Class>} */ (floats);
}

/** @param {number} bags */
const newStarts = (bags) =>
  newArray({ dtype: FLOAT64, kind: kindFor(FLOAT64), shape: [bags], length: bags + 1 });

/** @param {View} ids */
function evenStarts(ids) {
  const { shape } = ids;
  if (shape.length !== 1 && shape.length !== 2)
    throw fault(ShapeError, `${ids.what} must be 1-D or 2-D, not ${list(shape)}`);
  const [bags, length] = shape.length === 1 ? [1, shape[0]] : shape;
  const starts = newStarts(bags);
  for (let bag = 0; bag <= bags; bag++) starts[bag] = bag * length;
  return starts;
}

/**
 * @param {View} ids
 * @param {View} offsets
 */
function givenStarts(ids, offsets) {
  /** @param {string} rule */
  const misfit = (rule) => fault(ShapeError, `${rule}; ${shapesOf([ids, offsets])}`);
  if (ids.shape.length !== 1 || offsets.shape.length !== 1)
    throw misfit(`with offsets, both they and ${ids.what} must be 1-D`);
  const [count] = ids.shape;
  const starts = newStarts(offsets.shape[0]).fill(count);
  starts.set(floatsOf(offsets, Float64Array));
  if (starts[0] !== 0) throw misfit("offsets must start at 0");
  const bad = starts.findIndex((start, i) => start > count || start < starts[i - 1]);
  if (bad < 0) return starts;
  throw misfit(
    `offsets must never decrease or pass ${count}, but offsets[${bad}] is ${starts[bad]}`,
  );
}

/**
 * @param {View} ids
 * @param {import("./types.js").BagOptions} options
 */
export function readBags(ids, { offsets, reduce, weights }) {
  const reduction = readChoice(reduce ?? "mean", REDUCTIONS, term("reduce"));
  const starts =
    offsets == null ? evenStarts(ids) : givenStarts(ids, indicesOf(viewOf(offsets, "offsets")));
  const shape = [starts.length - 1];
  if (weights == null) return { shape, starts, reduction, weights: null };

  if (reduce === "max") throw fault(TypeError, `${WEIGHTS} cannot go with ${term("reduce")} "max"`);
  const view = viewOf(weights, WEIGHTS);
  if (!sameShape(view.shape, ids.shape) && !sameShape(view.shape, [sizeOf(ids.shape)])) {
    throw fault(ShapeError, `there must be one weight for each id; ${shapesOf([ids, view])}`);
  }
  return { shape, starts, reduction, weights: floatsOf(view, Float32Array) };
}
