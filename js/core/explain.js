// Explains a call by running it on data whose element at position p is p.
import { IOTA } from "./dtypes.js";
import { countTrue, takeRows } from "./engine.js";
import { ShapeError, fault, plainly, shown, speaking } from "./errors.js";
import { indicesOf } from "./indices.js";
import { COMPRESS, COPY } from "./lowering.js";
import { machine } from "./module.js";
import { MODES, readOptions, readRule } from "./options.js";
import { elementReader } from "./scalars.js";
import { coordinatesOf, readInteger, readShape, sizeOf, stridesOf } from "./shapes.js";
import { positionsOf } from "./subscript.js";
import { X, iota } from "./view.js";

/**
 * @import { Rule } from "./options.js"
 * @import { Tensor } from "./tensor.js"
 * @import { Explanation, Fresh, Mode, ModeOptions, TensorLike } from "./types.js"
 * @import { View } from "./view.js"
 *
 * @typedef {object} Operand One index of a tuple, as the plan has it.
 * @property {View} view
 * @property {number} tupleAxis
 * @property {number} component
 * @property {number} axis The first of the `axes` axes of the data that it addresses as one.
 * @property {number} axes
 * @property {number[]} walks For each axis of the result, the axis of `view` that it walks, or -1.
 *
 * @typedef {object} Plan
 * @property {number} operation
 * @property {View} x
 * @property {Rule} rule
 * @property {number[]} shape
 * @property {number[]} walks The same for the data.
 * @property {Operand[]} operands
 */

const MOST_ELEMENTS = 2 ** 20;

/** @type {WeakSet<Function>} */
const takingDataSecond = new WeakSet();

/**
 * Marks a function whose data is its second argument.
 * @param {Function} operation
 */
export const dataSecond = (operation) => void takingDataSecond.add(operation);

/**
 * Reads the plan that the engine has just made.
 * @param {number} operation
 * @param {View[]} views
 * @param {Rule} rule
 * @param {number[]} shape
 * @returns {Plan}
 */
function readPlan(operation, views, rule, shape) {
  if (sizeOf(shape) > MOST_ELEMENTS) {
    throw fault(
      RangeError,
      `the result has ${sizeOf(shape)} elements, above the ${MOST_ELEMENTS} that can be explained`,
    );
  }
  const { wasm, message } = machine();
  const numbers = () => Array.from(message.subarray(0, 5 + shape.length), (n) => n | 0);
  const operands = [];
  while (wasm.describe_operand(operands.length)) {
    const [tensor, tupleAxis, component, axis, axes, ...walks] = numbers();
    operands.push({ view: views[tensor], tupleAxis, component, axis, axes, walks });
  }
  wasm.describe_operand(-1);
  return { operation, x: views[0], rule, shape, walks: numbers().slice(5), operands };
}

/**
 * A view's element at some coordinates.
 * @param {View} view
 * @param {number[]} at
 * @returns {any}
 */
function valueAt(view, at) {
  const position = stridesOf(view).reduce(
    (sum, stride, axis) => sum + stride * at[axis],
    view.offset,
  );
  if (view.dtype === IOTA) return position;
  const value = elementReader(view.data, view.dtype.name)(position);
  return view.role === "numbers" ? Number(value) : value;
}

/** @type {(at: number[], shape: number[]) => number} */
const positionIn = (at, shape) => at.reduce((position, c, axis) => position * shape[axis] + c, 0);

/** @param {View} view */
function describeInput(view) {
  const values = Array.from({ length: sizeOf(view.shape) }, (_, i) =>
    valueAt(view, coordinatesOf(i, view.shape)),
  );
  return { name: plainly(view.what), shape: view.givenShape ?? view.shape, values };
}

/**
 * What one operand does for the result's element at `at`, which reads the data's `position`.
 * @param {Plan} plan
 * @param {Operand} operand
 * @param {number[]} at
 * @param {number} position
 */
function describeLookup(
  { x, walks: dataWalks },
  { view, tupleAxis, component, axis, axes, walks },
  at,
  position,
) {
  const entry = view.shape.map((size, a) =>
    a === tupleAxis ? component : size > 1 ? at[walks.indexOf(a)] : 0,
  );
  const index = valueAt(view, entry);
  const sizes = x.shape.slice(axis, axis + axes);
  const read = coordinatesOf(position, x.shape).slice(axis, axis + axes);
  // A window also walks the axis that its start is on.
  const lands = view.mask
    ? index
    : positionIn(read, sizes) - (axes === 1 ? (at[dataWalks.indexOf(axis)] ?? 0) : 0);
  const { shape, givenShape } = view.mask ?? view;
  return {
    entry: coordinatesOf(view.mask ? index : positionIn(entry, shape), givenShape ?? shape),
    index,
    axes: sizes.map((_, a) => axis + a),
    size: sizeOf(sizes),
    lands: position < 0 ? null : lands,
  };
}

