// Explains a call by making it on a stand-in for the data, and watching it from the driver's hook.
import {
  NDG_IOTA,
  ndgAsStrided,
  ndgCompress,
  ndgCopy,
  ndgDot,
  ndgEmbed,
  ndgGatherElements,
  ndgGatherNd,
  ndgGatherSlices,
  ndgIndex,
  ndgPool,
  ndgTake,
  ndgTakeAlongAxis,
} from "../../generated/boundary.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { FLOAT32, IOTA } from "../tensor/dtypes.js";
import { viewOf } from "../arguments/forms.js";
import { ENTRY_BYTES, OBJECT_BYTES, checkArraySize, checkHeapSpace } from "../tensor/heap.js";
import { readRule } from "../arguments/options.js";
import { readShape, sizeOf } from "../tensor/shapes.js";
import { Tensor } from "../tensor/tensor.js";
import { iota } from "../tensor/view.js";
import { describe, execute, rolesIn, withHook } from "../binding/driver.js";
import { fault, reportingAs } from "../errors/fault.js";
import { X, shown } from "../errors/phrases.js";
import { explanationOf } from "./explanation.js";
import { positionsOf } from "./subscript.js";

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { Hook, Write } from "../binding/driver.js"
 * @import { Explanation } from "../types.js"
 * @import { Plan } from "./explanation.js"
 */

const MOST_ELEMENTS = 2 ** 20;

/** To the function that is explained it is float32. To the module, its element at position p is p. */
const STAND_IN = /* @__PURE__ */ Object.assign({}, FLOAT32, { code: NDG_IOTA });

/** @type {Operation<any>[]} Those whose addresses do not depend on the data. */
// prettier-ignore
const GATHERS = [ndgAsStrided, ndgCompress, ndgCopy, ndgGatherElements, ndgGatherNd, ndgGatherSlices, ndgIndex, ndgTake, ndgTakeAlongAxis];

/** @type {WeakMap<Function, (x: any, ...args: any[]) => Tensor<any>>} */
const dataFirstForms = new WeakMap();

/**
 * Declares how to call a function with its data as a plain tensor in front, if that is not its way.
 * @type {(operation: Function, form: (x: any, ...args: any[]) => Tensor<any>) => void}
 */
export const declareDataFirst = (operation, form) => void dataFirstForms.set(operation, form);

/**
 * A mask that is walked has no operand to show, so it is given its positions.
 * @param {ReadItem} item
 */
const withPositions = (item) =>
  item.mask ? { ...item, indices: positionsOf(item.mask, item.kept) } : item;

/** @type {(count: number, label: string) => void} */
function checkSize(count, label) {
  if (count <= MOST_ELEMENTS) return;
  const limit = `above the ${MOST_ELEMENTS} that can be explained`;
  throw fault(RangeError, `${label} has ${count} elements, ${limit}`);
}

/**
 * Throws what a write would throw for the shape of its values.
 * @type {(operation: Operation<any>, args: any, write: Write) => void}
 */
function checkValues(operation, args, write) {
  const asBytes = (/** @type {any} */ { shape, label }) =>
    viewOf({ data: new Uint8Array(1), shape, strides: shape.map(() => 0) }, label);
  const values = asBytes(write.values);
  describe(operation, { ...args, x: asBytes(args.x) }, { write: { ...write, values } });
}

/**
 * Runs an operation on the stand-in, and reads its plan.
 * @param {Operation<any>} operation
 * @param {any} given
 */
