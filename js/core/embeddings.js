// Embedding lookups and bags. Ids become row numbers first, so nothing is read or written for a call
// that fails.
import { REDUCTIONS, readBags } from "./bags.js";
import { FLOAT32, INT32, kindFor } from "./dtypes.js";
import { newArray, takeRows } from "./engine.js";
import { fault, speaking, term } from "./errors.js";
import { viewOf } from "./forms.js";
import { indicesOf } from "./indices.js";
import { MAX_RANK, rankFault } from "./nested.js";
import {
  FILL,
  FILL_ANYTHING,
  GATHER_OPTIONS,
  readIgnored,
  readOptions,
  readRule,
} from "./options.js";
import { overlap, readOut, targetIn } from "./out.js";
import { decodeInto } from "./pooling.js";
import { sizeOf } from "./shapes.js";
import { TABLE, tableOf } from "./tables.js";
import { Tensor } from "./tensor.js";
import { View, currentData, iota } from "./view.js";

/**
 * @import { Out } from "./out.js"
 * @import { Table } from "./tables.js"
 * @import { BagOptions, EmbeddingOptions, Fresh, TableLike, TensorLike } from "./types.js"
 *
 * @typedef {object} Lookup What to read from a table. It shares only `out` with the caller.
 * @property {Int32Array} rows The row for each id; -1 for one that is filled or ignored.
 * @property {number[]} shape Of the result, without its columns.
 * @property {Float64Array | null} starts Of each bag in `rows`, then its length. Null for no bags.
 * @property {Float32Array | null} weights
 * @property {number} reduction An ndg_reduction.
 * @property {number} fill
 * @property {Out | null} out
 */

const IDS = term("ids");
const BAG_OPTIONS = ["offsets", "reduce", "weights", "ignoreIndex", ...GATHER_OPTIONS];
const MAX_ROWS = 2 ** 31 - 1;

/**
 * Checks the arguments of `embedding`, or of `embeddingBag` if `pools`, and judges the ids.
 * @param {number} rowCount
 * @param {unknown} ids
 * @param {BagOptions | EmbeddingOptions | null | undefined} options
 * @param {boolean} pools
 * @returns {Lookup}
 */
export function readLookup(rowCount, ids, options, pools) {
  const given = /** @type {BagOptions} */ (
    readOptions(options, pools ? BAG_OPTIONS : GATHER_OPTIONS)
  );
  if (pools && REDUCTIONS.includes(/** @type {string} */ (given.mode))) {
    throw fault(TypeError, `unknown mode "${given.mode}"; mode is for ids, and reduce for the bag`);
  }
  const rule = readRule(given, FLOAT32, false);
  const picks = indicesOf(viewOf(ids, IDS, INT32));
  if (pools && rule.mode === FILL)
    throw fault(TypeError, 'a bag cannot use mode "fill"; skip an id with ignoreIndex');
  rule.ignored = readIgnored(given.ignoreIndex, picks, term("ignoreIndex"));
  if (rowCount > MAX_ROWS)
    throw fault(RangeError, `${TABLE} has ${rowCount} rows, above the limit of ${MAX_ROWS}`);
  if (!pools && picks.shape.length === MAX_RANK) throw rankFault(MAX_RANK + 1, "the result");
  const { shape, starts, weights, reduction } = pools
    ? readBags(picks, given)
    : { shape: picks.shape, starts: null, weights: null, reduction: 0 };
  const out = readOut(given.out, FLOAT32);
  const rows = takeRows(iota([rowCount], TABLE), picks, rule).data;
  return { rows, shape, starts, weights, reduction, fill: rule.fill?.[0] ?? 0, out };
}

/**
 * @param {Table} table
 * @param {Lookup} lookup
 * @returns {Tensor<any>}
 */
function runLookup(table, lookup) {
  const { out } = lookup;
  if (!lookup.starts && table.values.view.dtype === FLOAT32) {
    // There is nothing to decode.
    const rows = new View(lookup.rows, kindFor(INT32), INT32, lookup.shape, "");
    return takeRows(table.values.view, rows, { ...FILL_ANYTHING, fill: [lookup.fill] }, out);
  }
  const shape = [...lookup.shape, table.columns];
  const layout = { dtype: FLOAT32, kind: kindFor(FLOAT32), shape, length: sizeOf(shape) };
  const target = out && targetIn(out, layout);
  const inputs = [table.values, table.zeroPoints, table.scales].flatMap((part) =>
    part ? [currentData(part.view)] : [],
  );
  const result =
    target && !inputs.some((data) => overlap(data, target)) ? target : newArray(layout);
  decodeInto(table, lookup, result);
  if (target && target !== result) target.set(result);
  return out?.tensor ?? new Tensor(target ?? result, shape, FLOAT32.name);
}

/** @type {(table: TableLike, lookup: Lookup) => Tensor<Fresh<Float32Array>>} */
export const lookUp = (table, lookup) => runLookup(tableOf(table), lookup);

/**
 * The rows of `table` for `ids`, decoded to float32, with shape `ids.shape + [columns]`. `fromEnd`
 * is false by default.
 * @param {TableLike} table
 * @param {TensorLike} ids
 * @param {EmbeddingOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>>}
 */
export function embedding(table, ids, options) {
  return speaking("embedding", () => {
    const read = tableOf(table);
    const { view } = read.values;
    if (!view.onPlan) return runLookup(read, readLookup(read.rows, ids, options, false));
    const given = readOptions(options, GATHER_OPTIONS);
    return takeRows(
      view,
      indicesOf(ids, IDS),
      readRule(given, view.dtype, false),
      readOut(given.out, view.dtype),
    );
  });
}

/**
 * The sum, mean or maximum of each bag of rows, in float32, with shape `[bags, columns]`. Without
 * `offsets`, each row of 2-D `ids` is a bag, and 1-D `ids` are one bag. An empty bag gives zeros.
 * @param {TableLike} table
 * @param {TensorLike} ids
 * @param {BagOptions | null} [options]
 * @returns {Tensor<Fresh<Float32Array>>}
 */
export function embeddingBag(table, ids, options) {
  return speaking("embeddingBag", () => {
    const read = tableOf(table);
    if (read.values.view.onPlan)
      throw fault(TypeError, "a bag has no one source to explain; explain its embedding");
    return runLookup(read, readLookup(read.rows, ids, options, true));
  });
}
