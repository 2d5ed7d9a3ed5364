// Rows of a table, decoded or pooled.
import { NDG_MAX_TABLE_ROWS, ndgDot, ndgEmbed, ndgPool } from "../../generated/boundary.js";
import {
  IDS,
  OWN_ROWS_OPTIONS,
  checkRowCount,
  idsOf,
  readNormalize,
  readPicks,
} from "../arguments/bags.js";
import { FLOAT32 } from "../tensor/dtypes.js";
import { formatNamed } from "../tensor/formats.js";
import { realsOf, viewOf } from "../arguments/forms.js";
import { MODE_OPTIONS, readOptions } from "../arguments/options.js";
import { checkResult, readWanted } from "../arguments/result.js";
import { sizeOf, stridesOf } from "../tensor/shapes.js";
import { TABLE, tableOf } from "../arguments/tables.js";
import { iota } from "../tensor/view.js";
import { copyOf, run } from "../binding/driver.js";
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list } from "../errors/phrases.js";
import { takeRows } from "./gather.js";
import { copied } from "./views.js";

/**
 * @import { Picks } from "../arguments/bags.js"
 * @import { Table } from "../arguments/tables.js"
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { BagOptions, Converted, ConvertedDtype, DotOptions, DtypeOption, EmbeddingOptions,
 *   RealDtype, Fresh, KnownDtype, Lists, TableLike, TensorLike } from "../types.js"
 */

/**
 * @param {Table} table
 * @param {Picks} picks
 * @returns {Tensor<any>}
 */
export function readRows(table, { ids, bags, normalize, wanted }) {
  const { rule } = wanted;
  // With nothing to decode this is a take, which also rounds only once.
  const isTake = !table.isEncoded && (table.dtype === "float32" || wanted.dtype !== FLOAT32);
  if (!bags && !normalize && isTake) return takeRows(table.values, ids, rule, wanted);
  const args = { table, ids, rule, normalize };
  return bags ? run(ndgPool, { ...args, bags }, wanted) : run(ndgEmbed, args, wanted);
}

/** @type {(a: number, b: number) => number} */
const commonDivisor = (a, b) => (b === 0 ? Math.abs(a) : commonDivisor(b, a % b));

/**
 * A table in the storage of a view with three axes, and the id in it of each `x[b, i]`. Its rows are
 * evenly spaced, so it may have more between them.
 * @type {(view: View) => [table: View, ids: View | null]}
 */
function ownRows(view) {
  const [bags, rows, columns] = view.shape;
  // An axis of one entry may have any stride, so it does not say how far apart the rows are.
  const [bagStride, rowStride, stride] = stridesOf(view).map((each, axis) =>
    view.shape[axis] > 1 && sizeOf(view.shape) > 0 ? each : 0,
  );
  if (bags === 1 || rows === 1 || bagStride === rows * rowStride)
    return [
      view.restrided([bags * rows, columns], [rows === 1 ? bagStride : rowStride, stride]),
      null,
    ];
  const spacing = commonDivisor(bagStride, rowStride);
  const steps = [bagStride / spacing, rowStride / spacing];
  const reaches = steps.map((step, axis) => step * (view.shape[axis] - 1));
  const first = -Math.min(reaches[0], 0) - Math.min(reaches[1], 0);
  const count = Math.abs(reaches[0]) + Math.abs(reaches[1]) + 1;
  if (count > NDG_MAX_TABLE_ROWS) return ownRows(copied(view));
  const ids = iota([count], "").restrided([bags, rows], steps, first);
  return [
    view.restrided([count, columns], [spacing, stride], view.offset - first * spacing),
    idsOf(copyOf(ids), IDS).restrided([bags, rows], null),
  ];
}

/**
 * Pools each `x[b]` as a bag of its own rows.
 * @param {unknown} x
 * @param {BagOptions | null | undefined} options
 */
function poolOwnRows(x, options) {
  const given = readOptions(options, OWN_ROWS_OPTIONS);
  const view = viewOf(x);
  const { shape } = view;
  if (shape.length !== 3) {
    const wanted = "have shape [bags, rows, columns]";
    throw fault(ShapeError, `without ids, x must ${wanted}, not ${list(shape)}`);
  }
  const [bags, rows, columns] = shape;
  const dtype = formatNamed(view.dtype.name).name;
  const outline = { rows: bags * rows, columns, values: view, dtype };
  const picks = readPicks(outline, iota([bags, rows], "x.shape[:2]"), given, true);
  const [table, ids] = ownRows(view);
  return readRows(tableOf(table), ids ? { ...picks, ids } : picks);
}

