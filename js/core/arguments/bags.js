// Reads the ids for a table, and how they are grouped into bags, weighted and reduced.
import {
  NDG_FILL,
  NDG_MAX,
  NDG_MAX_TABLE_ROWS,
  REDUCTION_NAMES,
} from "../../generated/boundary.js";
import { ShapeError } from "../errors/classes.js";
import { fault, term } from "../errors/fault.js";
import { MASK, list, shapesOf } from "../errors/phrases.js";
import { FLOAT64, INT32, isFloat } from "../tensor/dtypes.js";
import { realsOf, viewOf } from "./forms.js";
import { indicesOf } from "./indices.js";
import { isRagged, joinLists } from "./nested.js";
import { GATHER_OPTIONS, ignoring, readBoolean, readChoice, readOptions } from "./options.js";
import { checkResult, readWanted } from "./result.js";
import { sameShape, sizeOf, stridesOf } from "../tensor/shapes.js";
import { TABLE } from "./tables.js";

/**
 * @import { Bags } from "../../generated/boundary.js"
 * @import { BagOptions, DtypeOption, EmbeddingOptions } from "../types.js"
 * @import { Wanted } from "./result.js"
 * @import { Table } from "./tables.js"
 * @import { View } from "../tensor/view.js"
 */

/**
 * @typedef {object} Picks What to read from a table.
 * @property {View} ids
 * @property {Bags | null} bags
 * @property {boolean} normalize
 * @property {Wanted} wanted
 */

export const IDS = term("ids");
const WEIGHTS = term("weights");
const BAG_REDUCTIONS = REDUCTION_NAMES.slice(0, NDG_MAX + 1);
const ROW_OPTIONS = ["normalize", ...GATHER_OPTIONS];
const BAG_OPTIONS = ["offsets", "reduce", "weights", "mask", "ignoreIndex", ...ROW_OPTIONS];
// What remains for bags of the data's own rows, which have no ids.
export const OWN_ROWS_OPTIONS = ["reduce", "weights", "mask", "normalize", "out", "dtype"];

/**
 * @param {View} ids
 * @param {View} offsets
 */
function checkOffsets(ids, offsets) {
  /** @param {string} rule */
  const misfit = (rule) => fault(ShapeError, `${rule}; ${shapesOf([ids, offsets])}`);
  if (ids.shape.length !== 1 || offsets.shape.length !== 1)
    throw misfit(`with offsets, both they and ${ids.label} must be 1-D`);
  const [[idCount], [bagCount], [stride]] = [ids.shape, offsets.shape, stridesOf(offsets)];
  const startOf = (/** @type {number} */ bag) => offsets.data[offsets.offset + bag * stride];
  offsets.checkAlive();
  if (Number(bagCount > 0 ? startOf(0) : idCount) !== 0) throw misfit("offsets must start at 0");
  for (let bag = 1; bag < bagCount && stride !== 0; bag++) {
    if (startOf(bag) >= startOf(bag - 1) && startOf(bag) <= idCount) continue;
    const found = `offsets[${bag}] is ${startOf(bag)}`;
    throw misfit(`offsets must never decrease or pass ${idCount}, but ${found}`);
  }
}

/**
 * Reads weights or a mask, which have an entry for each id.
 * @param {unknown} given
 * @param {View} ids
 * @param {string} label
 * @param {string} entry What one is called.
 * @param {boolean} [mayBeBits]
 */
function readEntries(given, ids, label, entry, mayBeBits) {
  if (given == null) return null;
  const isLists =
    Array.isArray(given) && (isRagged(given) || (ids.listStarts && Array.isArray(given[0])));
  const view = realsOf(isLists ? joinLists(given, label, FLOAT64) : given, label, mayBeBits);
  const { shape, listStarts } = view;
  const count = sizeOf(ids.shape);
  let fits = sameShape(shape, ids.shape) || sameShape(shape, [count]);
  if (fits && listStarts) {
    const bags = ids.listStarts?.length ?? (ids.shape.length === 2 ? ids.shape[0] : 0);
    const startOf = (/** @type {number} */ bag) => ids.listStarts?.[bag] ?? bag * ids.shape[1];
    fits = listStarts.length === bags && listStarts.every((start, bag) => start === startOf(bag));
  }
  if (fits) return view;
  const wanted = `one ${entry} for each id${listStarts ? ", in lists as long as theirs" : ""}`;
  throw fault(ShapeError, `there must be ${wanted}; ${shapesOf([ids, view])}`);
}

