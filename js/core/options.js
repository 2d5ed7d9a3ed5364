// Reads the options that operations share.
import { IOTA } from "./dtypes.js";
import { fault, shown, term } from "./errors.js";
import { fillEntries } from "./scalars.js";
import { readInteger } from "./shapes.js";

/**
 * @import { ElementType } from "./dtypes.js"
 * @import { View } from "./view.js"
 *
 * @typedef {object} Rule
 * @property {number} mode An ndg_mode.
 * @property {boolean} fromEnd
 * @property {any[] | null} fill One element's entries, if anything can be filled.
 * @property {bigint | null} ignored The 64 bits of an index that is filled under every mode.
 */

/** In the order of ndg_mode. */
export const MODES = ["raise", "wrap", "clip", "fill", "reflect", "fast"];
export const FROM_END = [true, true, false, true, false, true];
export const FILL = 3;

export const GATHER_OPTIONS = ["mode", "fromEnd", "fillValue", "out"];

/** @type {Rule} */
export const DEFAULT_RULE = { mode: 0, fromEnd: true, fill: null, ignored: null };

/** @type {Rule} For row numbers, among which -1 stands for no row. */
export const FILL_ANYTHING = { mode: FILL, fromEnd: false, fill: null, ignored: null };

const NO_OPTIONS = {};

/** @param {readonly string[]} names */
const offer = (names) =>
  names.length > 0 ? `the options are ${names.join(", ")}` : "there are no options";

/**
 * Checks that options are an object with only the given names.
 * @template {object} T
 * @param {T | null | undefined} options
 * @param {readonly string[]} names
 * @param {string} [what] Its name in messages.
 * @returns {Partial<T>}
 */
export function readOptions(options, names, what = "options") {
  if (options == null) return NO_OPTIONS;
  if (typeof options !== "object" || Array.isArray(options) || ArrayBuffer.isView(options)) {
    throw fault(TypeError, `${what} must be an object, not ${shown(options)}; ${offer(names)}`);
  }
  for (const name in options) {
    if (!names.includes(name) && options[name] != null) {
      throw fault(TypeError, `unknown option ${shown(name)}; ${offer(names)}`);
    }
  }
  return options;
}

/**
 * The place of a choice among `names`.
 * @param {unknown} given
 * @param {readonly string[]} names
 * @param {string} what
 */
export function readChoice(given, names, what) {
  const choice = names.indexOf(/** @type {string} */ (given));
  if (choice >= 0) return choice;
  throw fault(
    TypeError,
    `unknown ${what} ${shown(given)}; use one of ${names.map(shown).join(", ")}`,
  );
}

/**
 * @param {unknown} given
 * @param {string} what
 */
export function readBoolean(given, what) {
  if (typeof given === "boolean") return given;
  throw fault(TypeError, `${what} must be true or false, not ${shown(given)}`);
}

export const AXIS = term("axis");
export const BATCH_DIMS = term("batchDims");

/**
 * @param {unknown} given
 * @param {number} [absent] Left out where the axis is required.
 */
export const readAxis = (given, absent) => readInteger(given ?? absent ?? given, AXIS);

/** @param {unknown} given */
export const readBatchDims = (given) => (given == null ? 0 : readInteger(given, BATCH_DIMS));

/**
 * @param {import("./types.js").ModeOptions} options
 * @param {ElementType} dtype Of the result.
 * @param {boolean} [usualFromEnd] Where the operation's default is not the mode's.
 * @returns {Rule}
 */
export function readRule({ mode: name, fromEnd, fillValue }, dtype, usualFromEnd) {
  const mode = name == null ? 0 : readChoice(name, MODES, "mode");
  return {
    mode,
    fromEnd: fromEnd == null ? (usualFromEnd ?? FROM_END[mode]) : readBoolean(fromEnd, "fromEnd"),
    fill:
      (mode === FILL || fillValue != null) && dtype !== IOTA ? fillEntries(fillValue, dtype) : null,
    ignored: null,
  };
}

/**
 * Reads the index to ignore, which may be any integer. Null if none of `indices` could equal it.
 * @param {unknown} given
 * @param {View} indices
 * @param {string} what
 */
export function readIgnored(given, { dtype }, what) {
  if (given == null) return null;
  const value = typeof given === "bigint" ? given : BigInt(readInteger(given, what));
  const held = dtype.name === "uint64" ? BigInt.asUintN(64, value) : BigInt.asIntN(64, value);
  return held === value ? BigInt.asIntN(64, value) : null;
}
