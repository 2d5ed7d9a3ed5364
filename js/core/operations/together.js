// Reads whose arguments are ready: one, or several that succeed or fail together, though their outs
// may overlap their inputs.
import { ndgCopy } from "../../generated/boundary.js";
import { restoringOnError, storeEntries } from "../arguments/entries.js";
import { footprintOf, meetingPairs, shareBytes } from "../arguments/footprints.js";
import { viewOf } from "../arguments/forms.js";
import { checkResult } from "../arguments/result.js";
import { describe, run } from "../binding/driver.js";
import { fault } from "../errors/fault.js";
import { STRING, hasStorage } from "../tensor/dtypes.js";
import { readRuns } from "./few-runs.js";

/**
 * @import { Footprint } from "../arguments/footprints.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { Form } from "../binding/driver.js"
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { Addressing } from "./addressing.js"
 */

/**
 * @typedef {Pick<Addressing, "operation"> & Partial<Pick<Addressing, "findRuns">>} Reader
 * @typedef {{ reader: Reader, args: { x: View, [name: string]: any }, wanted: Wanted }} Read
 *
 * @typedef {object} Store Entries that have been picked from an Array, and the Array that gets them.
 * @property {unknown[]} source
 * @property {unknown[]} picked
 * @property {unknown[]} out
 * @property {string} label Of the source.
 */

/** @type {(reader: Reader, args: Read["args"], form: Form, runs?: import("./few-runs.js").Runs | null) => Tensor<any>} */
export const runRead = (reader, args, form, runs = reader.findRuns?.(args)) =>
  (runs && readRuns(args.x, runs, form)) ?? run(reader.operation, args, form);

/** @type {(use: { user: any }) => any} What the store or the read that has this out takes from. */
const sourceOf = ({ user }) => user.source ?? user.args.x;

/**
 * Whether two outs are one, which gets the same values twice: an array may stand under two keys.
 * @type {(a: Footprint, b: Footprint) => boolean}
 */
function isRepeat(a, b) {
  const [first, second] = [a, b].map(sourceOf);
  /** @type {(source: any, use: Footprint) => string} */
  const layoutOf = ({ shape, strides, offset }, { start, width, axes }) =>
    JSON.stringify([shape, strides, offset, start, width, axes]);
  const isSame = (first.data ?? first) === (second.data ?? second);
  return isSame && layoutOf(first, a) === layoutOf(second, b);
}

/**
 * Refuses outs of which one would overwrite another. Returns whether one may overwrite an input.
 * @type {(reads: Read[], stores: Store[]) => boolean}
 */
function checkOverlaps(reads, stores) {
  const uses = stores.map((store) => footprintOf(store.out, store));
  const inputs = new Set();
  for (const read of reads) {
    for (const view of read.reader.operation.tensorsOf(read.args)) {
      if (view && !view.isCopy && hasStorage(view.dtype) && view.dtype !== STRING) inputs.add(view);
    }
    const { out } = read.wanted;
    if (out) uses.push(footprintOf(out.strings ?? out.view, read));
  }
  for (const view of inputs) uses.push(footprintOf(view, null));
  let crosses = false;
  for (const [a, b] of meetingPairs(uses)) {
    if (!a.user || !b.user) crosses ||= a.user !== b.user;
    else if (!isRepeat(a, b) && shareBytes(a, b)) {
      const pair = /** @type {any[]} */ (uses.filter((use) => use === a || use === b));
      const labels = pair.map((use) => use.user.label ?? sourceOf(use).label);
      throw fault(TypeError, `the outs for ${labels.join(" and ")} overlap`);
    }
  }
  return crosses;
}

/**
 * Makes the reads and the stores. Unless an index is refused, a failure changes no out.
 * @type {(reads: Read[], stores?: Store[]) => Tensor<any>[]}
 */
export function runTogether(reads, stores = []) {
  if (stores.length === 0 && !reads.some(({ wanted }) => wanted.out))
    return reads.map(({ reader, args, wanted }) => runRead(reader, args, wanted));
  const runs = reads.map(({ reader, args, wanted }) => {
    const found = reader.findRuns?.(args) ?? null;
    if (wanted.out)
      checkResult((found ?? describe(reader.operation, args, wanted).layout).shape, wanted);
    return found;
  });
  const crosses = checkOverlaps(reads, stores);
  // All that needs memory comes first, and then all that an Array can refuse.
  const early = reads.map(({ reader, args, wanted }, i) =>
    crosses || !wanted.out || wanted.out.strings
      ? runRead(reader, args, { ...wanted, out: null }, runs[i])
      : null,
  );
  /** @type {(read: Read, i: number) => Tensor<any>} */
  function finish({ reader, args, wanted }, i) {
    if (!early[i]) return runRead(reader, args, wanted, runs[i]);
    return wanted.out ? run(ndgCopy, { x: viewOf(early[i]) }, wanted) : early[i];
  }
  const arrays = reads.flatMap(({ wanted }) => (wanted.out?.strings ? [wanted.out.strings] : []));
  return restoringOnError([...stores.map(({ out }) => out), ...arrays], () => {
    for (const { out, picked, label } of stores) storeEntries(out, picked, `the out for ${label}`);
    const strings = reads.map((read, i) => read.wanted.out?.strings && finish(read, i));
    return reads.map((read, i) => strings[i] ?? finish(read, i));
  });
}
