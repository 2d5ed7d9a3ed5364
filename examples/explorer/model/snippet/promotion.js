// The dtype in which each framework calculates with tensors of several dtypes.
import { bitsOf, isFloat, narrowed } from "../dtypes.js";
import { demand } from "./tensor.js";

/** @import { Library, Tensor } from "./tensor.js" */

export const defaultInteger = (/** @type {Library | undefined} */ library) =>
  library === "jnp" || library === "tf" ? "int32" : "int64";

export const defaultFloat = (/** @type {Library | undefined} */ library) =>
  library && library !== "np" ? "float32" : "float64";

const kindOf = (/** @type {string} */ dtype) => (dtype === "bool" ? 0 : isFloat(dtype) ? 2 : 1);

/** @param {string} a @param {string} b @param {Library} [library] */
function promoted(a, b, library = "np") {
  if (a === b) return a;
  const [low, high] = [a, b].sort((p, q) => kindOf(p) - kindOf(q) || bitsOf(p) - bitsOf(q));
  const areIntegers = kindOf(low) === 1 && kindOf(high) === 1;
  // In JAX the answer depends on how each was made.
  const isRefused = {
    np: false,
    tf: true,
    jnp: areIntegers,
    torch: !isFloat(high) && /uint(16|32|64)/.test(a + b),
  };
  demand(!isRefused[library], `This mixes ${a} with ${b}. Give both one dtype.`);
  // Only NumPy widens a float to hold an integer.
  if (!areIntegers)
    return library === "np" && isFloat(high) && kindOf(low) === 1 && bitsOf(low) > 16
      ? "float64"
      : high;
  if (low[0] === high[0]) return high;
  const bits = Math.max(...[a, b].map((dtype) => bitsOf(dtype) * (dtype[0] === "u" ? 2 : 1)));
  return bits > 64 ? "float64" : `int${bits}`;
}

/**
 * A Python number takes on the dtype of a tensor of its kind. In PyTorch, so does a tensor with no axes.
 * @param {Tensor[]} tensors @param {Library} [library]
 */
export function commonDtype(tensors, library) {
  const rankOf = (/** @type {Tensor} */ { isNumber, shape }) =>
    isNumber ? 2 : Number(library === "torch" && !shape.length);
  const ofNumber = (/** @type {string} */ dtype) =>
    ["bool", defaultInteger(library)][kindOf(dtype)] ?? defaultFloat(library);
  const dtypeOf = (/** @type {Tensor} */ { isNumber, dtype }) =>
    isNumber ? ofNumber(dtype) : library === "jnp" ? narrowed(dtype) : dtype;
  const sorted = tensors.toSorted((a, b) => rankOf(a) - rankOf(b));
  return sorted.map(dtypeOf).reduce((common, dtype, i) => {
    if (!sorted[i].isNumber && rankOf(sorted[i]) === rankOf(sorted[0]))
      return promoted(common, dtype, library);
    if (kindOf(dtype) <= kindOf(common)) return common;
    demand(
      library !== "tf" || sorted[0].isNumber,
      `This mixes ${common} with ${dtype}. Write tf.cast.`,
    );
    return dtype;
  });
}

/** What true division calculates in. @param {string} dtype @param {Library} [library] */
export function quotientDtype(dtype, library) {
  if (isFloat(dtype)) return dtype;
  return library === "tf" && bitsOf(dtype) > 16 ? "float64" : defaultFloat(library);
}

/** Refuses a sign that a framework lacks for a dtype. @param {string} sign @param {Tensor[]} operands @param {Library} [library] */
export function demandSupported(sign, operands, library) {
  for (const { dtype } of operands) {
    const isLacking =
      (library === "torch" &&
        (/^uint(16|32|64)/.test(dtype) || (dtype === "bool" && sign === "-"))) ||
      (library === "tf" && dtype.startsWith("u") && (sign === "**" || operands.length === 1)) ||
      (library === "tf" && dtype === "bool" && operands.some((other) => other.dtype !== dtype));
    demand(
      !isLacking,
      `This framework has no ${sign} for ${dtype} here. Cast it to a signed integer first.`,
    );
  }
}
