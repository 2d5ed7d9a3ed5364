// How each read finds its elements. Its write finds the same ones.
import {
  ndgGatherElements,
  ndgGatherNd,
  ndgGatherSlices,
  ndgIndex,
  ndgTake,
  ndgTakeAlongAxis,
} from "../../generated/boundary.js";
import { indicesOf } from "../arguments/indices.js";
import { readItems } from "../arguments/items.js";
import { GATHER_OPTIONS, readAxis, readBatchDims } from "../arguments/options.js";
import { WRITE_OPTIONS } from "../arguments/writes.js";
import { term } from "../errors/fault.js";
import { readInteger, readIntegers } from "../tensor/shapes.js";
import { runsOfSubscript, runsOnAxis } from "./few-runs.js";

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { Rule } from "../arguments/options.js"
 * @import { View } from "../tensor/view.js"
 * @import { Runs } from "./few-runs.js"
 */

/**
 * Gives an operation's arguments.
 * @typedef {(x: View, indices: unknown, options: any, rule: Rule) => { x: View, [name: string]: any }} ArgumentReader
 *
 * @typedef {object} Addressing
 * @property {Operation<any>} operation
 * @property {ArgumentReader} read
 * @property {string[]} readOptions
 * @property {string[]} writeOptions
 * @property {((args: any) => Runs | null) | undefined} findRuns For one that can pick whole rows, and
 *   so read a quantised table.
 * @property {boolean} [fromEnd] Its default, where that is not the mode's.
 * @property {number} [arithmetic] The ndg_arithmetic of its write, where that is not the core's.
 */

/** @type {(operation: Operation<any>, options: string[], read: ArgumentReader, findRuns?: Addressing["findRuns"]) => Addressing} */
function addressing(operation, options, read, findRuns) {
  const readOptions = [...options, ...GATHER_OPTIONS];
  return { operation, read, readOptions, writeOptions: [...options, ...WRITE_OPTIONS], findRuns };
}

/** @type {ArgumentReader} */
function readTake(x, indices, options, rule) {
  const axis = options.axis == null ? null : readAxis(options.axis);
  return {
    x,
    axis,
    batchDims: readBatchDims(options.batchDims),
    indices: indicesOf(indices),
    rule,
  };
}

const TAKE_OPTIONS = ["axis", "batchDims"];
export const SLICES_ON_AXIS = addressing(ndgTake, TAKE_OPTIONS, readTake, runsOnAxis);

/** @type {(operation: Operation<any>, usualAxis: number) => Addressing} */
const elements = (operation, usualAxis) =>
  addressing(operation, ["axis"], (x, indices, { axis }, rule) => {
    return { x, axis: readAxis(axis, usualAxis), indices: indicesOf(indices), rule };
  });

export const ALONG_AXIS = /* @__PURE__ */ elements(ndgTakeAlongAxis, -1);
export const ELEMENTS = /* @__PURE__ */ elements(ndgGatherElements, 0);

/** @type {(tuplesFirst: boolean) => Addressing} */
const tuples = (tuplesFirst) =>
  addressing(ndgGatherNd, ["batchDims"], (x, indices, options, rule) => {
    const batchDims = readBatchDims(options.batchDims);
    return { x, batchDims, tuplesFirst, indices: indicesOf(indices), rule };
  });

export const TUPLES = /* @__PURE__ */ tuples(false);
/** The tuples lie on the first axis of the indices, as in TVM. */
export const TUPLES_FIRST = /* @__PURE__ */ tuples(true);

/** @type {(integersFirst: boolean, read?: (items: unknown) => ReadItem[]) => Addressing} */
export function subscripts(integersFirst, readAll = readItems) {
  /** @type {ArgumentReader} */
  const read = (x, items, _, rule) => ({ x, items: readAll(items), integersFirst, rule });
  return addressing(ndgIndex, [], read, runsOfSubscript);
}

export const SUBSCRIPT = /* @__PURE__ */ subscripts(false);

const WINDOW_LISTS = ["offsetDims", "collapsedSliceDims", "startIndexMap", "sliceSizes"];
const BATCH_LISTS = ["operandBatchingDims", "startIndicesBatchingDims"];

/** @type {ArgumentReader} */
function readWindows(x, given, options, rule) {
  const starts = indicesOf(given, term("starts"));
  const last = Math.max(starts.shape.length - 1, 0);
  /** @type {Record<string, unknown>} */
  const slicing = {
    indexVectorDim: readInteger(options.indexVectorDim ?? last, term("indexVectorDim")),
  };
  for (const name of [...WINDOW_LISTS, ...BATCH_LISTS]) {
    const values = options[name] ?? (BATCH_LISTS.includes(name) ? [] : undefined);
    slicing[name] = { values: readIntegers(values, term(name)) };
  }
  return { x, starts, slicing, rule };
}

const windows = () => ({
  ...addressing(ndgGatherSlices, [...WINDOW_LISTS, ...BATCH_LISTS, "indexVectorDim"], readWindows),
  fromEnd: false,
});

export const WINDOWS = /* @__PURE__ */ windows();
