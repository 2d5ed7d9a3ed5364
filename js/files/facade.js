// All that js/files/ may use of the core. Only this file knows the core's records of parsed arguments.
import {
  IOTA,
  arrayTypeFor,
  copied,
  dtypeNamed,
  elementsOf,
  findDtype,
  indicesOf,
  iota,
  readDot,
  readPicks,
  readRows,
  readRule,
  readSearch,
  readTensor,
  rowMajor,
  search,
  sizeOf,
  tableOf,
  takeRows,
} from "../generated/core.js";

/**
 * @import * as types from "../core/types.js"
 * @import { Tensor } from "../generated/core.js"
 */

/**
 * @typedef {types.AnyTable} AnyTable
 * @typedef {types.BagOptions} BagOptions
 * @typedef {types.DotOptions} DotOptions
 * @typedef {types.EmbeddingOptions} EmbeddingOptions
 * @typedef {types.RealDtype} RealDtype
 * @typedef {types.Lists} Lists
 * @typedef {types.Nearest} Nearest
 * @typedef {types.NearestOptions} NearestOptions
 * @typedef {types.TableDtype} TableDtype
 * @typedef {types.TableLike} TableLike
 * @typedef {types.TensorLike} TensorLike
 * @typedef {types.TensorObject} TensorObject
 * @typedef {import("../core/errors/fault.js").ErrorClass} ErrorClass
 * @typedef {ReturnType<typeof import("../generated/core.js").formatNamed>} Format
 */

/**
 * @template {RealDtype | null | undefined} D
 * @typedef {types.DtypeOption<D>} DtypeOption
 */

/**
 * The result of a lookup, for the dtype that was asked for.
 * @template {RealDtype | null | undefined} D
 * @typedef {Tensor<types.Converted<types.Fresh<Float32Array>, D>, types.ConvertedDtype<"float32", D>>} Rows
 */

/** @typedef {Tensor<types.Fresh<Float32Array>, "float32">} Scores */

// The public API.
export {
  ShapeError,
  Tensor,
  allocate,
  assign,
  embeddingDot,
  index,
  searchSorted,
  takeAlongAxis,
  topK,
  upload,
} from "../generated/core.js";

// Errors, and reading arguments.
export {
  DOT_OPTIONS,
  NEAREST_OPTIONS,
  fault,
  readBoolean,
  readInteger,
  readOptions,
  readShape,
  reportedAs,
  reportingAs,
  shown,
} from "../generated/core.js";

// Dtypes, stored formats and resident tables.
export {
  DISPOSE,
  adoptScales,
  findDtype,
  findFormat,
  formatNamed,
  rowBytes,
  sizeOf,
} from "../generated/core.js";

/**
 * The class of typed array that holds a dtype. A packed or block format is held as bytes.
 * @param {string} dtype
 */
export const arrayClassOf = (dtype) => arrayTypeFor(findDtype(dtype) ?? dtypeNamed("uint8")).Class;

/**
 * The columns that share a scale. Throws a ShapeError if the scales do not fit the table.
 * @param {unknown} table
 * @returns {number | null}
 */
export const blockSizeOf = (table) => tableOf(table).blockSize;

/**
 * The row that each id reads, or -1 if it reads none. Throws for an id that is refused.
 * @param {number} rowCount
 * @param {ReturnType<typeof readPicks>["ids"]} ids
 * @param {ReturnType<typeof readRule>} rule
 * @returns {Tensor<Int32Array>}
 */
const rowsFor = (rowCount, ids, rule) => takeRows(iota([rowCount], "table"), ids, rule);

/**
 * `rowsFor`, where a bag's mask may hide ids, which are then neither checked nor read.
 * @param {number} rowCount
 * @param {ReturnType<typeof readPicks>} picks
 */
function rowsForPicks(rowCount, { ids, bags, wanted: { rule } }) {
  if (!bags?.mask) return rowsFor(rowCount, ids, rule);
  // Pooling a table of no columns raises the core's own error for an id that the mask keeps.
  const columnless = tableOf({ data: new Float32Array(), shape: [rowCount, 0] });
  const { wanted } = readPicks(columnless, [], null, true);
  readRows(columnless, { ids, bags, normalize: false, wanted: { ...wanted, rule } });

  // So any id that would still be refused is a hidden one.
  const mayRefuse = rule.mode === readRule({}, IOTA).mode || rowCount === 0;
  const { mode } = mayRefuse ? readRule({ mode: "fill" }, IOTA) : rule;
  const rows = rowsFor(rowCount, ids, { ...rule, mode });
  const maskAt = elementsOf(bags.mask);
  for (let i = 0; i < rows.data.length; i++) if (Number(maskAt(i)) === 0) rows.data[i] = -1;
  return rows;
}

