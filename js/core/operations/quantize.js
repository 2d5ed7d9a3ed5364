// Making compact tables, and storing rows in them.

import { ndgCopy, ndgQuantize } from "../../generated/boundary.js";
import { IDS, idsOf } from "../arguments/bags.js";
import { readTensor, realsOf } from "../arguments/forms.js";
import { readChoice, readOptions } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { TABLE, tableOf } from "../arguments/tables.js";
import { checkWritable } from "../arguments/writes.js";
import { run, snapshot } from "../binding/driver.js";
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { FLOAT32, FLOAT64, isFloat } from "../tensor/dtypes.js";
import { formatNamed, rowBytes } from "../tensor/formats.js";
import { sameShape, sizeOf } from "../tensor/shapes.js";
import { Tensor } from "../tensor/tensor.js";
import { SLICES_ON_AXIS, SUBSCRIPT } from "./addressing.js";
import { gather } from "./gather.js";
import { scatter } from "./scatter.js";

/**
 * @import { Table } from "../arguments/tables.js"
 * @import { Arena } from "../binding/arena.js"
 * @import { View } from "../tensor/view.js"
 * @import { FromEndOption, KnownDtype, Quantized, QuantizedDtype, TableLike, TableOutOption,
 *   TensorLike, WriteModeOption } from "../types.js"
 */

const ENCODED = ["int8", "q8_0", "q4_0", "bit"];
const DTYPES = ["float16", "bfloat16", ...ENCODED];

/**
 * Encodes real rows in one of the formats of ENCODED.
 * @type {(x: View, dtype: string) => Tensor<any>}
 */
export function encode(x, dtype) {
  const [format, rows] = [formatNamed(dtype), x.shape.slice(0, -1)];
  if (x.shape.length === 0)
    throw fault(ShapeError, `${x.label} must have rows, not be a single value`);
  rowBytes(format, x.shape[rows.length]);
  const scaling = {};
  /** @param {Arena} arena */
  function collect(arena) {
    const data = arena.copyOut(arrayTypeFor(FLOAT32), arena.report.floats, sizeOf(rows));
    Object.assign(scaling, { scales: new Tensor(data, rows, "float32") });
  }
  const { data } = run(ndgQuantize, { x, format: format.code }, format.scaled ? { collect } : {});
  return Object.assign(new Tensor(data, [...x.shape], format.name), scaling);
}

/**
 * Makes a compact table from real rows. "int8" takes a quarter of the bytes of float32, and has a
 * scale for each row; "bit" keeps only whether each value is above 0; "q8_0" and "q4_0" are GGUF's.
 * @example
 * const table = quantize([[127, -64], [0, 0]], "int8");
 * table.data; // => Int8Array.of(127, -64, 0, 0)
 * table.scales.toArray(); // => [1, 0]
 * @template {QuantizedDtype} D
 * @template {string} [N=string]
 * @param {TensorLike & KnownDtype<N>} x
 * @param {D} dtype
 * @param {TableOutOption | null} [options]
 * @returns {Quantized<D>}
 */
export function quantize(x, dtype, options) {
  return reportingAs("quantize", () => {
    const { out } = readOptions(options, ["out"]);
    const isEncoded = ENCODED.includes(DTYPES[readChoice(dtype, DTYPES, "dtype")]);
    const rows = realsOf(x, undefined, true);
    if (!isEncoded) return run(ndgCopy, { x: rows }, readWanted(rows, { dtype, out }));
    const table = encode(rows, dtype);
    return out == null ? table : gather(SUBSCRIPT, table, [], { out });
  });
}

/**
 * Refuses a table that rows cannot be encoded for. Returns its scales, if it has any.
 * @type {(table: Table, view: View) => View | null}
 */
