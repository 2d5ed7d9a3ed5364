// Tensors as a Python program makes them.
import { printPython } from "../print.js";
import { nest, sizeOf } from "../shape.js";
import { contentsOf } from "./data.js";

/**
 * @import { Call } from "../call.js"
 * @import { Style } from "./frameworks.js"
 */

/** @param {unknown[]} parts */
export const tupleOf = (parts) => `(${parts.join(", ")}${parts.length === 1 ? "," : ""})`;

/** @param {Style} style @param {string} dtype */
const dtypeIn = ({ module, narrow }, dtype) => `dtype=${module}.${narrow?.(dtype) ?? dtype}`;

/** @param {Style} style @param {unknown} value @param {string} [dtype] */
export function tensorIn(style, value, dtype) {
  const parts = [printPython(value), ...(dtype ? [dtypeIn(style, dtype)] : [])];
  return `${style.maker}(${parts.join(", ")})`;
}

/** @param {Style} style @param {Call["data"]} data */
export function dataIn(style, data) {
  const { module, converter } = style;
  const { shape, dtype, first, each, values } = contentsOf(data);
  if (values) return tensorIn(style, nest(values, shape), dtype);
  const typed = dtypeIn(style, dtype);
  const reshaped = shape.length === 1 ? "" : `.reshape(${shape.join(", ") || "()"})`;
  const array =
    first === undefined
      ? `${module}.full(${tupleOf(shape)}, ${printPython(each)}, ${typed})`
      : `${module}.arange(${first}, ${first + sizeOf(shape)}, ${typed})${reshaped}`;
  return converter ? `${converter}(${array})` : array;
}
