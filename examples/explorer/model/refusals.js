// What a framework refuses, though `explain`, which knows only the data's shape, accepts it.
import { cast, isFloat } from "./dtypes.js";
import { indexParameter, isNumeric } from "./functions.js";

/**
 * @import { Explanation } from "ndgather"
 * @import { Call } from "./call.js"
 * @typedef {Call & Explanation & { dtype: string }} Facts
 */

/** Whether it refuses spare leading axes of length 1, which `assign` drops. @param {Facts} facts */
function keepsAxesOfValues({ fn, args: { items, operator }, shape }) {
  if (operator) return true;
  const isWholeMask = fn.name === "np.assign" && items.length === 1 && shape.length === 1;
  return isWholeMask && Array.isArray(items[0]) && !isNumeric(items);
}

/** @type {[isRefused: (facts: Facts) => unknown, reason: string][]} */
const REFUSALS = [
  [({ fn, dtype }) => fn.operation === "loss" && !isFloat(dtype), "the scores must be floats"],
  [
    ({ fn, dtype, write }) =>
      dtype === "bool" &&
      ["JAX", "TensorFlow"].includes(fn.framework) &&
      /sum|prod/.test(String(write?.reduce)),
    "booleans cannot be added or multiplied",
  ],
  [
    ({ fn, dtype }) => fn.framework === "PyTorch" && fn.writes && /^uint(16|32|64)$/.test(dtype),
    "of the unsigned types, only uint8 can be written",
  ],
  [
    (facts) =>
      keepsAxesOfValues(facts) && Number(facts.write?.valuesShape.length) > facts.shape.length,
    "the values have more axes than the elements that they go to",
  ],
  [
    ({ fn, args }) =>
      fn.framework === "JAX" &&
      [args[indexParameter(fn) ?? ""]]
        .flat(Infinity)
        .some((index) => typeof index === "number" && index !== (index | 0)),
    "an index must fit in an int32",
  ],
  [
    ({ fn, inputs }) => fn.name === "torch.index_fill" && inputs[0].shape.length > 1,
    "index must have at most one axis",
  ],
  [
    ({ args: { fillValue }, dtype }) =>
      fillValue != null && !isFloat(dtype) && Number(cast(fillValue, dtype)) !== Number(fillValue),
    "fillValue must fit in the data's dtype",
  ],
];

/** @param {Call} call @param {Explanation} explanation */
export function checkAccepted(call, explanation) {
  const facts = { ...call, ...explanation, dtype: call.data.dtype ?? "float32" };
  const refusal = REFUSALS.find(([isRefused]) => isRefused(facts));
  if (refusal) throw new TypeError(`${call.fn.name}: ${refusal[1]}`);
}
