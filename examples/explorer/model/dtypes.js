// What a dtype does to a number. Dtypes have NumPy's names.

/** @typedef {number | boolean} Element */

export const DTYPES = /^(bool|u?int(8|16|32|64)|float(32|64))$/;

export const isFloat = (/** @type {string} */ dtype) => dtype.startsWith("float");

export const bitsOf = (/** @type {string} */ dtype) => Number(/\d+/.exec(dtype)?.[0] ?? 1);

/** @param {string} dtype */
export function arrayClassOf(dtype) {
  if (dtype === "bool") return "Uint8Array";
  return `${/int64/.test(dtype) ? "Big" : ""}${dtype[0].toUpperCase()}${dtype.slice(1)}Array`;
}

/** The dtype that JAX uses in its place, since by default it has none of 64 bits. */
export const narrowed = (/** @type {string} */ dtype) => dtype.replace("64", "32");

/** The shortest decimal that is this float32, as frameworks print it, and as the page holds it. @param {number} value */
function asFloat32(value) {
  const exact = Math.fround(value);
  if (Number.isInteger(exact) && Math.abs(exact) <= 2 ** 24) return exact;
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

/** Whether an integer dtype holds a value, but for its fraction. @param {string} dtype @param {Element} value */
export const holds = (dtype, value) =>
  !dtype.includes("int") || cast(value, dtype) === Math.trunc(Number(value));

/** The number to calculate with, for an element of this dtype. @param {Element} value @param {string} dtype */
export const exactly = (value, dtype) =>
  dtype === "float32" ? Math.fround(Number(value)) : Number(value);

/** @type {(a: number, b: number) => number} */
const remainder = (a, b) => (a % b && a < 0 !== b < 0 ? (a % b) + b : a % b);

/** As in Python. @type {Record<string, (a: number, b: number) => Element>} */
export const OPERATORS = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "//": (a, b) => (b && Number.isFinite(b) ? Math.round((a - remainder(a, b)) / b) : a / b),
  "%": remainder,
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

/** Why `holds` is false. @param {unknown} value @param {string} dtype */
export const misfitText = (value, dtype) =>
  dtype.endsWith("int64") && Math.abs(Number(value)) >= 2 ** 53 && Number.isFinite(value)
    ? "The page follows integers only below 2^53. Use a smaller one."
    : `${value} does not fit in ${dtype}. Use a wider dtype.`;
