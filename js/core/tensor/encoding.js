// What a table's stored codes stand for. A table is a tensor in a packed format, or one with factors:
// scales, zero points or biases. Each run along its last axis is a row.
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { sameShape, sizeOf, stridesOf } from "./shapes.js";

/**
 * @import { Format } from "./formats.js"
 * @import { View } from "./view.js"
 */

/**
 * @typedef {typeof FACTOR_NAMES[number]} FactorName
 *
 * @typedef {object} Factor
 * @property {FactorName} name
 * @property {View} given In the shape that the user gave.
 * @property {View} matrix With the table's axes, but an entry for each block on the last.
 * @property {number} blockSize How many columns share an entry.
 * @property {boolean} isSingle Whether one entry serves all the rows.
 *
 * @typedef {object} Encoding
 * @property {Format} format
 * @property {number[]} shape In values. That of a packed table's view counts bytes.
 * @property {Factor[]} factors
 * @property {number | null} blockSize As given.
 */

export const FACTOR_NAMES = /** @type {const} */ (["scales", "zeroPoints", "biases"]);

/** @param {any} x */
export const hasFactors = (x) => (x.scales ?? x.zeroPoints ?? x.biases) != null;

/** @param {any} x */
const hasNearMiss = (x) =>
  (x.scale ?? x.zeroPoint ?? x.zero_point ?? x.zero_points ?? x.bias ?? x.block_size) != null;

/**
 * Refuses a field that is meant as a factor, since to ignore it would give wrong numbers.
 * @param {any} x
 * @param {string} label
 */
export function checkSpelling(x, label) {
  if (!hasNearMiss(x)) return;
  const misspelt = ["scale", "zeroPoint", "zero_point", "zero_points", "bias", "block_size"].find(
    (name) => x[name] != null && typeof x[name] !== "function",
  );
  if (!misspelt) return;
  const fields = "the fields are scales, zeroPoints, biases and blockSize";
  throw fault(TypeError, `${label} has ${misspelt}; ${fields}`);
}

/**
 * Finds how a factor lies against a table of this shape.
 * @type {(name: FactorName, given: View, shape: number[], blockSize: number | null) => Factor}
 */
export function layFactor(name, given, shape, blockSize) {
  const [rows, columns, strides] = [shape.slice(0, -1), shape.at(-1) ?? 1, stridesOf(given)];
  const blocks = [...rows, blockSize === null ? 1 : Math.ceil(columns / blockSize)];
  const whole = { name, given, blockSize: Math.max(columns, 1), isSingle: false };
  if (sameShape(given.shape, rows))
    return { ...whole, matrix: given.restrided([...rows, 1], [...strides, 1]) };
  if (sameShape(given.shape, [...rows, 1])) return { ...whole, matrix: given };
  if (sizeOf(given.shape) === 1) {
    const repeated = blocks.map(() => 0);
    return { ...whole, matrix: given.restrided([...rows, 1], repeated), isSingle: true };
  }
  if (blockSize !== null && sameShape(given.shape, blocks))
    return { ...whole, matrix: given, blockSize };
  if (blockSize !== null && sameShape(given.shape, [sizeOf(blocks)])) {
    const spaced = stridesOf({ shape: blocks }).map((stride) => stride * strides[0]);
    return { ...whole, matrix: given.restrided(blocks, spaced), blockSize };
  }
  const perBlock =
    blockSize === null ? "give blockSize for one a block" : `one a block is ${list(blocks)}`;
  const wanted = `one entry, or one a row of the table's ${list(shape)}; ${perBlock}`;
  throw fault(ShapeError, `${name} has shape ${list(given.shape)}, but must have ${wanted}`);
}

/**
 * For a call that would take a table's codes for its values.
 * @param {View} table
 * @param {string} [problem]
 */
export function codesFault({ label, encoding }, problem = "") {
  const kind = encoding?.factors.length ? `has ${encoding.factors[0].name}` : "is packed";
  const advice =
    "embedding gives its values, putEmbedding sets them, and { data, shape } is its stored codes";
  return fault(TypeError, `${label} is a quantised table, which ${kind}${problem}; ${advice}`);
}