/**
 * Looks up one row of `table` for each id, and gives the rows in float32, decoding them if the
 * table is quantised. The result has the shape of `ids`, with the columns as one more axis.
 * `fromEnd` is false by default, so a negative id is an error.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embedding(table, [2, 0]).toArray(); // => [[3, 4], [1, 0]]
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike} ids
 * @param {EmbeddingOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>}
 */
export function embedding(table, ids, options) {
  return reportingAs("embedding", () => {
    const read = tableOf(table);
    return readRows(read, readPicks(read, ids, options, false));
  });
}

/**
 * Looks up groups of rows, called bags, and gives the mean, sum or maximum of each, in float32,
 * with shape `[bags, columns]`. Each inner list of `ids` is a bag; a flat list is one bag, unless
 * `offsets` divides it. If `ids` is null, `table` has three axes and each `table[b]` is a bag of
 * its own rows. An empty bag gives zeros.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embeddingBag(table, [[0, 2], [1]]).toArray(); // => [[2, 2], [0, 1]]
 * @template {RealDtype | null | undefined} [D=undefined]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike | Lists | null} ids
 * @param {BagOptions & DtypeOption<D> | null} [options]
 * @returns {Tensor<Converted<Fresh<Float32Array>, D>, ConvertedDtype<"float32", D>>}
 */
export function embeddingBag(table, ids, options) {
  return reportingAs("embeddingBag", () => {
    if (ids === null) return poolOwnRows(table, options);
    const read = tableOf(table);
    return readRows(read, readPicks(read, ids, options, true));
  });
}

export const DOT_OPTIONS = ["ids", "normalize", ...MODE_OPTIONS, "out"];

/**
 * Refuses a query that is not as long as a row.
 * @type {(table: Pick<Table, "columns">, shape: number[]) => void}
 */
export function checkQuery({ columns }, shape) {
  if (shape.at(-1) === columns) return;
  const wanted = `${columns} entries on its last axis, one for each column of the table`;
  throw fault(ShapeError, `query must have ${wanted}, but has shape ${list(shape)}`);
}

/** @type {(table: Pick<Table, "columns" | "dtype">, given: unknown) => View} */
export function queryFor(table, given) {
  const query = realsOf(given, "query", table.dtype.endsWith("float16"));
  checkQuery(table, query.shape);
  return query;
}

/**
 * Reads the arguments of `embeddingDot`.
 * @param {Pick<Table, "rows" | "columns" | "values" | "dtype">} table
 * @param {unknown} givenQuery
 * @param {DotOptions} options
 */
export function readDot(table, givenQuery, options) {
  const query = queryFor(table, givenQuery);
  checkRowCount(table);
  const ids = options.ids == null ? iota([table.rows], "") : idsOf(options.ids, IDS);
  const normalize = readNormalize(options);
  const wanted = readWanted(table.values, options, false, true);
  const shape = [...query.shape.slice(0, -1), ...ids.shape];
  checkResult(shape, wanted);
  return { query, ids, normalize, shape, ...wanted };
}

/**
 * Scores every row of `table`, or just the rows `ids`, by its dot product with `query`, in float32.
 * Several queries give one list of scores each. A quantised table is never decoded as a whole.
 * @example
 * const table = { data: Float32Array.of(1, 0, 0, 1, 3, 4), shape: [3, 2] };
 * embeddingDot(table, [1, 2]).toArray(); // => [1, 2, 11]
 * @template {string} [N=string]
 * @param {TableLike & KnownDtype<N>} table
 * @param {TensorLike} query
 * @param {DotOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>, "float32">}
 */
export function embeddingDot(table, query, options) {
  return reportingAs("embeddingDot", () => {
    const given = readOptions(options, DOT_OPTIONS);
    const read = tableOf(table, TABLE, true);
    const dot = readDot(read, query, given);
    return run(ndgDot, { ...dot, table: read }, { out: dot.out });
  });
}
