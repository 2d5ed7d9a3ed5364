// Element-wise signs, which snippets use to make masks and to shift indices.
import { OPERATORS, cast, exactly, isFloat } from "../dtypes.js";
import { range } from "../shape.js";
import { Tensor, demand } from "./tensor.js";
import { commonDtype, defaultFloat, demandFit, integerOf, tensorOf } from "./values.js";

/** @import { Value } from "./values.js" */

/** @param {Tensor[]} tensors */
function broadcastShape(tensors) {
  const rank = Math.max(...tensors.map(({ shape }) => shape.length));
  return range(rank).map(
    (axis) =>
      tensors.map(({ shape }) => shape.at(axis - rank) ?? 1).find((size) => size !== 1) ?? 1,
  );
}

/** Python joins and repeats its lists. @param {string} sign @param {unknown[]} list @param {Value} other */
function combineLists(sign, list, other) {
  if (sign === "+" && Array.isArray(other)) return [...list, ...other];
  demand(
    sign === "*",
    `A list has no ${sign} for its items. Make it a tensor, as in np.array([…]).`,
  );
  const times = Math.max(0, integerOf(other));
  demand(
    times * (list.flat(Infinity).length + 1) <= 4096,
    "This list is too long. Repeat it fewer times.",
  );
  return range(times).flatMap(() => list);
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
  const operands = [left, right].map((each) => tensorOf(each, library));
  const compares = /[<>=]/.test(sign);
  let common = commonDtype(operands, library);
  if (sign === "/" && !isFloat(common)) common = defaultFloat(library);
  if ("&|^".includes(sign)) {
    demand(!isFloat(common), `${sign} needs masks or integers. Put each comparison in brackets.`);
  } else if (common === "bool" && !compares) {
    demand(given.length && "+*".includes(sign), `Write &, | or ~ for booleans, not ${sign}.`);
  }
  if (!compares) demandFit(operands, common);
  const shape = broadcastShape(operands);
  const [a, b] = operands.map((each) =>
    each.broadcastTo(shape).values.map((value) => exactly(value, common)),
  );
  demand(
    sign !== "**" || isFloat(common) || b.every((power) => power >= 0),
    "Write a negative power as a division.",
  );
  const dtype = compares ? "bool" : common;
  const result = Tensor.of(shape, { dtype, library }, (i) => ({
    value: OPERATORS[sign](a[i], b[i]),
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
