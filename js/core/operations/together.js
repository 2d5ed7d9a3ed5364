// Several reads that succeed or fail together, though their outs may overlap their inputs.
import { ndgCopy } from "../../generated/boundary.js";
import { STRING, hasStorage } from "../arguments/dtypes.js";
import { restoringOnError, storeEntries } from "../arguments/entries.js";
import { footprintOf, meetingPairs, shareBytes } from "../arguments/footprints.js";
import { viewOf } from "../arguments/forms.js";
import { checkFits } from "../arguments/out.js";
import { describe, run } from "../binding/driver.js";
import { fault } from "../errors/fault.js";

/**
 * @import { Operation } from "../../generated/boundary.js"
 * @import { Footprint } from "../arguments/footprints.js"
 * @import { Wanted } from "../arguments/result.js"
 * @import { Tensor } from "../arguments/tensor.js"
 * @import { View } from "../arguments/view.js"
 */

/**
 * @typedef {{ operation: Operation<any>, args: { x: View, rule?: object }, wanted: Wanted }} Read
 *
 * @typedef {object} Store Entries that have been picked from an Array, and the Array that gets them.
 * @property {unknown[]} source
 * @property {unknown[]} picked
 * @property {unknown[]} out
 * @property {string} label Of the source.
 *
 * @typedef {Footprint & { label?: string, source?: View | unknown[] }} Use An out has both fields.
 */

/** @type {(view: View | unknown[] | undefined) => string} */
const layoutOf = (view) =>
  Array.isArray(view) ? "" : [view?.shape, view?.strides, view?.offset].join(";");

/**
 * Whether two outs are one, which gets the same values twice: an array may stand under two keys.
 * @type {(a: Use, b: Use) => boolean}
 */
function isRepeat(a, b) {
  const storageOf = (/** @type {Use} */ { source }) =>
    Array.isArray(source) ? source : source?.data;
  const placeOf = (/** @type {Use} */ use) =>
    JSON.stringify([layoutOf(use.source), use.start, use.width, use.axes]);
  return storageOf(a) === storageOf(b) && placeOf(a) === placeOf(b);
}

/**
 * Refuses outs that do not fit, or of which one would overwrite another. Returns whether one may
 * overwrite an input.
 * @type {(reads: Read[], stores: Store[]) => boolean}
 */
function checkOuts(reads, stores) {
  /** @type {Use[]} */
  const uses = stores.map(({ out, label, source }) => ({ ...footprintOf(out), label, source }));
  const inputs = new Set(reads.flatMap(({ operation, args }) => operation.tensorsOf(args)));
  for (const view of inputs)
    if (view && hasStorage(view.dtype) && view.dtype !== STRING) uses.push(footprintOf(view));
  for (const { operation, args, wanted } of reads) {
    if (!wanted.out) continue;
    checkFits(wanted.out, describe(operation, args, wanted).layout);
    const footprint = footprintOf(wanted.out.strings ?? wanted.out.view);
    uses.push({ ...footprint, label: args.x.label, source: args.x });
  }
  let crosses = false;
  for (const [a, b] of meetingPairs(uses)) {
    if (!a.source || !b.source) crosses ||= a.source !== b.source;
    else if (!isRepeat(a, b) && shareBytes(a, b)) {
      const labels = uses.filter((use) => use === a || use === b).map(({ label }) => label);
      throw fault(TypeError, `the outs for ${labels.join(" and ")} overlap`);
    }
  }
  return crosses;
}

/**
 * Makes the reads and the stores. Unless an index is refused, a failure changes no out.
 * @param {Read[]} reads
 * @param {Store[]} [stores]
 * @returns {Tensor<any>[]}
 */
export function runTogether(reads, stores = []) {
  const hasOuts = stores.length > 0 || reads.some(({ wanted }) => wanted.out);
  const crosses = hasOuts && checkOuts(reads, stores);
  // All that needs memory comes first, and then all that an Array can refuse.
  const early = reads.map(({ operation, args, wanted }) =>
    crosses || !wanted.out || wanted.out.strings
      ? run(operation, args, { ...wanted, out: null })
      : null,
  );
  if (!hasOuts) return /** @type {Tensor<any>[]} */ (early);
  /** @param {number} i */
  const finish = (i) => {
    const [{ operation, args, wanted }, result] = [reads[i], early[i]];
    if (!result) return run(operation, args, wanted);
    return wanted.out ? run(ndgCopy, { x: viewOf(result) }, wanted) : result;
  };
  const arrays = [
    ...stores.map(({ out }) => out),
    ...reads.flatMap(({ wanted }) => (wanted.out?.strings ? [wanted.out.strings] : [])),
  ];
  return restoringOnError(arrays, () => {
    for (const { out, picked, label } of stores) storeEntries(out, picked, `the out for ${label}`);
    const strings = reads.map(({ wanted }, i) => (wanted.out?.strings ? finish(i) : null));
    return strings.map((result, i) => result ?? finish(i));
  });
}
