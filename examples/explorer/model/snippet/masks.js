// Functions that make a mask, or count along an axis for one.
import { isFloat } from "../dtypes.js";
import { range, sizeOf } from "../shape.js";
import { combine } from "./arithmetic.js";
import { defaultInteger } from "./promotion.js";
import { permute } from "./shaping.js";
import { NOT_ARITHMETIC, Tensor, demand } from "./tensor.js";
import { axisOf, flagOf, tensorOf } from "./values.js";

/**
 * @import { Element } from "../dtypes.js"
 * @import { Row, Run } from "./helpers.js"
 */

const isSet = (/** @type {Element} */ value) => Number(value) !== 0;

/** @param {Tensor} x @param {(value: Element) => boolean} holds */
function where({ shape, library, values }, holds) {
  return Tensor.of(shape, { dtype: "bool", library }, (i) => ({ value: holds(values[i]) }));
}

/** @type {(fold: (values: Element[]) => Element, dtypeFor: (x: Tensor) => string) => Run} */
const alongAxis =
  (fold, dtypeFor) =>
  ({ x, axis, keepdims }) => {
    const axes = range(x.shape.length);
    const folded = axis == null ? axes : [axisOf(axis, axes.length)];
    const kept = axes.filter((each) => !folded.includes(each));
    const { values } = permute(x, [...kept, ...folded]);
    const length = sizeOf(folded.map((each) => x.shape[each]));
    const shape = (flagOf(keepdims) ? axes : kept).map((each) =>
      kept.includes(each) ? x.shape[each] : 1,
    );
    return Tensor.of(shape, { dtype: dtypeFor(x), library: x.library }, (i) => ({
      value: fold(values.slice(i * length, (i + 1) * length)),
    }));
  };

/** A sum of fractions depends on its order, which differs between frameworks. @param {Element[]} values */
function total(values) {
  const numbers = values.map(Number);
  demand(numbers.every(Number.isInteger), `Only whole numbers are summed. ${NOT_ARITHMETIC}`);
  return numbers.reduce((sum, each) => sum + each, 0);
}

/** @param {Tensor} x */
function dtypeOfSum({ dtype, library }) {
  if (isFloat(dtype)) return dtype;
  return (dtype[0] === "u" && library !== "torch" ? "u" : "") + defaultInteger(library);
}

const COMPARISONS = {
  "eq|equal": "==",
  "ne|not_equal": "!=",
  "gt|greater": ">",
  "ge|greater_equal": ">=",
  "lt|less": "<",
  "le|less_equal": "<=",
};

/** In each of these, `x` is a tensor. @type {Row[]} */
// prettier-ignore
export const MASKS = [
  ["np jnp torch", "isnan x", ({ x }) => where(x, Number.isNaN)],
  ["np jnp torch tf", "logical_not x", ({ x }) => where(x, (value) => !isSet(value))],
  ...Object.entries({ and: "&", or: "|", xor: "^" }).map(([name, sign]) => /** @type {Row} */ (
    ["np jnp torch tf", `logical_${name} x other`, ({ x, other }) => combine(sign, x.as("bool"), tensorOf(other).as("bool"))]
  )),
  ...Object.entries(COMPARISONS).flatMap(([names, sign]) => names.split("|").map((name, i) => /** @type {Row} */ (
    [i ? "np jnp tf" : "torch", `${name} x other`, ({ x, other }) => combine(sign, x, other)]
  ))),
  ["np jnp torch", "any x axis? * keepdims?", alongAxis((values) => values.some(isSet), () => "bool")],
  ["np jnp torch", "all x axis? * keepdims?", alongAxis((values) => values.every(isSet), () => "bool")],
  ["np jnp torch", "sum x axis? * keepdims?", alongAxis(total, dtypeOfSum)],
];