/**
 * Checks the arguments of `embedding` or `embeddingBag`, before any row is fetched. Arrays are copied,
 * since the caller may change them meanwhile.
 * @param {unknown} emptyTable Has the table's dtype and columns, and no rows.
 * @param {number} rowCount
 * @param {unknown} ids
 * @param {BagOptions | EmbeddingOptions | null | undefined} options
 * @param {boolean} isBag
 * @returns {{ rows: Tensor<Int32Array>, finish: (table: unknown, ids: unknown) => Tensor<any, any> }} The
 *   row that each id reads, or -1; and the rest of the call, given a table of those rows and ids
 * into it.
 */
export function prepareLookup(emptyTable, rowCount, ids, options, isBag) {
  const picks = readPicks({ ...tableOf(emptyTable), rows: rowCount }, ids, options, isBag);
  const bags = picks.bags && { ...picks.bags };
  for (const list of /** @type {const} */ (["offsets", "weights", "mask"]))
    if (bags?.[list]) bags[list] = copied(bags[list]);
  const rule = {
    ...readRule({ mode: "fill", fromEnd: false }, IOTA),
    fill: picks.wanted.rule.fill,
  };
  const wanted = { ...picks.wanted, rule };
  return {
    rows: rowsForPicks(rowCount, picks),
    finish: (table, newIds) =>
      readRows(tableOf(table), { ...picks, ids: indicesOf(newIds), bags, wanted }),
  };
}

/**
 * The same for `embeddingDot`.
 * @param {unknown} emptyTable
 * @param {number} rowCount
 * @param {TensorLike} query
 * @param {DotOptions} options
 * @returns {{ query: TensorObject & { shape: number[] }, rows: Tensor<Int32Array> | null }} A copy of
 *   the query, and the rows to score; null for all.
 */
export function prepareDot(emptyTable, rowCount, query, options) {
  const dot = readDot({ ...tableOf(emptyTable), rows: rowCount }, query, options);
  const { data, shape, dtype } = copied(dot.query);
  const copy = /** @type {TensorObject & { shape: number[] }} */ ({
    data,
    shape,
    dtype: dtype.name,
  });
  return { query: copy, rows: options.ids == null ? null : rowsFor(rowCount, dot.ids, dot.rule) };
}

/**
 * @typedef {object} PreparedSearch
 * @property {number} k
 * @property {number} rows How many are in use.
 * @property {Tensor<Int32Array> | null} ids The candidates, unless they are all those rows.
 * @property {(table: unknown, ids: unknown, rows: number) => Nearest} within Searches the first rows of
 *   another table, or those `ids` of it.
 */

/**
 * The same for `nearest`.
 * @type {(emptyTable: unknown, rowCount: number, query: unknown, k: unknown, options: NearestOptions) => PreparedSearch}
 */
export function prepareSearch(emptyTable, rowCount, query, k, options) {
  const read = readSearch({ ...tableOf(emptyTable), rows: rowCount }, query, k, options);
  const copy = { ...read, query: copied(read.query) };
  return {
    k: read.k,
    rows: read.rows,
    ids: read.ids && rowsFor(read.rows, read.ids, readRule({ fromEnd: false }, IOTA)),
    within: (table, ids, rows) =>
      search(tableOf(table, undefined, true), { ...copy, rows, ids: ids ? indicesOf(ids) : null }),
  };
}

/**
 * A table's format, and each of its tensors as row-major bytes.
 * @param {unknown} table
 */
export function partsOf(table) {
  const view = readTensor(table, "table");
  const { dtype, values } = tableOf(view);
  const { factors = [], blockSize = null } = view.encoding ?? {};
  const tensors = [{ name: "table", given: values }, ...factors].map(({ name, given }) => {
    // A Blob refuses shared memory.
    const { data, offset, shape, dtype } = given.owner ? rowMajor(given) : copied(given);
    const size = sizeOf(shape) * dtype.bytes;
    const bytes = new Uint8Array(
      /** @type {ArrayBuffer} */ (data.buffer),
      size && data.byteOffset + offset * dtype.bytes,
      size,
    );
    return { name, shape, dtype: dtype.name, width: dtype.bytes, bytes };
  });
  return { dtype, blockSize: factors.length > 0 ? blockSize : null, tensors };
}