function checkTarget({ dtype, values, columns, isEncoded, scales, zeroPoints, biases }, view) {
  if (!isEncoded && isFloat(values.dtype)) return null;
  if (ENCODED.includes(dtype) && dtype !== "int8") return null;
  const factor = view.encoding?.factors.find(({ name }) => name === "scales");
  const isPlain = !zeroPoints.matrix && !biases.matrix && scales.blockSize >= columns;
  if (
    dtype === "int8" &&
    isPlain &&
    factor &&
    !factor.isSingle &&
    [FLOAT32, FLOAT64].includes(factor.given.dtype)
  )
    return factor.matrix;
  const wanted = "hold floats, q8_0, q4_0, bit, or int8 with only a float32 scale for each row";
  const advice = 'as from quantize, or from allocate with "int8" and { scales: true }';
  throw fault(
    TypeError,
    `${TABLE} must ${wanted}, ${advice}; it has dtype ${dtype}${factor ? "" : " and no scales"}`,
  );
}

/**
 * The codes of rows in a table's format, and their scales.
 * @type {(given: unknown, ids: View, table: Table) => View[]}
 */
function storedRows(given, ids, { dtype, columns, isEncoded }) {
  const wanted = [...ids.shape, columns];
  const isNone = Array.isArray(given) && given.length === 0 && sizeOf(ids.shape) === 0;
  let rows = readTensor(isNone ? { data: new Float32Array(), shape: wanted } : given, "rows");
  const { shape } = rows.encoding ?? rows;
  // One row for many ids is far more often a mistake than a wish to repeat it.
  if (!sameShape(shape, wanted) && !(sizeOf(ids.shape) === 1 && sameShape(shape, [columns])))
    throw fault(
      ShapeError,
      `rows must have shape ${list(wanted)}, with ${columns} entries for each id, but has shape ${list(shape)}`,
    );
  const factors = rows.encoding?.factors ?? [];
  const isAlike =
    rows.encoding?.format.name === dtype &&
    factors.every(({ name, blockSize }) => name === "scales" && blockSize >= columns);
  if (rows.encoding && !(isEncoded && isAlike))
    throw fault(
      TypeError,
      `rows is a table in another format than ${dtype}; decode it with embedding first`,
    );
  if (!isEncoded) return [rows];
  if (!isAlike) rows = readTensor(encode(realsOf(rows, "rows", true), dtype), "rows");
  return [rows.codes(), ...(rows.encoding?.factors ?? []).map(({ matrix }) => matrix)];
}

/**
 * Stores `rows` in a table, one for each id, and encodes them if the table is quantised. It is
 * `embedding` turned round. Rows that are a table of the same format are copied as they are. A call
 * that throws has changed nothing.
 * @example
 * const table = allocate([3, 2], "int8", { scales: true });
 * putEmbedding(table, [1], [[127, -64]]);
 * table.toArray(); // => [[0, 0], [127, -64], [0, 0]]
 * table.dispose();
 * @template {TableLike} T
 * @template {string} [N=string]
 * @param {T & KnownDtype<N>} table Changed in place, and returned.
 * @param {TensorLike} ids
 * @param {TableLike} rows
 * @param {WriteModeOption & FromEndOption | null} [options]
 * @returns {T}
 */
export function putEmbedding(table, ids, rows, options) {
  return reportingAs("putEmbedding", () => {
    const { mode, fromEnd } = readOptions(options, ["mode", "fromEnd"]);
    const view = readTensor(table, TABLE);
    const target = tableOf(view);
    const parts = [target.values, checkTarget(target, view)].filter((part) => part !== null);
    for (const part of parts) checkWritable(part, "keep it in a typed array");
    const given = idsOf(ids, IDS);
    const stored = storedRows(rows, given, target);

    // Once the codes are written, nothing may refuse the scales or change their rows.
    for (const each of [...parts, ...stored]) each.checkAlive();
    const [picks, scales] = parts.length > 1 ? [given, stored[1]].map(snapshot) : [given];
    const how = { axis: 0, mode, fromEnd: fromEnd ?? false };
    for (const [i, part] of parts.entries())
      scatter(SLICES_ON_AXIS, part, picks, i > 0 ? scales : stored[0], how);
    return table;
  });
}
