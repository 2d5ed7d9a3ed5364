// Reads a matrix in any format as the C library takes a table.
import { ShapeError } from "../errors/classes.js";
import { fault, term } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { checkSpelling } from "../tensor/encoding.js";
import { formatNamed } from "../tensor/formats.js";
import { readTensor } from "./forms.js";

/**
 * @import { Factors } from "../../generated/boundary.js"
 * @import { TableDtype } from "../types.js"
 * @import { FactorName } from "../tensor/encoding.js"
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
 * @param {any} x
 * @param {string} [label] Its name in messages.
 * @returns {Table}
 */
export function tableOf(x, label = TABLE) {
  const view = readTensor(x, label);
  const { encoding } = view;
  const format = encoding?.format ?? formatNamed(view.dtype.name);
  const { shape } = encoding ?? view;
  if (shape.length !== 2)
    throw fault(ShapeError, `${label} must have shape [rows, columns], not ${list(shape)}`);
  if (!format.scaled) checkSpelling(x, label);
  /** @param {FactorName} name */
  const factor = (name) => encoding?.factors.find((each) => each.name === name) ?? NO_FACTOR;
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
