// What a program needs to know to make a call's data again.
import { cast } from "../dtypes.js";
import { FIRST_VALUE } from "../outcome.js";
import { printValue } from "../print.js";

/**
 * @import { Call } from "../call.js"
 * @typedef {object} Contents Has one of `first`, `each` and `values`.
 * @property {number[]} shape
 * @property {string} dtype
 * @property {number} [first] The values count up from this.
 * @property {number | boolean} [each] The values are all this.
 * @property {(number | boolean)[]} [values]
 */

/** Names that Python or JavaScript keeps, or that a program uses for something else. */
const TAKEN = new Set(
  `and arguments as assert async await break case catch class const continue debugger def default del
  delete do elif else enum eval except export extends false False finally for from function global if
  implements import in Infinity instanceof interface is lambda let NaN new None nonlocal not null or
  package pass private protected public raise return static super switch this throw true True try
  typeof undefined var void while with yield
  assign bb builder console context F float graph index jax jnp lax navigator np numpy onnx op output
  print relax result tcp tf topi torch tvm vm webnn`.split(/\s+/),
);

/** The user's name for the data, where a program can have it too. @param {Call} call */
export function nameOf({ fn, data: { name } }) {
  return /^[a-z_]\w*$/i.test(name) && !TAKEN.has(name) && name !== fn.name ? name : "x";
}

/** @param {Call["data"]} data @returns {Contents} */
export function contentsOf({ shape, values, dtype = "float32" }) {
  if (!values) return { shape, dtype, first: FIRST_VALUE };
  const [first = 0] = values;
  if (values.every((value) => Object.is(value, first))) return { shape, dtype, each: first };
  // PyTorch has no arange for most unsigned types.
  const counts =
    /^(int|float)/.test(dtype) &&
    Number.isInteger(first) &&
    values.every((value, i) => value === +first + i);
  return counts ? { shape, dtype, first: +first } : { shape, dtype, values };
}

/** What a write writes, as the data's dtype holds it. @param {any} value @param {Call["data"]} data @returns {any} */
export const castFor = (value, data) =>
  Array.isArray(value)
    ? value.map((each) => castFor(each, data))
    : cast(value, data.dtype ?? "float32");

export const printJavaScript = (/** @type {unknown} */ value) => printValue(value, false);
