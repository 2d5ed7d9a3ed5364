// Reads the options that operations share.
import {
  MODE_NAMES,
  NDG_CLIP,
  NDG_FILL,
  NDG_RAISE,
  NDG_REFLECT,
} from "../../generated/boundary.js";
import { fault, term } from "../errors/fault.js";
import { AXIS, BATCH_DIMS, shown } from "../errors/phrases.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { STRING, hasStorage } from "../tensor/dtypes.js";
import { entriesFor } from "../tensor/scalars.js";
import { readInteger } from "../tensor/shapes.js";

/**
 * @import { ModeOptions } from "../types.js"
 * @import { ElementType } from "../tensor/dtypes.js"
 * @import { View } from "../tensor/view.js"
 */

/**
 * An ndg_rule. Strings are filled by the host, with `fillText`.
 * @typedef {import("../../generated/boundary.js").Rule & { fillText: string }} Rule
 */

export const MODE_OPTIONS = ["mode", "fromEnd", "fillValue"];
export const GATHER_OPTIONS = [...MODE_OPTIONS, "out", "dtype"];

const NO_FILL = new Uint8Array();

const NO_OPTIONS = {};

/** @param {readonly string[]} names */
const offer = (names) =>
  names.length > 0 ? `the options are ${names.join(", ")}` : "there are no options";

/**
 * Whether a value keeps what it holds in named fields, as an Array, a Map or a Promise does not.
 * @param {unknown} value
 */
export const isRecord = (value) => Object.prototype.toString.call(value) === "[object Object]";

/**
 * Refuses options for a function that has none, but not the position that `map` passes.
 * @param {unknown[]} extra The arguments after its own.
 */
export function refuseOptions([options]) {
  if (typeof options !== "number") readOptions(/** @type {{}} */ (options), []);
}

/**
 * Checks that options are an object with only the given names.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {readonly string[]} names
 * @param {string} [label] Its name in messages.
 * @returns {Partial<T>}
 */
export function readOptions(options, names, label = "options") {
  if (options == null) return NO_OPTIONS;
  if (options.constructor !== Object && !isRecord(options))
    throw fault(TypeError, `${label} must be an object, not ${shown(options)}; ${offer(names)}`);
  for (const name in options) {
    if (names.includes(name) || options[name] == null) continue;
    const problem =
      name === "data" ? `a tensor stands where ${label} belong` : `unknown option ${shown(name)}`;
    throw fault(TypeError, `${problem}; ${offer(names)}`);
  }
  return options;
}

/**
 * The place of a choice among `names`.
 * @param {unknown} given
 * @param {readonly string[]} names
 * @param {string} label
 */
export function readChoice(given, names, label) {
  const choice = names.indexOf(/** @type {string} */ (given));
  if (choice >= 0) return choice;
  const problem = typeof given === "object" ? `${label} cannot be` : `unknown ${label}`;
  throw fault(TypeError, `${problem} ${shown(given)}; use one of ${names.map(shown).join(", ")}`);
}

/**
 * @param {unknown} given
 * @param {string} label
 */
export function readBoolean(given, label) {
  if (typeof given === "boolean") return given;
  throw fault(TypeError, `${label} must be true or false, not ${shown(given)}`);
}

/**
 * @param {unknown} given
 * @param {number} [absent] Left out where the axis is required.
 */
export const readAxis = (given, absent) => readInteger(given ?? absent ?? given, AXIS);

/** @param {unknown} given */
export const readBatchDims = (given) => (given == null ? 0 : readInteger(given, BATCH_DIMS));

/**
 * @param {ModeOptions} options
 * @param {ElementType} dtype Of the result.
 * @param {boolean} [usualFromEnd] Where the operation's default is not the mode's.
 * @returns {Rule}
 */
export function readRule({ mode: name, fromEnd, fillValue }, dtype, usualFromEnd) {
  const mode = name == null ? NDG_RAISE : readChoice(name, MODE_NAMES, "mode");
  // A position that is filled is always -1.
  const fills = (mode === NDG_FILL || fillValue != null) && hasStorage(dtype);
  const entries = fills ? entriesFor(fillValue, dtype, term("fillValue")) : null;
  const isText = dtype === STRING;
  const fill =
    entries && !isText ? new Uint8Array(arrayTypeFor(dtype).Class.from(entries).buffer) : NO_FILL;
  usualFromEnd ??= mode !== NDG_CLIP && mode !== NDG_REFLECT;
  fromEnd = readBoolean(fromEnd ?? usualFromEnd, "fromEnd");
  const fillText = (isText && entries?.[0]) || "";
  return { mode, fromEnd, ignores: false, ignored: 0n, fill, fillText };
}

/**
 * The rule, with an index that is filled under every mode. That may be any integer, or absent.
 * @param {Rule} rule
 * @param {unknown} given
 * @param {View} indices
 * @param {string} label
 * @returns {Rule}
 */
export function ignoring(rule, given, { dtype }, label) {
  if (given == null) return rule;
  const value = typeof given === "bigint" ? given : BigInt(readInteger(given, label));
  const held = dtype.name === "uint64" ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
  return { ...rule, ignores: held === value, ignored: value };
}
