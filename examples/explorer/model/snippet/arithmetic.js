// Element-wise signs, which snippets use to make masks and to shift indices.
import { OPERATORS, cast, exactly, isFloat } from "../dtypes.js";
import { MOST_ELEMENTS } from "../limits.js";
import { broadcastShape, range } from "../shape.js";
import { commonDtype, demandSupported, quotientDtype } from "./promotion.js";
import { Tensor, demand } from "./tensor.js";
import { demandFit, integerOf, tensorOf } from "./values.js";

/**
 * @import { Element } from "../dtypes.js"
 * @import { Library } from "./tensor.js"
 * @import { Value } from "./values.js"
 */

/** Python joins and repeats its lists. @param {string} sign @param {unknown[]} list @param {Value} other */
function combineLists(sign, list, other) {
  if (sign === "+" && Array.isArray(other)) return [...list, ...other];
  demand(
    sign === "*",
    `A list has no ${sign} for its items. Make it a tensor, as in np.array([…]).`,
  );
  const times = Math.max(0, integerOf(other));
  demand(
    times * (list.flat(Infinity).length + 1) <= MOST_ELEMENTS,
    "This list is too long. Repeat it fewer times.",
  );
  return range(times).flatMap(() => list);
}

/** TensorFlow reads a list as it does a number: in the dtype of the tensor beside it. @param {Value} value @param {Library} [library] */
function operandOf(value, library) {
  if (library !== "tf" || (value instanceof Tensor && (value.isNumber || value.library === "tf")))
    return tensorOf(value, library);
  return Object.assign(tensorOf(value, "np").copy(), { isNumber: true });
}

/**
 * A sign, where a framework rounds it otherwise than Python does.
 * @param {string} sign @param {Tensor[]} operands @param {string} dtype @param {Library} [library]
 * @returns {(a: number, b: number) => Element}
 */
function operatorOf(sign, [left, right], dtype, library) {
  if (sign === "/" && library === "torch" && left.isNumber)
    return (a, b) => exactly(1 / b, dtype) * a;
  if (sign === "/" && library === "jnp" && left.shape.length && !right.shape.length)
    return (a, b) => a * exactly(1 / b, dtype);
  if (sign === "//" && library === "tf") return (a, b) => Math.floor(exactly(a / b, dtype));
  return OPERATORS[sign];
}

/** @param {string} typed The sign. @param {Value} left @param {Value} right @returns {Value} */
export function combine(typed, left, right) {
  const sign = typed.replace(/^([=!])==$/, "$1=");
  demand(sign !== "@", "Matrix products are not run here. Write the values out.");
  const given = [left, right]
    .filter((each) => each instanceof Tensor)
    .filter((each) => !each.isNumber);
  if (!given.length && Array.isArray(left)) return combineLists(sign, left, right);
  if (!given.length && Array.isArray(right)) return combineLists(sign, right, left);
  const libraries = given.map((each) => each.library);
  const library = libraries.find((each) => each && each !== "np") ?? libraries.find(Boolean);
  const operands = [left, right].map((each) => operandOf(each, library));
  demandSupported(sign, operands, library);
  const compares = /[<>=]/.test(sign);
  const promoted = commonDtype(operands, library);
  const common = sign === "/" ? quotientDtype(promoted, library) : promoted;
  if ("&|^".includes(sign)) {
    demand(!isFloat(common), `${sign} needs masks or integers. Put each comparison in brackets.`);
  } else if (promoted === "bool" && !/^[=!]=$/.test(sign)) {
    const isLogical = compares || (given.length && "+*".includes(sign));
    demand(isLogical && library !== "tf", `Write &, | or ~ for booleans, not ${sign}.`);
  }
  // Only NumPy compares integers by their values, whatever their dtypes.
  const isExact =
    compares && (library ?? "np") === "np" && !operands.some(({ dtype }) => isFloat(dtype));
  if (!isExact) demandFit(operands, promoted);
  const shape = broadcastShape(operands.map((each) => each.shape));
  const [a, b] = operands.map((each) =>
    (isExact ? each : each.as(common))
      .broadcastTo(shape)
      .values.map((value) => (isExact ? Number(value) : exactly(value, common))),
  );
  demand(
    sign !== "**" || isFloat(common) || b.every((power) => power >= 0),
    "Write a negative power as a division.",
  );
  const operate = operatorOf(sign, operands, common, library);
  const result = Tensor.of(shape, { dtype: compares ? "bool" : common, library }, (i) => ({
    value: operate(a[i], b[i]),
  }));
  return Object.assign(result, { isNumber: !given.length });
}

/** @param {string} sign One of -, + and ~. @param {Value} value */
export function applySign(sign, value) {
  demand(
    value instanceof Tensor,
    `${sign} needs a number or a tensor, as in ${sign}np.array([…]).`,
  );
  const { shape, dtype, values, isNumber } = value;
  if (sign === "+") return value;
  demandSupported(sign, [value], value.library);
  demand(
    sign === "~" ? !isFloat(dtype) : dtype !== "bool",
    "Write ~ for a mask, and - for numbers.",
  );
  demand(!isNumber || dtype !== "bool", "Write True or False.");
  const negated = values.map((each) => (dtype === "bool" ? !each : -each - Number(sign === "~")));
  // A literal keeps its digits, however many they are.
  if (isNumber) return Tensor.number(negated[0] || cast(negated[0], dtype), dtype);
  return Tensor.of(shape, value, (i) => ({ value: negated[i] }));
}
