// Reads the options that operations share.
import { IOTA, STRING } from "./dtypes.js";
import { ShapeError, article, fault, list, shown, term } from "./errors.js";
import { fillEntries } from "./scalars.js";
import { isRowMajor, readInteger } from "./shapes.js";
import { Tensor } from "./tensor.js";
import { View, ownerOf, viewOf } from "./view.js";

/**
 * @import { ElementType } from "./dtypes.js"
 *
 * @typedef {object} Rule
 * @property {number} mode An ndg_mode.
 * @property {boolean} fromEnd
 * @property {any[] | null} fill One element's entries, if anything can be filled.
 * @property {bigint | null} ignored The 64 bits of an index that is filled under every mode.
 *
 * @typedef {object} Out
 * @property {View} view
 * @property {boolean} flat Whether it is a bare array, which fits any shape and reading of its bits.
 * @property {string[] | null} strings The caller's own array, of which `view` has a copy.
 * @property {Tensor<any> | null} tensor What to return, if it is a Tensor.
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

/**
 * @param {any} out
 * @param {ElementType} dtype Of the result.
 * @returns {Out | null}
 */
export function readOut(out, dtype) {
  if (out == null) return null;
  if (dtype === IOTA) throw fault(TypeError, "a call that is explained has no out");
  const flat = ArrayBuffer.isView(out) || Array.isArray(out);
  if (typeof out === "object") ownerOf(out, "out");
  const data = flat ? out : out.data;
  const plain = Array.isArray(data);
  if (dtype === STRING ? !plain || Array.isArray(data[0]) : !ArrayBuffer.isView(data)) {
    const wanted = dtype === STRING ? "a flat Array" : article(dtype.holders[0]);
    throw fault(
      TypeError,
      `out must be ${wanted}, or a tensor with one as its data, not ${shown(out)}`,
    );
  }
  // What an Array holds now does not matter, so blanks are read in its place.
  const frame = plain && { dtype: "string", ...(flat ? { shape: [data.length] } : out) };
  const view = viewOf(frame ? { ...frame, data: Array(data.length).fill("") } : out, "out");
  if (flat ? !dtype.holders.includes(view.kind.name) : view.dtype !== dtype) {
    throw fault(
      TypeError,
      `out has dtype ${view.dtype.name}, but the result has dtype ${dtype.name}`,
    );
  }
  if (!isRowMajor(view)) {
    throw fault(
      ShapeError,
      `out must be contiguous, but has shape ${list(view.shape)} and strides ${list(view.strides ?? [])}`,
    );
  }
  return { view, flat, strings: plain ? data : null, tensor: out instanceof Tensor ? out : null };
}

/**
 * An `out` for an array that the library made itself.
 * @type {(data: any, kind: import("./dtypes.js").ArrayKind, dtype: ElementType) => Out}
 */
export const intoArray = (data, kind, dtype) => ({
  view: new View(data, kind, dtype, [data.length], "out"),
  flat: true,
  strings: null,
  tensor: null,
});
