// Reads the arguments that only a write has: its target, its values and its reduction.
import { MODE_NAMES, NDG_REPLACE, REDUCTION_NAMES } from "../../generated/boundary.js";
import { fault, term } from "../errors/fault.js";
import { layoutOf, shown } from "../errors/phrases.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import {
  BOOL,
  FLOAT64,
  IOTA,
  STRING,
  UINT64,
  hasStorage,
  isFloat,
  isInteger,
  isReal,
  isShortFloat,
} from "../tensor/dtypes.js";
import { entriesFor } from "../tensor/scalars.js";
import { mayOverlapItself } from "../tensor/shapes.js";
import { View } from "../tensor/view.js";
import { realsOf, viewOf } from "./forms.js";
import { readBoolean, readChoice, readRule } from "./options.js";

/**
 * @import { WriteOptions } from "../types.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 */

export const VALUES = term("values");
export const WRITE_OPTIONS = ["reduce", "includeSelf", "mode", "fromEnd", "copy"];

// A complex dtype has only the first, and bool all but the last.
const REDUCTIONS = ["sum", "prod", "min", "max", "mean"];

/**
 * @param {WriteOptions} options
 * @param {ElementType} dtype
 */
export function readReduction({ reduce, includeSelf }, dtype) {
  const includesSelf = readBoolean(includeSelf ?? true, term("includeSelf"));
  if (reduce == null) {
    if (!includesSelf) throw fault(TypeError, `${term("includeSelf")} needs ${term("reduce")}`);
    return { reduction: NDG_REPLACE, includesSelf };
  }
  readChoice(reduce, REDUCTIONS, term("reduce"));
  const count = dtype === STRING ? 0 : dtype.parts === 2 ? 1 : dtype === BOOL ? 4 : 5;
  const allowed = REDUCTIONS.slice(0, count);
  if (!allowed.includes(reduce)) {
    const offer =
      allowed.length > 0 ? `use ${allowed.map(shown).join(", ")}` : "it can only be replaced";
    throw fault(TypeError, `${dtype.name} has no ${shown(reduce)}; ${offer}`);
  }
  return { reduction: REDUCTION_NAMES.indexOf(reduce), includesSelf };
}

/**
 * @param {WriteOptions} options
 * @param {boolean} [usualFromEnd]
 */
export function readWriteRule({ mode, fromEnd }, usualFromEnd) {
  if (mode != null) readChoice(mode, [...MODE_NAMES, "drop"], "mode");
  return readRule({ mode: mode === "drop" ? "fill" : mode, fromEnd }, IOTA, usualFromEnd);
}

/**
 * Refuses data that cannot be changed in place.
 * @param {View} x
 * @param {string} [advice]
 */
export function checkWritable(x, advice = term("copyHint")) {
  if (!x.isCopy && x.dtype !== STRING && !mayOverlapItself(x)) return;
  const problem =
    x.isCopy || x.dtype === STRING
      ? `${x.label} is held in JavaScript Arrays, which are not written in place`
      : `elements of ${x.label}, with ${layoutOf(x)}, may overlap`;
  throw fault(TypeError, `${problem}; ${advice}`);
}

/**
 * Whether a view was read from JavaScript values, which name no dtype.
 * @param {View} view
 */
export const isPlain = ({ isCopy, isBare }) => isCopy && !isBare;

/**
 * Real values as complex ones. A last axis of 2 holds `[re, im]`.
 * @type {(values: View, dtype: ElementType) => View}
 */
function asComplex({ data, shape, label }, dtype) {
  const [inPairs, arrayType] = [shape.at(-1) === 2, arrayTypeFor(dtype)];
  const entries = new arrayType.Class(inPairs ? data.length : 2 * data.length);
  for (let i = 0; i < data.length; i++) entries[inPairs ? i : 2 * i] = Number(data[i]);
  return new View(entries, arrayType, dtype, inPairs ? shape.slice(0, -1) : shape, label);
}

/**
 * Reads the values of a write. Real ones may have another dtype than x, which the module converts.
 * @type {(given: unknown, x: View, name?: string) => View}
 */
export function valuesFor(given, { dtype, label }, name = VALUES) {
  const isNumeric = dtype !== STRING && hasStorage(dtype);
  if (isNumeric && given != null && typeof given !== "object") {
    const [arrayType, entries] = [arrayTypeFor(dtype), entriesFor(given, dtype, "the value")];
    return new View(new arrayType.Class(entries), arrayType, dtype, [], name);
  }
  const values = viewOf(given, name, dtype === UINT64 ? UINT64 : FLOAT64);
  if (values.dtype === dtype || !hasStorage(dtype)) return values;
  if (dtype === STRING && values.isCopy && values.length === 0) return values.movedTo([], STRING);
  if (isNumeric && isReal(values.dtype)) {
    if (dtype.parts === 2 && Array.isArray(given) && !values.isBare)
      return asComplex(values, dtype);
    const converts =
      isPlain(values) || isFloat(dtype) || (isInteger(dtype) && !isFloat(values.dtype));
    if (dtype.parts === 1 && converts) return realsOf(values, name, isShortFloat(dtype));
  }
  const kind = isFloat(dtype) ? "a real" : isInteger(dtype) ? "an integer" : "that";
  const wanted = `${kind} dtype, or be plain ${isNumeric ? "numbers" : "strings"}`;
  const problem = `${values.label} must have ${wanted}, not ${values.dtype.name}`;
  throw fault(TypeError, `${label} has dtype ${dtype.name}, so ${problem}`);
}
