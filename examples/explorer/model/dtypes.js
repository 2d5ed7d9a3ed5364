// What a dtype does to a number. Dtypes have NumPy's names.

/** @typedef {number | boolean} Element */

export const DTYPES = /^(bool|u?int(8|16|32|64)|float(32|64))$/;

export const isFloat = (/** @type {string} */ dtype) => dtype.startsWith("float");

export const bitsOf = (/** @type {string} */ dtype) => Number(/\d+/.exec(dtype)?.[0] ?? 1);

/** The shortest decimal that is this float32, as frameworks print it. @param {number} value */
function asFloat32(value) {
  const exact = Math.fround(value);
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(exact.toPrecision(digits));
    if (Math.fround(short) === exact) return short;
  }
  return Number(exact.toPrecision(9));
}

/** Integers truncate and wrap. One that a number cannot hold exactly gives NaN. @param {Element} value @param {string} dtype */
export function cast(value, dtype) {
  const number = Number(value);
  if (dtype === "bool") return number !== 0;
  if (isFloat(dtype)) return dtype === "float32" ? asFloat32(number) : number;
  if (!Number.isSafeInteger(Math.trunc(number))) return NaN;
  const wrap = dtype.startsWith("u") ? BigInt.asUintN : BigInt.asIntN;
  const wrapped = Number(wrap(bitsOf(dtype), BigInt(Math.trunc(number))));
  return Number.isSafeInteger(wrapped) ? wrapped : NaN;
}

/** The number to calculate with. @param {Element} value @param {string} dtype */
export const exactly = (value, dtype) =>
  dtype === "float32" ? Math.fround(Number(value)) : Number(value);

/** As in Python. @type {Record<string, (a: number, b: number) => Element>} */
export const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "//": (a, b) => Math.floor(a / b),
  "%": (a, b) => (a % b && a < 0 !== b < 0 ? (a % b) + b : a % b),
  "**": (a, b) => a ** b,
  "&": (a, b) => Number(BigInt(a) & BigInt(b)),
  "|": (a, b) => Number(BigInt(a) | BigInt(b)),
  "^": (a, b) => Number(BigInt(a) ^ BigInt(b)),
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};
