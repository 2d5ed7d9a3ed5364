// Subscripts, and the masks in them.
import { ndgIndex } from "../../generated/boundary.js";
import { bufferOf, isShared } from "../tensor/arrays.js";
import { IOTA } from "../tensor/dtypes.js";
import { indicesOf } from "../arguments/indices.js";
import { maskItem, readItems } from "../arguments/items.js";
import { readRule } from "../arguments/options.js";
import { sizeOf } from "../tensor/shapes.js";
import { iota } from "../tensor/view.js";
import { countTrue, describe, run, snapshot } from "../binding/driver.js";

/**
 * @import { ReadItem } from "../arguments/items.js"
 * @import { Rule } from "../arguments/options.js"
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 */

// A mask with under one true entry in this many is turned into positions first, so that outer
// loops do not walk all of it again.
const SPARSE = 16;

/**
 * The row-major positions of a mask's true entries.
 * @param {View} mask
 * @param {number} kept
 */
export function truePositions(mask, kept) {
  const [x, items] = [iota(mask.shape, ""), [{ ...maskItem(mask), kept }]];
  const rule = readRule({}, IOTA);
  return run(ndgIndex, { x, items, rule, integersFirst: false });
}

/** @type {(mask: View, kept: number) => View} The same, as indices. */
export const positionsOf = (mask, kept) => indicesOf(truePositions(mask, kept), "");

/**
 * Refuses a subscript that does not suit its data, whatever its masks hold.
 * @param {{ x: View, items: ReadItem[] }} args
 */
export function checkSubscript({ x, items }) {
  const uncounted = items.map((item) => (item.mask ? { ...item, indices: iota([1], "") } : item));
  describe(ndgIndex, { x, items: uncounted, rule: readRule({}, IOTA), integersFirst: false }, {});
}

/**
 * Counts each mask of a subscript, and gives its positions to one that will not be walked.
 * @template {{ x: View, items?: ReadItem[] }} Args
 * @param {Args} args Those of any other operation come back as they are.
 * @returns {Args}
 */
export function withMasksCounted(args) {
  const { x, items } = args;
  if (!items?.some(({ mask }) => mask)) return args;
  checkSubscript({ x, items });
  const alone = items.filter(({ indices, mask }) => indices ?? mask).length === 1;
  const counted = items.map((item) => {
    if (!item.mask) return item;
    // Another thread could change it once it has been counted.
    const mask = isShared(bufferOf(item.mask.data)) ? snapshot(item.mask) : item.mask;
    const kept = countTrue(mask);
    const walked = alone && kept * SPARSE >= sizeOf(mask.shape);
    return { ...item, mask, kept, indices: walked ? null : positionsOf(mask, kept) };
  });
  return { ...args, items: counted };
}

/**
 * `index`, under a rule that the options cannot express.
 * @type {(x: View, items: unknown, rule: Rule) => Tensor<any>}
 */
export const subscript = (x, items, rule) =>
  run(ndgIndex, withMasksCounted({ x, items: readItems(items), rule, integersFirst: false }));

/**
 * The positions of a 1-D mask's true entries, if they are few and all lie on an axis of this length.
 * @type {(mask: View, kept: number, length: number | undefined) => View | null}
 */
export function sparsePositions(mask, kept, length = 0) {
  if (mask.shape.length !== 1 || kept === 0 || kept * SPARSE >= mask.shape[0]) return null;
  const positions = positionsOf(mask, kept);
  return Number(positions.data[kept - 1]) < length ? positions : null;
}
