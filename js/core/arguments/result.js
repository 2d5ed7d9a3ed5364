// Reads the options that shape a read's result: its dtype, its fill and where it goes.
import { DTYPE_NAMES, NDG_FLOAT64 } from "../../generated/boundary.js";
import { arrayTypeFor, arrayTypeNamed } from "../tensor/arrays.js";
import { ELEMENT_TYPES, hasStorage } from "../tensor/dtypes.js";
import { realsOf } from "./forms.js";
import { readChoice, readOptions, readRule } from "./options.js";
import { checkFits, readOut } from "./out.js";
import { sizeOf } from "../tensor/shapes.js";

/**
 * @import { GatherOptions } from "../types.js"
 * @import { ArrayType } from "../tensor/arrays.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 * @import { Rule } from "./options.js"
 * @import { Out } from "./out.js"
 * @import { View } from "../tensor/view.js"
 */

/**
 * @typedef {object} Wanted
 * @property {Rule} rule
 * @property {Out | null} out
 * @property {ElementType} dtype
 * @property {ArrayType} arrayType
 */

const REAL_DTYPES = DTYPE_NAMES.slice(0, NDG_FLOAT64 + 1);

/**
 * The class that holds a result of another dtype than its input's.
 * @type {(dtype: ElementType, x: View) => ArrayType}
 */
function holderOf(dtype, x) {
  if (dtype === x.dtype) return x.arrayType;
  const halves = arrayTypeNamed("Float16Array");
  const isNative = dtype.name === "float16" && halves.Class && x.arrayType.name !== "Uint16Array";
  return isNative ? halves : arrayTypeFor(dtype);
}

/**
 * @param {View} x The data.
 * @param {GatherOptions & { dtype?: unknown }} options
 * @param {boolean} [fromEnd] The operation's own default.
 * @param {boolean} [decodes] Whether it decodes its data, and so gives float32 by default.
 * @param {string} [outLabel]
 * @returns {Wanted}
 */
export function readWanted(x, options, fromEnd, decodes, outLabel) {
  const name = options.dtype ?? (decodes ? "float32" : null);
  const asked = name === null ? x.dtype : ELEMENT_TYPES[readChoice(name, REAL_DTYPES, "dtype")];
  // Positions stand for data of any dtype.
  const dtype = hasStorage(x.dtype) ? asked : x.dtype;
  if (dtype !== x.dtype) realsOf(x);
  const rule = readRule(options, dtype, fromEnd);
  return { rule, out: readOut(options.out, dtype, outLabel), dtype, arrayType: holderOf(dtype, x) };
}

/**
 * Refuses an `out` that does not fit a result of this shape.
 * @type {(shape: number[], wanted: Pick<Wanted, "out" | "dtype" | "arrayType">) => void}
 */
export function checkResult(shape, { out, dtype, arrayType }) {
  if (out) checkFits(out, { dtype, arrayType, shape, length: sizeOf(shape) * dtype.parts });
}

/**
 * The form of a result whose dtype is settled, for a function with the option `out` and these others.
 * @type {(options: any, dtype: ElementType, others?: string[]) => Pick<Wanted, "out" | "dtype" | "arrayType">}
 */
export function formOf(options, dtype, others = []) {
  const { out } = readOptions(options, [...others, "out"]);
  return { out: readOut(out, dtype), dtype, arrayType: arrayTypeFor(dtype) };
}
