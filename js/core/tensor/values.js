// A tensor's values, nested: as Arrays, or as abridged text.
import { shown } from "../errors/phrases.js";
import { checkArraySize } from "./heap.js";
import { sizeOf, stridesOf } from "./shapes.js";

// A larger tensor shows only the ends of its long axes.
const MOST_SHOWN = 200;
const END_LENGTH = 3;

/** @type {(value: any, dtype: string) => string} */
function valueText(value, dtype) {
  if (Array.isArray(value)) return `[${value.map((part) => valueText(part, dtype)).join(", ")}]`;
  if (typeof value !== "number") return shown(value);
  if (Object.is(value, -0)) return "-0";
  // A short float is not shown with the digits of the double that it became.
  if (Number.isSafeInteger(value)) return String(value);
  if (dtype.endsWith("16")) return String(Number(value.toPrecision(4)));
  const roundings = /float32|complex64/.test(dtype) ? [6, 7, 8, 9] : [];
  const shorter = roundings.map((digits) => Number(value.toPrecision(digits)));
  return String(shorter.find((each) => Math.fround(each) === value) ?? value);
}

/**
 * @param {readonly number[]} shape
 * @param {(i: number) => unknown} read
 * @param {string} dtype
 */
export function valuesText(shape, read, dtype) {
  const [strides, size] = [stridesOf({ shape }), sizeOf(shape)];
  if (size === 0) return "[]";
  let left = 3 * MOST_SHOWN;
  /** @type {(axis: number, at: number) => string} */
  const textAt = (axis, at) => {
    if (axis === shape.length) return (left--, valueText(read(at), dtype));
    const length = shape[axis];
    const parts = [];
    for (let i = 0; i < length; i++) {
      const skips = size > MOST_SHOWN && length > 2 * END_LENGTH && i === END_LENGTH;
      parts.push(skips || left <= 0 ? "…" : textAt(axis + 1, at + i * strides[axis]));
      if (parts.at(-1) === "…") i = left <= 0 ? length : length - END_LENGTH - 1;
    }
    return `[${parts.join(axis < shape.length - 1 ? `,\n${" ".repeat(axis + 1)}` : ", ")}]`;
  };
  return textAt(0, 0);
}

/**
 * Nests the values `read(0)`, `read(1)` and so on in row-major order.
 * @param {readonly number[]} shape
 * @param {(i: number) => unknown} read
 * @param {number} valueBytes What each value takes besides its entry.
 * @returns {any}
 */
export function nest(shape, read, valueBytes) {
  checkArraySize(shape, "the tensor", valueBytes);
  const isNumbers = !shape.includes(0) && typeof read(0) === "number";
  let next = 0;
  /** @type {(depth: number) => unknown} */
  const build = (depth) => {
    if (depth === shape.length) return read(next++);
    if (isNumbers && depth + 1 === shape.length) {
      // V8 boxes each number in Arrays from a line that has made Arrays of objects too.
      const numbers = new Array(shape[depth]);
      for (let i = 0; i < numbers.length; i++) numbers[i] = read(next++);
      return numbers;
    }
    const entries = new Array(shape[depth]);
    for (let i = 0; i < entries.length; i++) entries[i] = build(depth + 1);
    return entries;
  };
  return build(0);
}
