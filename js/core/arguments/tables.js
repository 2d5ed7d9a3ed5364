// Reads a table: a matrix in any format, perhaps with scales and zero points.
import { ShapeError } from "../errors/classes.js";
import { fault, term } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { findDtype } from "./dtypes.js";
import { checkExposed, checkLayout, declaredDtype } from "./foreign.js";
import { findFormat, formatNamed, rowBytes } from "./formats.js";
import { checkReal, viewOf } from "./forms.js";
import { ownerOf } from "./resident.js";
import { readInteger, readShape, sameShape, sizeOf, stridesOf } from "./shapes.js";
import { View } from "./view.js";

/**
 * @import { TableDtype } from "../types.js"
 * @import { Format } from "./formats.js"
 */

/**
 * @typedef {object} Factors Scales, zero points or biases.
 * @property {View | null} matrix With a row for each of the table's; null if it has none.
 * @property {number} blockSize How many columns share an entry.
 * @property {View | null} given The same, in the shape that the user gave.
 *
 * @typedef {object} Table
 * @property {number} rows
 * @property {number} columns
 * @property {View} values A stored format is bytes.
 * @property {number} format Its number.
 * @property {TableDtype} dtype
 * @property {Factors} zeroPoints
 * @property {Factors} scales
 * @property {Factors} biases
 * @property {number | null} blockSize As given.
 */

export const TABLE = term("table");

// To ignore one of these would give wrong numbers without a word.
const NEAR_MISSES = ["scale", "zeroPoint", "zero_point", "zero_points", "bias", "block_size"];

/** What a table of small integers may have beside its values. */
export const FACTOR_NAMES = /** @type {const} */ (["scales", "zeroPoints", "biases"]);

/**
 * The format that a dtype names, if it is one that only a table can have.
 * @param {unknown} dtype
 */
export const storedFormat = (dtype) =>
  typeof dtype !== "string" || findDtype(dtype) ? undefined : findFormat(dtype);

/**
 * The shape of the bytes that hold a tensor in a stored format.
 * @param {number[]} shape
 * @param {Format} format
 */
export const shapeInBytes = (shape, format) => [
  ...shape.slice(0, -1),
  rowBytes(format, shape.at(-1) ?? 1),
];

/**
 * Reads the data of a tensor in a stored format as a flat view of its bytes.
 * @param {any} x
 * @param {number[]} shape
 * @param {Format} format
 * @param {string} label
 */
export function storedBytes(x, shape, format, label) {
  const owner = ownerOf(x, label);
  const { data, strides, offset } = x;
  if ((strides ?? x.stride) != null || offset) {
    throw fault(
      ShapeError,
      `${label} has dtype ${format.name}, so it cannot have strides or an offset`,
    );
  }
  const view = ArrayBuffer.isView(data) && viewOf(data, label);
  if (!view || view.dtype.bytes !== 1) {
    throw fault(TypeError, `${label} has dtype ${format.name}, so its data must be a Uint8Array`);
  }
  const bytes = Math.ceil(sizeOf(shape) / format.blockLength) * format.blockBytes;
  if (view.length !== bytes) {
    const needs = `has shape ${list(shape)}, which is ${bytes} bytes of ${format.name}`;
    throw fault(ShapeError, `${label} ${needs}, but its data has shape [${view.length}]`);
  }
  checkLayout(x, view.restrided(shape, null), false);
  view.owner = owner;
  return view;
}

/**
 * @param {any} x
 * @param {string} label
 * @returns {{ shape: number[], values: View, format: Format }}
 */
export function readValues(x, label) {
  checkExposed(x, label);
  const dtype = x instanceof View || x?.stride instanceof Array ? null : declaredDtype(x);
  if (dtype == null || findDtype(dtype)) {
    const view = Object.assign(viewOf(x, label), { isScaled: false });
    return { shape: view.shape, values: view, format: formatNamed(view.dtype.name) };
  }
  const format = formatNamed(dtype);
  const shape = readShape(x.dims ?? x.shape, `the shape of ${label}`);
  const inBytes = shapeInBytes(shape, format);
  return { shape, values: storedBytes(x, shape, format, label).restrided(inBytes, null), format };
}