/**
 * @param {Plan} plan
 * @param {Tensor<ArrayLike<number>>} result Positions in the data.
 * @param {number[]} dataShape
 * @returns {Explanation}
 */
function describe(plan, result, dataShape) {
  // A dialect may add nameless indices of its own, which only walk an axis of the data.
  const isGiven = (/** @type {Operand} */ { view }) => Boolean((view.mask ?? view).what);
  const operands = plan.operands.filter(isGiven);
  const inputs = [...new Set(operands.map(({ view }) => view.mask ?? view))];
  const inputOf = (/** @type {Operand} */ { view }) => inputs.indexOf(view.mask ?? view);
  const axes = result.shape.map((_, r) => {
    if (result.shape.length !== plan.shape.length) return { data: null, inputs: [] };
    const added = plan.operands.find((each) => !isGiven(each) && each.walks[r] === 0);
    const walking = operands.filter(({ walks, component }) => walks[r] >= 0 && component === 0);
    const data = added?.axis ?? plan.walks[r];
    return {
      data: data < 0 ? null : data,
      inputs: walking.map((each) => ({ input: inputOf(each), axis: each.walks[r] })),
    };
  });
  const positions = Array.from(result.data);
  // A dialect may have flattened the data first.
  const flattened = plan.x.shape.length === 1 ? { axes: [...dataShape.keys()] } : {};
  return {
    shape: result.shape,
    sources: positions.map((position) =>
      position < 0 ? null : coordinatesOf(position, dataShape),
    ),
    mode: /** @type {Mode} */ (MODES[plan.rule.mode]),
    fromEnd: plan.rule.fromEnd,
    inputs: inputs.map(describeInput),
    axes,
    lookups: positions.map((position, i) =>
      operands.map((each) => ({
        input: inputOf(each),
        ...describeLookup(plan, each, coordinatesOf(i, plan.shape), position),
        ...flattened,
      })),
    ),
  };
}

/**
 * What `operation` would read from data of this shape. `args` are its other arguments, in order.
 * It throws what the call would throw.
 * @param {(...args: any[]) => Tensor<any>} operation An operation, or a dialect's function.
 * @param {readonly number[]} shape
 * @param {unknown[]} args
 * @returns {Explanation}
 */
export function explain(operation, shape, ...args) {
  const x = speaking("explain", () => {
    if (typeof operation === "function") return iota(readShape(shape, "the shape"), X);
    throw fault(
      TypeError,
      `the operation must be a function such as take, not ${shown(operation)}`,
    );
  });
  /** @type {Plan[]} */
  const plans = [];
  x.onPlan = (...made) => void plans.push(readPlan(...made));
  const result = operation(...args.toSpliced(takingDataSecond.has(operation) ? 1 : 0, 0, x));
  return speaking("explain", () => {
    const [plan] = plans;
    if (
      plans.length !== 1 ||
      plan.operation === COPY ||
      result?.data?.length !== sizeOf(plan.shape)
    ) {
      throw fault(TypeError, "the operation must be one of ndgather's, or a dialect's");
    }
    if (plan.operation === COMPRESS) {
      for (const each of plan.operands) each.view = positionsOf(each.view, countTrue(each.view));
    }
    return describe(plan, result, x.shape);
  });
}

/**
 * The position that each index reads on an axis of this length, or -1 where it is filled.
 * @param {TensorLike} indices
 * @param {number} length
 * @param {Omit<ModeOptions, "fillValue"> | null} [options]
 * @returns {Tensor<Fresh<Int32Array | Float64Array>>} Of int32, unless the length needs float64.
 */
export function resolveIndices(indices, length, options) {
  return speaking("resolveIndices", () => {
    const rule = readRule(readOptions(options, ["mode", "fromEnd"]), IOTA);
    const size = readInteger(length, "length");
    if (size < 0) throw fault(ShapeError, `length must not be negative, but is ${size}`);
    return takeRows(iota([size], "the axis"), indicesOf(indices), rule);
  });
}
