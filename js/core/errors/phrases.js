// Phrases that many messages share.
import { NDG_MAX_RANK } from "../../generated/boundary.js";
import { fault, term } from "./fault.js";

/** @import { View } from "../tensor/view.js" */

/**
 * Names a value in a message, briefly.
 * @param {unknown} value
 */
export function shown(value) {
  if (typeof value === "string")
    return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const name = Object.prototype.toString.call(value).slice(8, -1);
  return article(name === "Object" || name === "Array" ? name.toLowerCase() : name);
}

/** @param {string} noun */
export const article = (noun) => `${/^[aeio]/i.test(noun) ? "an" : "a"} ${noun}`;

/** @param {readonly unknown[]} values */
export const list = (values) => `[${values.join(", ")}]`;

export const X = term("x");
export const INDICES = term("indices");
export const MASK = term("mask");
export const ITEMS = term("items");
export const AXIS = term("axis");
export const BATCH_DIMS = term("batchDims");

/**
 * The end of a ShapeError's message. Views that the library made up have no label, and are left out.
 * @param {View[]} views
 */
export const shapesOf = (views) =>
  views
    .flatMap(({ label, shape, givenShape }) =>
      label ? `${label} has shape ${list(givenShape ?? shape)}` : [],
    )
    .join(" and ");

/**
 * @param {number} rank
 * @param {string} label
 */
export const rankFault = (rank, label) =>
  fault(RangeError, `${label} has rank ${rank}, above the limit of ${NDG_MAX_RANK}`);

/** @param {number} length */
export const tooLongFault = (length) =>
  fault(RangeError, `indices are int32, so a length of ${length} is above the limit of 2^31 - 1`);

/** @type {(value: number, label: string, which: string) => Error} */
export function notIntegerFault(value, label, which) {
  const limit = Number.isInteger(value) ? " up to 2^53 - 1, or bigints" : "";
  return fault(TypeError, `${label} must be integers${limit}, but ${which} is ${value}`);
}

/** @param {View} view */
export const layoutOf = ({ shape, strides }) =>
  `shape ${list(shape)} and strides ${list(strides ?? [])}`;

/**
 * The least and the greatest value of an integer dtype, or of bool.
 * @param {string} dtype
 */
export function rangeOf(dtype) {
  const bits = BigInt(dtype === "bool" ? 1 : dtype.replace(/\D+/, ""));
  const lowest = dtype.startsWith("int") ? -(1n << (bits - 1n)) : 0n;
  return [lowest, lowest + (1n << bits) - 1n];
}

/**
 * For a value that such a dtype does not hold.
 * @type {(subject: string, dtype: string) => Error}
 */
export function misfitFault(subject, dtype) {
  const range = `whose values are the integers ${rangeOf(dtype).join(" to ")}`;
  return fault(RangeError, `${subject} does not fit ${dtype}, ${range}`);
}