/**
 * @param {View} ids
 * @param {BagOptions} given
 * @param {boolean} isShort Whether the table is of 16-bit floats.
 * @returns {Bags}
 */
function readBags(ids, given, isShort) {
  const reduction = readChoice(given.reduce ?? "mean", BAG_REDUCTIONS, term("reduce"));
  const starts = given.offsets ?? ids.listStarts;
  const offsets = starts == null ? null : idsOf(starts, "offsets");
  const { shape } = offsets ?? ids;
  if (offsets) checkOffsets(ids, offsets);
  else if (shape.length !== 1 && shape.length !== 2)
    throw fault(ShapeError, `${ids.label} must be 1-D or 2-D, not ${list(shape)}`);
  if (given.weights != null && reduction === NDG_MAX)
    throw fault(TypeError, `${WEIGHTS} cannot go with ${term("reduce")} "max"`);
  const count = offsets || shape.length === 2 ? shape[0] : 1;
  const weights = readEntries(given.weights, ids, WEIGHTS, "weight", isShort);
  const mask = readEntries(given.mask, ids, MASK, "entry of the mask");
  return { count, offsets, weights, mask, reduction };
}

/** @type {(given: unknown, label: string) => View} */
export const idsOf = (given, label) => indicesOf(viewOf(given, label, INT32));

/** @param {{ normalize?: unknown }} options */
export const readNormalize = ({ normalize }) => readBoolean(normalize ?? false, "normalize");

/** @param {{ rows: number }} table */
export function checkRowCount({ rows }) {
  if (rows <= NDG_MAX_TABLE_ROWS) return;
  throw fault(RangeError, `${TABLE} has ${rows} rows, above the limit of ${NDG_MAX_TABLE_ROWS}`);
}

/**
 * Reads the arguments of `embedding`, or of `embeddingBag` if `pools`.
 * @param {Pick<Table, "rows" | "columns" | "values" | "dtype">} table
 * @param {unknown} givenIds
 * @param {BagOptions | EmbeddingOptions | null | undefined} options
 * @param {boolean} pools
 * @returns {Picks}
 */
export function readPicks(table, givenIds, options, pools) {
  const given = /** @type {BagOptions & DtypeOption} */ (
    readOptions(options, pools ? BAG_OPTIONS : ROW_OPTIONS)
  );
  if (pools && REDUCTION_NAMES.includes(/** @type {string} */ (given.mode)))
    throw fault(TypeError, `unknown mode "${given.mode}"; mode is for ids, and reduce for the bag`);
  const normalize = readNormalize(given);
  const decodes = pools || normalize || table.dtype !== (given.dtype ?? "float32");
  const wanted = readWanted(table.values, given, false, decodes);
  if ((pools || normalize) && !isFloat(wanted.dtype) && /int32|64/.test(table.dtype)) {
    const problem = `the result is worked out in float32, which does not hold every ${table.dtype}`;
    throw fault(TypeError, `${problem}, so dtype cannot be ${wanted.dtype.name}`);
  }
  const inLists = pools && given.offsets == null && isRagged(givenIds);
  const ids = idsOf(inLists ? joinLists(givenIds, IDS, INT32) : givenIds, IDS);
  if (pools && wanted.rule.mode === NDG_FILL)
    throw fault(TypeError, 'a bag cannot use mode "fill"; skip an id with ignoreIndex or mask');
  wanted.rule = ignoring(wanted.rule, given.ignoreIndex, ids, term("ignoreIndex"));
  checkRowCount(table);
  const bags = pools ? readBags(ids, given, table.dtype.endsWith("float16")) : null;
  checkResult([...(bags ? [bags.count] : ids.shape), table.columns], wanted);
  return { ids, bags, normalize, wanted };
}
