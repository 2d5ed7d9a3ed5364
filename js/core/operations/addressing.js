// How each read finds its elements. Its write finds the same ones.
import {
  ndgGatherElements,
  ndgGatherNd,
  ndgGatherSlices,
  ndgIndex,
  ndgTake,
  ndgTakeAlongAxis,
} from "../../generated/boundary.js";
import { readTensor, viewOf } from "../arguments/forms.js";
import { indicesOf } from "../arguments/indices.js";
import { readItems } from "../arguments/items.js";
import { GATHER_OPTIONS, readAxis, readBatchDims, readOptions } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { readInteger, readIntegers } from "../arguments/shapes.js";
import { run } from "../binding/driver.js";
import { term } from "../errors/fault.js";
import { withMasksCounted } from "./subscript.js";
import { readTableRows } from "./table-rows.js";

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { View } from "../arguments/view.js"
 * @import { GatherOptions, Slicing } from "../types.js"
 */

/**
 * @typedef {object} Addressing
 * @property {Operation<any>} operation
 * @property {string[]} options Its own.
 * @property {boolean} [fromEnd] Its default, where that is not the mode's.
 * @property {(indices: unknown, options: any, keep: (view: View) => View) => object} read Gives the
 *   operation's arguments, other than `x` and the rule. Each tensor passes through `keep`.
 * @property {boolean} [picksRows] Whether it can pick whole rows, and so read a quantised table.
 * @property {number} [arithmetic] The ndg_arithmetic of its write, where that is not the core's.
 */

/** @type {Addressing} */
export const SLICES_ON_AXIS = {
  operation: ndgTake,
  options: ["axis", "batchDims"],
  picksRows: true,
  read: (indices, { axis, batchDims }, keep) => ({
    axis: axis == null ? null : readAxis(axis),
    batchDims: readBatchDims(batchDims),
    indices: keep(indicesOf(indices)),
  }),
};

/** @type {Addressing} */
export const ALONG_AXIS = {
  operation: ndgTakeAlongAxis,
  options: ["axis"],
  read: (indices, { axis }, keep) => ({
    axis: readAxis(axis, -1),
    indices: keep(indicesOf(indices)),
  }),
};

/** @type {Addressing} */
export const ELEMENTS = {
  operation: ndgGatherElements,
  options: ["axis"],
  read: (indices, { axis }, keep) => ({
    axis: readAxis(axis, 0),
    indices: keep(indicesOf(indices)),
  }),
};

/** @type {(tuplesFirst: boolean) => Addressing} */
const tuples = (tuplesFirst) => ({
  operation: ndgGatherNd,
  options: ["batchDims"],
  read: (indices, { batchDims }, keep) => ({
    batchDims: readBatchDims(batchDims),
    tuplesFirst,
    indices: keep(indicesOf(indices)),
  }),
});

export const TUPLES = /* @__PURE__ */ tuples(false);
/** The tuples lie on the first axis of the indices, as in TVM. */
export const TUPLES_FIRST = /* @__PURE__ */ tuples(true);

/** @type {(integersFirst: boolean, readSubscript?: (items: unknown) => ReadItem[]) => Addressing} */
export const subscripts = (integersFirst, readSubscript = readItems) => ({
  operation: ndgIndex,
  options: [],
  picksRows: true,
  read(given, _, keep) {
    const items = readSubscript(given).map(({ indices, mask, ...rest }) => ({
      ...rest,
      indices: indices && keep(indices),
      mask: mask && keep(mask),
    }));
    return { items, integersFirst };
  },
});

export const SUBSCRIPT = /* @__PURE__ */ subscripts(false);

/** @type {Addressing} */
export const WINDOWS = {
  operation: ndgGatherSlices,
  options: [
    "offsetDims",
    "collapsedSliceDims",
    "startIndexMap",
    "sliceSizes",
    "operandBatchingDims",
    "startIndicesBatchingDims",
    "indexVectorDim",
  ],
  fromEnd: false,
  read(given, options, keep) {
    const starts = keep(indicesOf(given, term("starts")));
    return { starts, slicing: readSlicing(options, starts) };
  },
};

/**
 * @param {Partial<Slicing>} given
 * @param {View} starts
 */
function readSlicing(given, starts) {
  /** @type {(name: Exclude<keyof Slicing, "indexVectorDim">, absent?: []) => { values: number[] }} */
  const listOf = (name, absent) => ({ values: readIntegers(given[name] ?? absent, term(name)) });
  const last = Math.max(starts.shape.length - 1, 0);
  return {
    indexVectorDim: readInteger(given.indexVectorDim ?? last, term("indexVectorDim")),
    offsetDims: listOf("offsetDims"),
    collapsedSliceDims: listOf("collapsedSliceDims"),
    startIndexMap: listOf("startIndexMap"),
    sliceSizes: listOf("sliceSizes"),
    operandBatchingDims: listOf("operandBatchingDims", []),
    startIndicesBatchingDims: listOf("startIndicesBatchingDims", []),
  };
}

/**
 * Runs a read.
 * @param {Addressing} addressing
 * @param {unknown} data
 * @param {unknown} indices
 * @param {GatherOptions | null | undefined} options
 * @returns {any}
 */
export function gather(addressing, data, indices, options) {
  const given = readOptions(options, [...addressing.options, ...GATHER_OPTIONS]);
  const x = addressing.picksRows ? readTensor(data) : viewOf(data);
  const args = Object.assign(
    addressing.read(indices, given, (view) => view),
    { x },
  );
  if (x.encoding) return readTableRows(addressing.operation, x, args, given);
  const wanted = readWanted(x, given, addressing);
  return run(
    addressing.operation,
    withMasksCounted(Object.assign(args, { rule: wanted.rule })),
    wanted,
  );
}