/**
 * @param {unknown} given
 * @param {string} label
 * @param {number[]} shape Of the table.
 * @param {number | null} blockSize
 * @returns {Factors}
 */
function readFactors(given, label, [rows, columns], blockSize) {
  if (given == null) return { matrix: null, blockSize: 1, given: null };
  const view = viewOf(given, label);
  checkReal(view);
  const [{ shape }, strides] = [view, stridesOf(view)];
  const blocks = [rows, blockSize === null ? 1 : Math.ceil(columns / blockSize)];
  const whole = Math.max(columns, 1);
  /** @type {(matrix: View, blockSize: number) => Factors} */
  const part = (matrix, blockSize) => ({ matrix, blockSize, given: view });
  if (sizeOf(shape) === 1) return part(view.restrided([rows, 1], [0, 0]), whole);
  if (sameShape(shape, [rows]) || sameShape(shape, [rows, 1])) {
    return part(view.restrided([rows, 1], [strides[0], 1]), whole);
  }
  if (blockSize !== null && sameShape(shape, blocks)) return part(view, blockSize);
  if (blockSize !== null && sameShape(shape, [sizeOf(blocks)])) {
    return part(view.restrided(blocks, [blocks[1] * strides[0], strides[0]]), blockSize);
  }
  const perBlock =
    blockSize === null ? "give blockSize for one a block" : `one a block is ${list(blocks)}`;
  const wanted = `one entry, or one a row of the table's ${list([rows, columns])}; ${perBlock}`;
  throw fault(ShapeError, `${label} has shape ${list(shape)}, but must have ${wanted}`);
}

/** @param {any} x */
export const isScaled = (x) => [...FACTOR_NAMES, ...NEAR_MISSES].some((name) => x?.[name] != null);

/**
 * Whether a tensor has to be decoded to be read.
 * @param {any} x
 */
export const isEncoded = (x) => isScaled(x) || storedFormat(x?.dtype ?? x?.type) !== undefined;

/**
 * @param {any} x
 * @param {string} [label] Its name in messages.
 * @returns {Table}
 */
export function tableOf(x, label = TABLE) {
  if (typeof x?.load === "function") {
    throw fault(
      TypeError,
      `${label} is still in its file; use its own methods, or await its load()`,
    );
  }
  const { shape, values, format } = readValues(x, label);
  if (shape.length !== 2) {
    throw fault(ShapeError, `${label} must have shape [rows, columns], not ${list(shape)}`);
  }
  const misspelt = NEAR_MISSES.find((name) => x[name] != null);
  if (misspelt)
    throw fault(
      TypeError,
      `${label} has ${misspelt}; the fields are scales, zeroPoints, biases and blockSize`,
    );
  const { scales, zeroPoints, biases, blockSize: size } = x;
  if ((scales ?? zeroPoints ?? biases) != null && !format.scaled) {
    const allowed =
      "only integers of 2, 4 or 8 bits and floats of 8 take scales, zeroPoints and biases";
    throw fault(TypeError, `${label} has dtype ${format.name}, and ${allowed}`);
  }
  const blockSize = size == null ? null : readInteger(size, "blockSize");
  if (blockSize !== null && blockSize < 1)
    throw fault(ShapeError, `blockSize must be 1 or more, not ${blockSize}`);
  return {
    rows: shape[0],
    columns: shape[1],
    values,
    format: format.code,
    dtype: format.name,
    zeroPoints: readFactors(zeroPoints, "zeroPoints", shape, blockSize),
    scales: readFactors(scales, "scales", shape, blockSize),
    biases: readFactors(biases, "biases", shape, blockSize),
    blockSize,
  };
}
