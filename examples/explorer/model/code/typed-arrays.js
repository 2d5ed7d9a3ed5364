// Typed arrays as a JavaScript program makes them.
import { arrayClassOf } from "../dtypes.js";
import { sizeOf } from "../shape.js";

/** @import { Contents } from "./data.js" */

/** @param {Contents} contents */
export function typedArrayOf({ shape, dtype, first, each, values }) {
  const [name, length] = [arrayClassOf(dtype), sizeOf(shape)];
  const isBig = name.startsWith("Big");
  const print = (/** @type {unknown} */ value) => `${Number(value)}${isBig ? "n" : ""}`;
  if (values) return `${name}.of(${values.map(print).join(", ")})`;
  if (first === undefined)
    return `new ${name}(${length})${each === 0 ? "" : `.fill(${print(each)})`}`;
  const value = first ? `${first} + i` : "i";
  return `${name}.from({ length: ${length} }, (_, i) => ${isBig ? `BigInt(${value})` : value})`;
}
