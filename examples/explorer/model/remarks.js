// What the page says beside a picture that could mislead.
import { attempt } from "./attempt.js";
import { optionsOf, reductionOf, writtenBy } from "./call.js";
import { cast, isFloat } from "./dtypes.js";
import { functionNamed } from "./functions.js";
import { resultOf } from "./outcome.js";
import { cellAt } from "./shape.js";

/**
 * @import { IndexError } from "ndgather"
 * @import { Call } from "./call.js"
 * @import { Result } from "./outcome.js"
 */

/** A subscript that names no framework is NumPy's, unless it has ndgather's options. @param {Call} call */
export const frameworkOf = (call) =>
  call.fn.name === "index" && !optionsOf(call).length ? "NumPy" : call.fn.framework;

export const rulesOf = (/** @type {Call} */ call) => `${frameworkOf(call)}'s rules`;

/** Set where different values meet in one element, and the framework lets any stay. @param {Result} result */
export function orderCaveat({ call, explanation: { write } }) {
  const written = writtenBy(call);
  if (!write || !written || write.reduce || !call.fn.leavesOrderOpen) return undefined;
  const clashes = write.landings.some(
    (arrivals) =>
      new Set(arrivals.map(({ value }) => written.values[cellAt(value, written.shape)])).size > 1,
  );
  if (!clashes) return undefined;
  return `${call.fn.framework} does not promise which of several values for one element stays. Here the last does.`;
}

/** @param {Result} result */
function castRemark({ call }) {
  const { dtype = "float32" } = call.data;
  const changed = writtenBy(call)?.values.find(
    (value) => Number(cast(value, dtype)) !== Number(value),
  );
  if (isFloat(dtype) || changed === undefined) return undefined;
  return `${call.data.name} holds ${dtype}, so ${changed} is written as ${cast(changed, dtype)}.`;
}

/** @param {Result} result */
function operatorRemark({ call, explanation }) {
  const { operator } = call.args;
  if (!operator || !explanation.write?.landings.some(({ length }) => length > 1)) return undefined;
  return `${operator} reads every old value before it writes, so a repeated index counts once. np.add.at, index_add and .at[].add count each.`;
}

/** NumPy and PyTorch order the axes of a few subscripts differently. @param {Result} result */
function axisOrderRemark({ call, shape, values }) {
  if (!/^(np\.|torch\.)?index$/.test(call.fn.name)) return undefined;
  const fn = functionNamed(call.fn.framework === "PyTorch" ? "np.index" : "torch.index");
  const other = attempt(() => resultOf({ ...call, fn }));
  if (other instanceof Error || String([other.shape, other.values]) === String([shape, values]))
    return undefined;
  return `${fn.framework} orders the axes of this subscript differently, and gives the shape ${other.shape.join(" × ")}.`;
}

/** @param {Result} result */
function wrapRemark({ call, explanation }) {
  const isOutside = explanation.lookups
    .flat()
    .some(({ index, size }) => index < -size || index >= size);
  if (call.fn.name !== "torch.take_along_dim" || !isOutside) return undefined;
  return "Given a dim, PyTorch 2.10 wraps an index that is outside the axis, with no error.";
}

/** @param {Result} result */
function lossRemark({ call }) {
  const reduction = reductionOf(call);
  return (
    reduction &&
    `The picture shows the terms, as with reduction="none". The call itself returns their ${reduction}, leaving out ignored targets.`
  );
}

const REMARKS = [lossRemark, axisOrderRemark, wrapRemark, operatorRemark, orderCaveat, castRemark];

/** @param {Call} call @param {Result | IndexError} outcome @returns {string[]} */
export function remarksOn(call, outcome) {
  const own =
    outcome instanceof Error ? [call.fn.caveat] : REMARKS.map((remark) => remark(outcome));
  return [...call.source.remarks, ...own].filter((remark) => typeof remark === "string");
}
