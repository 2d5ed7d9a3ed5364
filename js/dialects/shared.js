// What the dialects share: reading arguments in a framework's own terms.
import {
  AXIS,
  INDICES,
  INT32,
  MASK,
  ShapeError,
  core,
  declareDataFirst,
  dtypeNamed,
  fault,
  readBatchDims,
  readChoice,
  readItems,
  readOptions,
  reportingAs,
  shapesOf,
  sizeOf,
  term,
  viewOf,
} from "./facade.js";

/**
 * @import { Tensor } from "../core/tensor/tensor.js"
 * @import { View } from "../core/tensor/view.js"
 * @import { Terms } from "../core/errors/fault.js"
 * @import { ModeOptions } from "../core/types.js"
 */

/** For a framework that refuses a negative index. */
export const STRICT = /** @type {const} */ ({ fromEnd: false });

/**
 * The `modeHint` for a framework that leaves an index outside its axis undefined.
 * @type {(framework: string, access: "read" | "overwrite") => string}
 */
export const undefinedIn = (framework, access) =>
  `. ${framework} does not check this, and would ${access} whatever lies at that address`;

/**
 * Throws a ShapeError unless the shapes fit.
 * @param {boolean} fits
 * @param {string} rule
 * @param {View[]} views
 */
export function demand(fits, rule, ...views) {
  if (!fits) throw fault(ShapeError, `${rule}; ${shapesOf(views)}`);
}

/**
 * What one of a framework's modes or reductions is to the core. The first is the default.
 * @template Meaning
 * @param {unknown} given
 * @param {Record<string, Meaning>} meanings
 * @param {string} [label]
 */
export function readMode(given, meanings, label = "mode") {
  const names = Object.keys(meanings);
  return meanings[names[readChoice(given ?? names[0], names, label)]];
}

/**
 * Refuses a slice or a new axis in a list that may hold only tensors.
 * @type {(list: unknown, kinds: string) => void}
 */
export function checkOnlyTensors(list, kinds) {
  const isOther = (/** @type {unknown} */ item) => item === null || typeof item === "string";
  const other = Array.isArray(list) ? list.findIndex(isOther) : -1;
  if (other >= 0) throw fault(TypeError, `${term("items")}[${other}] must be a tensor of ${kinds}`);
}

/**
 * Reads indices for their shape. The core judges their dtype.
 * @param {unknown} indices
 */
export const indexView = (indices) => viewOf(indices, INDICES, INT32);

/**
 * Reads a mask for a framework that takes only booleans, which a bare Uint8Array stands for.
 * @param {unknown} mask
 */
export function boolView(mask) {
  const view = viewOf(mask, MASK);
  if (isBytes(view) || sizeOf(view.shape) === 0) return retyped(view, "bool");
  throw fault(TypeError, `${MASK} must have dtype bool, not ${view.dtype.name}`);
}

/** @param {View} view */
export const isBytes = ({ dtype }) => dtype.name === "bool" || dtype.name === "uint8";

/**
 * A view of bytes as another dtype of bytes. Any other view comes back as it is, or empty.
 * @param {View} view
 * @param {"bool" | "uint8"} dtype
 */
function retyped(view, dtype) {
  if (isBytes(view)) {
    return view.but({ dtype: dtypeNamed(dtype) });
  }
  return viewOf({ data: [], shape: view.shape, dtype }, view.label);
}

/**
 * `batch_dims` for a framework in which a negative one counts from the rank of the indices.
 * @param {unknown} given
 * @param {View} indices
 */
export function batchDimsFrom(given, { shape }) {
  const count = readBatchDims(given);
  return count < 0 && count >= -shape.length ? count + shape.length : count;
}

/** @type {(axis: number, x: View) => void} */
export const demandUnsigned = (axis, x) =>
  demand(
    axis >= 0 && axis < x.shape.length,
    `${AXIS} must not be negative, and must be below the rank, not ${axis}`,
    x,
  );

/**
 * `x[list]`, for a list of integer tensors alone.
 * @param {unknown} x
 * @param {unknown} list
 * @param {ModeOptions} rule
 */
export function indexTensors(x, list, rule) {
  const data = viewOf(x);
  checkOnlyTensors(list, "integers");
  const items = readItems(list, () => false);
  demand(items.length > 0, `${term("items")} must not be empty`, data);
  return core.index(
    data,
    items.flatMap(({ indices }) => indices ?? []),
    rule,
  );
}

/**
 * `reportingAs`, for a function that has no options, and so refuses any that it is passed.
 * @template T
 * @param {string} name
 * @param {[]} extra The arguments after the required ones.
 * @param {() => T} body
 * @param {Terms} terms
 */
export function withoutOptions(name, extra, body, terms) {
  reportingAs(name, () => readOptions(extra.at(0), []), terms);
  return reportingAs(name, body, terms);
}

/**
 * Reads indices for a framework that takes booleans as 0 and 1.
 * @param {unknown} given
 */
export function integerView(given) {
  const view = indexView(given);
  return isBytes(view) ? retyped(view, "uint8") : view;
}

/**
 * Declares that a function's data is its second argument.
 * @param {(first: any, data: any, ...rest: any[]) => Tensor<any>} operation
 */
export const declareDataSecond = (operation) =>
  declareDataFirst(operation, (data, first, ...rest) => operation(first, data, ...rest));