function planOf(operation, given) {
  const inputs = operation.tensorsOf(given).slice(1);
  const entries = inputs.reduce((sum, view) => sum + (view?.label ? sizeOf(view.shape) : 0), 0);
  checkArraySize([entries], "the list of its indices and masks");
  const args = { ...given, items: given.items?.map(withPositions) };
  const job = describe(operation, args, {});
  const { shape, length } = job.layout;
  checkSize(length, "the result");
  const [{ walks }, ...roles] = rolesIn(job);
  // An element has a source, a list of lookups, and two objects for each of those.
  const ranks = job.views.reduce((sum, view) => sum + view.shape.length, 0);
  const each =
    OBJECT_BYTES * (2 + 3 * roles.length) + ENTRY_BYTES * ranks * Math.max(roles.length, 1);
  checkHeapSpace(length * each + entries * ENTRY_BYTES, "the explanation");
  const operands = roles.map(({ view, ...role }) => {
    if (view.role === "mask") return { ...role, view: positionsOf(view, args.kept), mask: view };
    const item = args.items?.find((/** @type {ReadItem} */ { indices }) => indices === view);
    return { ...role, view, mask: item?.mask ?? args.mask };
  });
  const rule = job.rule ?? readRule({}, IOTA);
  const plan = { x: job.views[0], rule, shape, walks, operands };
  return { plan, result: execute(operation, args) };
}

/** @type {(plans: Plan[]) => Hook} */
const recordingTo =
  (plans) =>
  (operation, args, { out, write }) => {
    if (operation.tensorsOf(args)[0]?.dtype !== STAND_IN) return;
    if (operation === ndgPool)
      throw fault(TypeError, "a bag has no one source to explain; explain its embedding");
    if (operation === ndgEmbed || operation === ndgDot)
      throw fault(TypeError, "a value that is worked out from a row has no one source to explain");
    if (!GATHERS.includes(operation)) throw needsValues();
    if (operation === ndgCopy && out) throw notOurs();
    if (out) throw fault(TypeError, "a call that is explained has no out");
    if (operation === ndgCopy || write) checkSize(sizeOf(args.x.shape), "the data");
    // A write that leaves its data alone copies it first.
    if (operation === ndgCopy) return execute(operation, args);
    const { plan, result } = planOf(operation, args);
    if (write) checkValues(operation, args, write);
    plans.push({ ...plan, positions: result.data, write });
    return result;
  };

const needsValues = () =>
  fault(TypeError, "its result depends on the data's values, so a shape alone cannot explain it");

const notOurs = () => fault(TypeError, "the operation must be one of ndgather's, or a dialect's");

/**
 * Tells which elements a call would read from, or write to, data of this shape, without needing the
 * data. `args` are the call's other arguments, in order. It throws what the call would throw.
 * @example
 * explain(take, [2, 3], [-1], { axis: 1 }).sources; // => [[0, 2], [1, 2]]
 * @param {(...args: any[]) => Tensor<any>} operation A function such as `take` or `torch.gather`.
 * @param {readonly number[]} shape
 * @param {unknown[]} args
 * @returns {Explanation}
 */
export function explain(operation, shape, ...args) {
  const x = reportingAs("explain", () => {
    const standIn = { dtype: STAND_IN, arrayType: arrayTypeFor(FLOAT32) };
    if (typeof operation === "function") return iota(readShape(shape, "the shape"), X).but(standIn);
    const wanted = "a function such as take";
    throw fault(TypeError, `the operation must be ${wanted}, not ${shown(operation)}`);
  });
  /** @type {Plan[]} */
  const plans = [];
  const call = dataFirstForms.get(operation) ?? operation;
  const result = withHook(recordingTo(plans), () => call(x, ...args));
  return reportingAs("explain", () => {
    const [plan] = plans;
    if (plans.length === 1 && plan.write) return explanationOf(plan, plan.shape, x.shape);
    if (plans.length !== 1 || !(result instanceof Tensor)) throw notOurs();
    const keepsPositions = result.dtype !== STAND_IN.name;
    if (result.data.length !== plan.positions.length) {
      const advice = 'a sum or a mean has no one source to explain; use reduction "none"';
      throw keepsPositions ? notOurs() : fault(TypeError, advice);
    }
    const positions = keepsPositions ? result.data : plan.positions;
    return explanationOf({ ...plan, positions }, result.shape, x.shape);
  });
}
