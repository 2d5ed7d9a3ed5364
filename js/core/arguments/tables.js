// Reads a matrix in any format as the C library takes a table.
import { ShapeError } from "../errors/classes.js";
import { fault, term } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { FACTOR_NAMES, checkSpelling } from "../tensor/encoding.js";
import { formatNamed } from "../tensor/formats.js";
import { stridesOf } from "../tensor/shapes.js";
import { readTensor } from "./forms.js";

/**
 * @import { Factors } from "../../generated/boundary.js"
 * @import { TableDtype } from "../types.js"
 * @import { Factor, FactorName } from "../tensor/encoding.js"
 * @import { View } from "../tensor/view.js"
 */

/**
 * @typedef {object} Table
 * @property {number} rows
 * @property {number} columns
 * @property {View} values Its codes. Those of a packed format are bytes.
 * @property {number} format Its number.
 * @property {TableDtype} dtype
 * @property {boolean} isEncoded Whether the codes differ from the values.
 * @property {Factors} zeroPoints
 * @property {Factors} scales
 * @property {Factors} biases
 * @property {number | null} blockSize As given.
 */

export const TABLE = term("table");

const NO_FACTOR = { matrix: null, blockSize: 1 };

/**
 * Whether a factor is a single zero, and so only spells out its default.
 * @param {Factor} factor
 */
const isZero = ({ isSingle, given }) => isSingle && Number(given.data[given.offset]) === 0;

/**
 * @param {any} x
 * @param {string} [label] Its name in messages.
 * @param {boolean} [isScored] Whether it is only to be scored. A bias of 0 then changes nothing,
 *   where otherwise it turns -0 into 0.
 * @returns {Table}
 */
export function tableOf(x, label = TABLE, isScored = false) {
  const view = readTensor(x, label);
  const { encoding } = view;
  const format = encoding?.format ?? formatNamed(view.dtype.name);
  const { shape } = encoding ?? view;
  if (shape.length !== 2)
    throw fault(ShapeError, `${label} must have shape [rows, columns], not ${list(shape)}`);
  if (!format.scaled) checkSpelling(x, label);
  /** @param {FactorName} name */
  function factor(name) {
    const found = encoding?.factors.find((each) => each.name === name);
    const mayDrop = name === "zeroPoints" || (name === "biases" && isScored);
    return !found || (mayDrop && isZero(found)) ? NO_FACTOR : found;
  }
  return {
    rows: shape[0],
    columns: shape[1],
    values: view.codes(),
    format: format.code,
    dtype: format.name,
    isEncoded: encoding !== null,
    zeroPoints: factor("zeroPoints"),
    scales: factor("scales"),
    biases: factor("biases"),
    blockSize: encoding?.blockSize ?? null,
  };
}

/**
 * The first rows of a table.
 * @type {(table: Table, rows: number) => Table}
 */
export function firstRows(table, rows) {
  /** @param {View} view */
  const cut = (view) => view.restrided([rows, view.shape[1]], stridesOf(view));
  const factors = FACTOR_NAMES.map((name) => {
    const { matrix, blockSize } = table[name];
    return [name, { matrix: matrix && cut(matrix), blockSize }];
  });
  return { ...table, ...Object.fromEntries(factors), rows, values: cut(table.values) };
}
