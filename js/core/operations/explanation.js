// Turns the plan of a call into what `explain` returns.
import { MODE_NAMES, NDG_REPLACE, REDUCTION_NAMES } from "../../generated/boundary.js";
import { hasStorage } from "../tensor/dtypes.js";
import { elementReader } from "../tensor/scalars.js";
import { coordinatesOf, sizeOf, stridesOf } from "../tensor/shapes.js";
import { inCoreTerms } from "../errors/fault.js";

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { View } from "../tensor/view.js"
 * @import { Write } from "../binding/driver.js"
 * @import { Explanation, Mode, WriteExplanation } from "../types.js"
 */

/**
 * @typedef {object} Operand One index of a tuple, as the plan has it.
 * @property {View} view
 * @property {View | undefined} mask If `view` is the positions of its true entries.
 * @property {number} tupleAxis
 * @property {number} component
 * @property {number} axis The first of the `axes` axes of the data that it addresses as one.
 * @property {number} axes
 * @property {number[]} walks For each axis of the result, the axis of `view` that it walks, or -1.
 *
 * @typedef {object} Plan
 * @property {View} x
 * @property {Pick<Rule, "mode" | "fromEnd">} rule
 * @property {number[]} shape
 * @property {number[]} walks The same for the data.
 * @property {Operand[]} operands
 * @property {ArrayLike<number>} positions In the data, for each element of the result.
 * @property {Write} [write]
 */

/**
 * A view's element at some coordinates.
 * @param {View} view
 * @param {number[]} at
 * @returns {any}
 */
function valueAt(view, at) {
  const position = stridesOf(view).reduce((sum, step, a) => sum + step * at[a], view.offset);
  if (!hasStorage(view.dtype)) return position;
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
  return { name: inCoreTerms(view.label), shape: view.givenShape ?? view.shape, values };
}

/**
 * What one operand does for the result's element at `at`, which reads the data's `position`.
 * @param {Plan} plan
 * @param {Operand} operand
 * @param {number[]} at
 * @param {number} position
 */
function describeLookup({ x, walks: dataWalks }, operand, at, position) {
  const { view, mask, tupleAxis, component, axis, axes, walks } = operand;
  const entry = view.shape.map((size, a) =>
    a === tupleAxis ? component : size > 1 ? at[walks.indexOf(a)] : 0,
  );
  const index = valueAt(view, entry);
  const sizes = x.shape.slice(axis, axis + axes);
  const read = coordinatesOf(position, x.shape).slice(axis, axis + axes);
  // A window also walks the axis that its start is on.
  const lands = mask
    ? index
    : positionIn(read, sizes) - (axes === 1 ? (at[dataWalks.indexOf(axis)] ?? 0) : 0);
  const { shape, givenShape } = mask ?? view;
  return {
    entry: coordinatesOf(mask ? index : positionIn(entry, shape), givenShape ?? shape),
    index,
    axes: sizes.map((_, a) => axis + a),
    size: sizeOf(sizes),
    lands: position < 0 ? null : lands,
  };
}

/**
 * @param {Plan} plan
 * @param {Write} write
 * @param {number[]} dataShape
 * @returns {WriteExplanation}
 */
function describeWrite({ positions, shape }, { values, reduction, includesSelf }, dataShape) {
  const { shape: sizes, givenShape } = /** @type {View} */ (values);
  /** @type {WriteExplanation["landings"]} */
  const landings = Array.from({ length: sizeOf(dataShape) }, () => []);
  for (let element = 0; element < positions.length; element++) {
    const at = coordinatesOf(element, shape);
    const value = sizes.map((size, a) => (size === 1 ? 0 : at[a + shape.length - sizes.length]));
    const inGiven = givenShape
      ? coordinatesOf(positionIn(value, sizes) % sizeOf(givenShape), givenShape)
      : value;
    landings[positions[element]]?.push({ element, value: inGiven });
  }
  const reduce = /** @type {any} */ (reduction === NDG_REPLACE ? null : REDUCTION_NAMES[reduction]);
  return { valuesShape: givenShape ?? sizes, reduce, includeSelf: includesSelf, landings };
}

/**
 * @param {Plan} plan
 * @param {number[]} resultShape A dialect may have changed the plan's.
 * @param {number[]} dataShape
 * @returns {Explanation}
 */
export function explanationOf(plan, resultShape, dataShape) {
  // A dialect may add nameless indices of its own, which only walk an axis of the data.
  const isGiven = (/** @type {Operand} */ { view, mask }) => Boolean((mask ?? view).label);
  const operands = plan.operands.filter(isGiven);
  const inputs = [...new Set(operands.map(({ view, mask }) => mask ?? view))];
  const inputOf = (/** @type {Operand} */ { view, mask }) => inputs.indexOf(mask ?? view);
  const axes = resultShape.map((_, r) => {
    if (resultShape.length !== plan.shape.length) return { data: null, inputs: [] };
    const added = plan.operands.find((each) => !isGiven(each) && each.walks[r] === 0);
    const walking = operands.filter(({ walks, component }) => walks[r] >= 0 && component === 0);
    const data = added?.axis ?? plan.walks[r];
    return {
      data: data < 0 ? null : data,
      inputs: walking.map((each) => ({ input: inputOf(each), axis: each.walks[r] })),
    };
  });
  const positions = Array.from(plan.positions);
  // A dialect may have flattened the data first.
  const flattened = plan.x.shape.length === 1 ? { axes: [...dataShape.keys()] } : {};
  return {
    ...(plan.write && { write: describeWrite(plan, plan.write, dataShape) }),
    shape: resultShape,
    sources: positions.map((at) => (at < 0 ? null : coordinatesOf(at, dataShape))),
    mode: /** @type {Mode} */ (MODE_NAMES[plan.rule.mode]),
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
