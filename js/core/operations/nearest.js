// The search for a table's closest rows.

import { METRIC_NAMES, NDG_HAMMING, ndgNearest } from "../../generated/boundary.js";
import { IDS, checkRowCount, idsOf } from "../arguments/bags.js";
import { readTensor } from "../arguments/forms.js";
import { maskOf } from "../arguments/indices.js";
import { readChoice, readOptions, readRule } from "../arguments/options.js";
import { TABLE, firstRows, tableOf } from "../arguments/tables.js";
import { countTrue, run } from "../binding/driver.js";
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list, shapesOf } from "../errors/phrases.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { FLOAT32, IOTA } from "../tensor/dtypes.js";
import { readInteger, sameShape } from "../tensor/shapes.js";
import { Tensor } from "../tensor/tensor.js";
import { iota } from "../tensor/view.js";
import { checkQuery, queryFor } from "./embeddings.js";
import { takeRows } from "./gather.js";
import { encode } from "./quantize.js";
import { positionsOf } from "./subscript.js";

/**
 * @import { Table } from "../arguments/tables.js"
 * @import { Arena } from "../binding/arena.js"
 * @import { View } from "../tensor/view.js"
 * @import { KnownDtype, Nearest, NearestOptions, TableLike } from "../types.js"
 *
 * @typedef {object} Search
 * @property {View} query For the Hamming distance, its bytes.
 * @property {number} k
 * @property {number} metric
 * @property {number} rows How many are in use.
 * @property {View | null} ids The candidates, unless they are all those rows.
 */

export const NEAREST_OPTIONS = ["metric", "mask", "ids", "rows"];

/** @type {(table: Pick<Table, "columns" | "dtype">, given: unknown) => View} */
function bitsOf(table, given) {
  if (table.dtype !== "bit")
    throw fault(TypeError, `the metric "hamming" needs a table of dtype bit, not ${table.dtype}`);
  const query = readTensor(given, "query");
  if (query.encoding?.format.name === "bit")
    return (checkQuery(table, query.encoding.shape), query.codes());
  if (
    query.dtype.name === "uint8" &&
    Number(query.shape.at(-1)) * 8 === table.columns &&
    table.columns > 0
  )
    throw fault(
      ShapeError,
      'query seems to be packed bits; pass { data, shape, dtype: "bit" }, with a shape that counts them',
    );
  return readTensor(encode(queryFor(table, query), "bit"), "query").codes();
}

/**
 * The ids that a mask keeps: those of a list, or else any.
 * @type {(given: unknown, ids: View | null, rows: number) => View}
 */
function thinned(given, ids, rows) {
  const mask = maskOf(given);
  if (!sameShape(mask.shape, [rows]))
    throw fault(
      ShapeError,
      `mask must have a flag for each of the ${rows} rows in use, but has shape ${list(mask.shape)}`,
    );
  if (!ids) return positionsOf(mask, countTrue(mask));
  if (ids.shape.length > 1)
    throw fault(TypeError, "mask cannot go with a list of ids for each query");
  const rule = readRule({ fromEnd: false }, IOTA);
  const flags = maskOf(takeRows(mask.but({ role: "data" }), ids, rule));
  const kept = takeRows(ids.but({ role: "data" }), positionsOf(flags, countTrue(flags)), rule);
  return idsOf(kept, IDS);
}

/**
 * Reads the arguments of `nearest`.
 * @type {(table: Pick<Table, "rows" | "columns" | "dtype">, query: unknown, k: unknown, options: NearestOptions) => Search}
 */
export function readSearch(table, givenQuery, givenK, options) {
  const metric = readChoice(options.metric ?? "cosine", METRIC_NAMES, "metric");
  const [k, rows] = [readInteger(givenK, "k"), readInteger(options.rows ?? table.rows, "rows")];
  if (k < 0) throw fault(RangeError, `k must be 0 or more, not ${k}`);
  if (rows < 0 || rows > table.rows)
    throw fault(ShapeError, `rows must be from 0 to the table's ${table.rows}, not ${rows}`);
  checkRowCount({ rows });
  if (metric !== NDG_HAMMING && Object(givenQuery).dtype === "bit")
    throw fault(
      TypeError,
      'a query of bits needs the metric "hamming"; for another, pass its numbers',
    );
  const query = (metric === NDG_HAMMING ? bitsOf : queryFor)(table, givenQuery);
  const ids = options.ids == null ? null : idsOf(options.ids, IDS);
  if (
    ids &&
    ids.shape.length !== 1 &&
    !sameShape(ids.shape, [...query.shape.slice(0, -1), Number(ids.shape.at(-1))])
  )
    throw fault(
      ShapeError,
      `ids must be one list, or have one for each query; ${shapesOf([query, ids])}`,
    );
  return {
    query,
    k,
    metric,
    rows,
    ids: options.mask == null ? ids : thinned(options.mask, ids, rows),
  };
}

/** @type {(table: Table, search: Search) => Nearest} */
export function search(table, { query, k, metric, rows, ids }) {
  /** @type {any} */
  let data;
  /** @param {Arena} arena */
  const collect = (arena) =>
    void (data = arena.copyOut(arrayTypeFor(FLOAT32), arena.report.floats, arena.report.count));
  const args = {
    table: firstRows(table, rows),
    ids: ids ?? iota([rows], ""),
    query,
    k,
    metric,
  };
  const indices = run(ndgNearest, args, { collect });
  return { indices, scores: new Tensor(data, [...indices.shape], "float32") };
}

/**
 * Finds the `k` rows of `table` that are closest to `query`, best first, by their cosine unless
 * `metric` says otherwise. The answer is exact. Several queries give one list each.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * const { indices, scores } = nearest(table, [0, 2], 2, { metric: "dot" });
 * indices.toArray(); // => [2, 1]
 * scores.toArray(); // => [8, 2]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TableLike} query
 * @param {number} k
 * @param {NearestOptions | null} [options]
 * @returns {Nearest}
 */
export function nearest(table, query, k, options) {
  return reportingAs("nearest", () => {
    const read = tableOf(table, TABLE, true);
    return search(read, readSearch(read, query, k, readOptions(options, NEAREST_OPTIONS)));
  });
}
