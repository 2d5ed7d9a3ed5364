// Single elements, to and from JavaScript values.
import { fault } from "../errors/fault.js";
import { misfitFault, rangeOf, shown } from "../errors/phrases.js";
import { BOOL, STRING, isInteger } from "./dtypes.js";

/** @import { ElementType } from "./dtypes.js" */

/** @type {Record<string, number>} */
const FRACTION_BITS = { float16: 10, bfloat16: 7 };

/**
 * @param {number} bits
 * @param {number} fractionBits
 */
function decodeShortFloat(bits, fractionBits) {
  const one = 1 << fractionBits;
  const top = 0x7fff >> fractionBits;
  const exponent = (bits >> fractionBits) & top;
  const fraction = bits & (one - 1);
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === top) return fraction ? NaN : sign * Infinity;
  const scale = 2 ** (Math.max(exponent, 1) - (top >> 1) - fractionBits);
  return sign * (exponent ? one + fraction : fraction) * scale;
}

/**
 * Rounds to nearest, ties to even, in one step: going through float32 would round twice.
 * @param {number} value
 * @param {number} fractionBits
 */
function encodeShortFloat(value, fractionBits) {
  const infinity = 0x8000 - (1 << fractionBits);
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  const bias = 0x3fff >> fractionBits;
  const magnitude = Math.min(Math.abs(value), 2 ** (bias + 1));
  const exponent = Math.max(Math.floor(Math.log2(magnitude)), 1 - bias);
  const steps = magnitude / 2 ** (exponent - fractionBits) + 2 ** 52 - 2 ** 52;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  return sign | (((exponent + bias - 1) << fractionBits) + steps);
}

/**
 * A function that gives element `i` of flat storage as a JavaScript value.
 * @param {ArrayLike<any>} data
 * @param {string} dtype
 * @returns {(i: number) => any}
 */
export function elementReader(data, dtype) {
  if (dtype === "bool") return (i) => data[i] !== 0;
  if (dtype.startsWith("complex")) return (i) => [data[2 * i], data[2 * i + 1]];
  if (dtype in FRACTION_BITS && Reflect.get(data, Symbol.toStringTag) === "Uint16Array") {
    return (i) => decodeShortFloat(data[i], FRACTION_BITS[dtype]);
  }
  return (i) => data[i];
}

/**
 * A number that rounds to a narrower float as the value itself would. Any bits of a bigint that it
 * drops leave a trace in its last one.
 * @param {number | bigint | boolean} value
 */
function nearDouble(value) {
  if (typeof value !== "bigint") return Number(value);
  const dropped = BigInt(Math.max(value.toString(2).length - 52, 0));
  const kept = value >> dropped;
  return Number((kept << dropped === value ? kept : kept | 1n) << dropped);
}

/**
 * The array entry that holds a JavaScript value, for the class that allocates `dtype`. A float
 * rounds; an integer that does not fit is refused.
 * @param {any} value For a complex dtype, one of its two parts.
 * @param {ElementType} dtype
 * @param {string} label
 */
function entryFor(value, dtype, label) {
  const isNumeric = ["number", "bigint", "boolean"].includes(typeof value);
  if (dtype === STRING ? typeof value !== "string" : !isNumeric) {
    const wanted =
      dtype === STRING ? "a string" : dtype.parts === 2 ? "a number or [re, im]" : "a number";
    throw fault(TypeError, `${label} must be ${wanted} for ${dtype.name}, not ${shown(value)}`);
  }
  if (dtype === STRING) return value;
  if (dtype.name in FRACTION_BITS)
    return encodeShortFloat(nearDouble(value), FRACTION_BITS[dtype.name]);
  if (dtype !== BOOL && !isInteger(dtype))
    return dtype.shift < 3 ? nearDouble(value) : Number(value);
  const [lowest, highest] = rangeOf(dtype.name);
  if (!Number.isInteger(Number(value)) || value < lowest || value > highest)
    throw misfitFault(`${label} ${shown(value)}`, dtype.name);
  return dtype.bytes === 8 ? BigInt(value) : Number(value);
}

/**
 * The entries of one element that holds a JavaScript value.
 * @param {unknown} value Absent for the default.
 * @param {ElementType} dtype
 * @param {string} label
 * @returns {any[]}
 */
export function entriesFor(value, dtype, label) {
  const given = value ?? (dtype === STRING ? "" : dtype === BOOL || isInteger(dtype) ? 0 : NaN);
  const isPair = dtype.parts === 2 && Array.isArray(given) && given.length === 2;
  const parts = isPair ? [given[0], given[1]] : [given, 0].slice(0, dtype.parts);
  return parts.map((part) => entryFor(part, dtype, label));
}
