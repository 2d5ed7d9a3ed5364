// Reads a table: a matrix in any format, perhaps with scales and zero points.
import { findDtype } from "./dtypes.js";
import { ShapeError, fault, list, term } from "./errors.js";
import { findFormat, formatNamed, rowBytes } from "./formats.js";
import { viewOf } from "./forms.js";
import { readInteger, readShape, sameShape, sizeOf, stridesOf } from "./shapes.js";
import { View, ownerOf } from "./view.js";

/**
 * @import { Format } from "./formats.js"
 *
 * @typedef {object} Part The values, the scales or the zero points.
 * @property {View} view A matrix with a row for each of the table's. A stored format is bytes.
 * @property {Format} format
 * @property {number} blockSize How many columns share an entry.
 * @property {View} [given] Scales or zero points, in the shape that the user gave.
 *
 * @typedef {object} Table
 * @property {number} rows
 * @property {number} columns
 * @property {Part} values
 * @property {Part | null} zeroPoints
 * @property {Part | null} scales
 * @property {number | null} blockSize As given.
 */

export const TABLE = term("table");

// To ignore one of these would give wrong numbers without a word.
const NEAR_MISSES = ["scale", "zeroPoint", "zero_point", "zero_points", "block_size"];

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
 * @param {string} what
 */
export function storedBytes(x, shape, format, what) {
  const owner = ownerOf(x, what);
  const { data, strides, offset } = x;
  if (strides != null || offset) {
    throw fault(
      ShapeError,
      `${what} has dtype ${format.name}, so it cannot have strides or an offset`,
    );
  }
  const view = ArrayBuffer.isView(data) && viewOf(data, what);
  if (!view || view.dtype.bytes !== 1) {
    throw fault(TypeError, `${what} has dtype ${format.name}, so its data must be a Uint8Array`);
  }
  const bytes = Math.ceil(sizeOf(shape) / format.blockLength) * format.blockBytes;
  if (view.length !== bytes) {
    const needs = `has shape ${list(shape)}, which is ${bytes} bytes of ${format.name}`;
    throw fault(ShapeError, `${what} ${needs}, but its data has shape [${view.length}]`);
  }
  view.owner = owner;
  return view;
}

/**
 * @param {any} x
 * @param {string} what
 * @returns {{ shape: number[], values: Part }}
 */
export function readValues(x, what) {
  const dtype = x instanceof View || x?.stride instanceof Array ? null : (x?.dtype ?? x?.type);
  if (dtype == null || findDtype(dtype)) {
    const view = viewOf(x, what);
    return {
      shape: view.shape,
      values: {
        view,
        format: formatNamed(view.onPlan ? "float32" : view.dtype.name),
        blockSize: 1,
      },
    };
  }
  const format = formatNamed(dtype);
  const shape = readShape(x.dims ?? x.shape, `the shape of ${what}`);
  const inBytes = shapeInBytes(shape, format);
  const view = storedBytes(x, shape, format, what).restrided(inBytes, null);
  return { shape, values: { view, format, blockSize: 1 } };
}

/**
 * @param {unknown} given
 * @param {string} what
 * @param {number[]} shape Of the table.
 * @param {number | null} blockSize
 * @returns {Part | null}
 */
function readFactors(given, what, [rows, columns], blockSize) {
  if (given == null) return null;
  const view = viewOf(given, what);
  const format = formatNamed(view.dtype.name);
  const [{ shape }, strides] = [view, stridesOf(view)];
  const blocks = [rows, blockSize === null ? 1 : Math.ceil(columns / blockSize)];
  const whole = Math.max(columns, 1);
  /** @type {(matrix: View, blockSize: number) => Part} */
  const part = (matrix, blockSize) => ({ view: matrix, format, blockSize, given: view });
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
  throw fault(ShapeError, `${what} has shape ${list(shape)}, but must have ${wanted}`);
}

/** @param {any} x */
export const isScaled = (x) =>
  ["scales", "zeroPoints", ...NEAR_MISSES].some((name) => x?.[name] != null);

/**
 * Whether a tensor has to be decoded to be read.
 * @param {any} x
 */
export const isEncoded = (x) => isScaled(x) || storedFormat(x?.dtype ?? x?.type) !== undefined;

/**
 * @param {any} x
 * @param {string} [what] Its name in messages.
 * @returns {Table}
 */
export function tableOf(x, what = TABLE) {
  if (typeof x?.load === "function") {
    throw fault(
      TypeError,
      `${what} is still in its file; use its own methods, or await its load()`,
    );
  }
  const { shape, values } = readValues(x, what);
  if (shape.length !== 2) {
    throw fault(ShapeError, `${what} must have shape [rows, columns], not ${list(shape)}`);
  }
  const misspelt = NEAR_MISSES.find((name) => x[name] != null);
  if (misspelt)
    throw fault(
      TypeError,
      `${what} has ${misspelt}; the fields are scales, zeroPoints and blockSize`,
    );
  const { scales, zeroPoints, blockSize: size } = x;
  if ((scales ?? zeroPoints) != null && !values.format.scaled) {
    const allowed = "only int8, uint8, int4 and uint4 take scales and zeroPoints";
    throw fault(TypeError, `${what} has dtype ${values.format.name}, and ${allowed}`);
  }
  const blockSize = size == null ? null : readInteger(size, "blockSize");
  if (blockSize !== null && blockSize < 1)
    throw fault(ShapeError, `blockSize must be 1 or more, not ${blockSize}`);
  return {
    rows: shape[0],
    columns: shape[1],
    values,
    zeroPoints: readFactors(zeroPoints, "zeroPoints", shape, blockSize),
    scales: readFactors(scales, "scales", shape, blockSize),
    blockSize,
  };
}
