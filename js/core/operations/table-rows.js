// Whole rows of a quantised table, as a table: its codes and each factor are read alike.
import { NDG_ELLIPSIS, NDG_FILL, NDG_NEW_AXIS, ndgCopy } from "../../generated/boundary.js";
import { overlap } from "../tensor/arrays.js";
import { FLOAT32, isFloat } from "../tensor/dtypes.js";
import { codesFault } from "../tensor/encoding.js";
import { storedFormat } from "../tensor/formats.js";
import { readTensor } from "../arguments/forms.js";
import { isWholeSlice } from "../arguments/items.js";
import { readRule } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { sameShape } from "../tensor/shapes.js";
import { Tensor } from "../tensor/tensor.js";
import { fault, term } from "../errors/fault.js";
import { checkSubscript, withMasksCounted } from "./subscript.js";
import { runTogether } from "./together.js";
import { elementsOf } from "./views.js";

/**
 * @import { Encoding, Factor } from "../tensor/encoding.js"
 * @import { ReadItem } from "../arguments/items.js"
 * @import { View } from "../tensor/view.js"
 * @import { GatherOptions } from "../types.js"
 * @import { Read, Reader } from "./together.js"
 */

/** @param {ReadItem} item */
const keepsAll = (item) => item.type === NDG_ELLIPSIS || isWholeSlice(item);

/** @param {View} table */
const encodingOf = (table) => /** @type {Encoding} */ (table.encoding);

/**
 * A read's arguments, once it is known to pick whole rows on axis 0, as they suit a factor too.
 * @template {{ axis?: number | null, items?: ReadItem[] }} Args
 * @param {View} table
 * @param {Args} args
 * @returns {Args}
 */
function onFirstAxis(table, args) {
  const rank = table.shape.length;
  if (!args.items) {
    if (rank > 1 && (args.axis === 0 || args.axis === -rank)) return { ...args, axis: 0 };
  } else {
    const { items } = args;
    const picks = items.length > 0 && !keepsAll(items[0]) ? [items[0]] : [];
    const isOnRows = picks.every(
      ({ type, mask }) => rank > 1 && type !== NDG_NEW_AXIS && (mask?.shape.length ?? 1) === 1,
    );
    if (isOnRows && items.slice(picks.length).every(keepsAll)) {
      // The items that are left out may still be too many.
      checkSubscript({ ...args, items, x: table.codes() });
      return withMasksCounted({ ...args, items: picks, x: table.codes() });
    }
  }
  throw codesFault(table, ", so only its whole rows can be picked, on axis 0");
}

/**
 * What fills the codes and the scales of a row, so that it decodes to `fillValue`.
 * @type {(table: View, fillValue: any) => { codes: any, scales: number }}
 */
function fillsFor(table, fillValue) {
  const { format, factors } = encodingOf(table);
  if (format.name === "bit") {
    if (Math.abs(fillValue) === 1) return { codes: fillValue > 0 ? 255 : 0, scales: 1 };
    throw codesFault(table, `, so its ${term("fillValue")} must be 1 or -1`);
  }
  const hasScales = factors.some(({ name }) => name === "scales");
  const holdsFloats = !format.name.includes("int");
  const value = fillValue ?? (hasScales || holdsFloats ? NaN : 0);
  // A NaN scale spreads to its row, and a byte of ones is NaN in every packed float.
  if (Number.isNaN(value) && (hasScales || holdsFloats))
    return hasScales ? { codes: 0, scales: NaN } : { codes: 255, scales: 1 };
  if (value === 0 || !storedFormat(format.name)) return { codes: value, scales: 1 };
  const allowed = hasScales || holdsFloats ? "0 or NaN" : "0";
  throw codesFault(table, `, so its ${term("fillValue")} must be ${allowed}`);
}

/**
 * The `out` for a table's codes and for each factor. One that is no table takes only the codes.
 * @type {(table: View, out: unknown, fills: boolean) => unknown[]}
 */
function outsFor(table, out, fills) {
  if (out == null) return [];
  const view = readTensor(out, "out");
  const [ours, theirs] = [encodingOf(table), view.encoding];
  if (!theirs) {
    if (ours.factors.length === 0 || !overlap(view.data, table.data)) return [out];
    const problem = `out overlaps the codes of ${table.label}, which would lose their factors`;
    throw fault(TypeError, `${problem}; pass the table as out`);
  }
  /** @type {(factor: Factor, i: number) => boolean} */
  const suits = ({ name, blockSize, isSingle, given }, i) => {
    const other = theirs.factors[i];
    if (other?.name !== name || other.blockSize !== blockSize) return false;
    if (!other.isSingle) return !other.given.isCopy;
    return isSingle && !fills && Object.is(elementsOf(given)(0), elementsOf(other.given)(0));
  };
  const isAlike = ours.format === theirs.format && ours.factors.length === theirs.factors.length;
  if (isAlike && ours.factors.every(suits))
    return [view.codes(), ...theirs.factors.map((each) => (each.isSingle ? null : each.matrix))];
  const wanted = "the same dtype and factors, each in a typed array or the same single value";
  throw fault(TypeError, `out must be a table like ${table.label}, with ${wanted}`);
}

/**
 * The reads that pick rows of a table, and a function that makes a table of their results.
 * @param {Reader} reader
 * @param {View} table
 * @param {object} givenArgs The operation's other arguments, but for its rule.
 * @param {GatherOptions & { dtype?: unknown }} options
 * @returns {{ reads: Read[], assemble: (results: Tensor<any>[]) => Tensor<any> }}
 */
export function rowReads(reader, table, givenArgs, { mode, fromEnd, fillValue, out, dtype }) {
  const args = onFirstAxis(table, givenArgs);
  if (dtype != null) throw codesFault(table, ", so it cannot be given a dtype");
  const { format, shape, factors, blockSize } = encodingOf(table);
  const fills = readRule({ mode, fromEnd }, FLOAT32).mode === NDG_FILL;
  const fill = fills ? fillsFor(table, fillValue) : { codes: 0, scales: 1 };
  const outs = outsFor(table, out, fills);

  /** @type {(x: View, part: number, fillValue: any, dtype?: string) => Read} */
  const readOf = (x, part, fillValue, dtype) => {
    const out = /** @type {any} */ (outs[part]);
    const wanted = readWanted(x, { mode, fromEnd, fillValue, dtype, out });
    return { reader, args: { ...args, x, rule: wanted.rule }, wanted };
  };
  /** @type {Read[]} */
  const reads = factors.map(({ name, given, matrix, isSingle }, i) => {
    if (isSingle && !fills && !outs[i + 1])
      return { reader: { operation: ndgCopy }, args: { x: given }, wanted: readWanted(given, {}) };
    const x = !outs[i + 1] && sameShape(given.shape, shape.slice(0, -1)) ? given : matrix;
    const needsNaN = fills && name === "scales" && !isFloat(given.dtype);
    const filler = name === "scales" ? fill.scales : 0;
    return readOf(x, i + 1, fills ? filler : null, needsNaN ? "float32" : undefined);
  });
  reads.unshift(readOf(table.codes(), 0, fill.codes));

  /** @param {Tensor<any>[]} results */
  const assemble = ([codes, ...rest]) => {
    if (out instanceof Tensor && outs[0] !== out) return out;
    const sizes = [...codes.shape.slice(0, -1), ...shape.slice(-1)];
    const result = new Tensor(codes.data, sizes, format.name);
    for (const [i, { name }] of factors.entries()) Object.assign(result, { [name]: rest[i] });
    return blockSize === null ? result : Object.assign(result, { blockSize });
  };
  return { reads, assemble };
}

/** @type {(...args: Parameters<typeof rowReads>) => Tensor<any>} */
export function readTableRows(reader, table, args, options) {
  const { reads, assemble } = rowReads(reader, table, args, options);
  return assemble(runTogether(reads));
}
