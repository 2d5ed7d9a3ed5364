// One index over many arrays. The indices are checked once, into positions that every member shares.
import { NDG_FILL, ndgTake } from "../../generated/boundary.js";
import { readTensor } from "../arguments/forms.js";
import { indicesOf } from "../arguments/indices.js";
import { isRecord, readAxis, readOptions, readRule } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { run } from "../binding/driver.js";
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list, shown } from "../errors/phrases.js";
import { IOTA } from "../tensor/dtypes.js";
import { ENTRY_BYTES, checkArraySize } from "../tensor/heap.js";
import { sizeOf } from "../tensor/shapes.js";
import { Tensor } from "../tensor/tensor.js";
import { iota } from "../tensor/view.js";
import { SLICES_ON_AXIS } from "./addressing.js";
import { fewPositions } from "./few-runs.js";
import { rowReads } from "./table-rows.js";
import { runTogether } from "./together.js";

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { View } from "../tensor/view.js"
 * @import { Read, Store } from "./together.js"
 * @import { GatherOptions, TakeEachOptions, TakenEach, TensorLike } from "../types.js"
 */

/**
 * @typedef {object} Member
 * @property {any} given
 * @property {View | null} view Null for an Array, whose entries may be anything.
 * @property {string} label
 * @property {number} length Of its axis.
 * @property {any} fillValue
 * @property {any} out
 */

const OPTIONS = ["axis", "mode", "fromEnd", "fillValue", "out"];

/**
 * The keys of an Array or of a plain object.
 * @type {(given: any, label: string) => (string | number)[]}
 */
function keysOf(given, label) {
  if (Array.isArray(given)) return [...given.keys()];
  if (isRecord(given) && !(given instanceof Tensor)) return Object.keys(given);
  throw fault(TypeError, `${label} must be an object or an Array of arrays, not ${shown(given)}`);
}

/** @type {(given: any, label: string, arrays: object, needed: (string | number)[]) => void} */
function checkKeys(given, label, arrays, needed) {
  const stray = keysOf(given, label).find((key) => !Object.hasOwn(arrays, key));
  const missing = needed.find((key) => given[key] == null);
  if (stray === undefined && missing === undefined) return;
  const problem =
    stray === undefined ? `lacks ${shown(String(missing))}` : `has ${shown(String(stray))}`;
  throw fault(TypeError, `${label} must have the keys of arrays, but ${problem}`);
}

/** @type {(given: any, label: string, axis: number, fillValue: unknown, out: unknown) => Member} */
function readMember(given, label, axis, fillValue, out) {
  const view = Array.isArray(given) ? null : readTensor(given, label);
  if (axis < 0 && !view && Array.isArray(given[0]))
    throw fault(ShapeError, `the entries of ${label} are taken whole, so its only axis is 0`);
  const shape = view?.encoding?.shape ?? view?.shape ?? [given.length];
  const length = shape[axis < 0 ? axis + shape.length : axis];
  if (length !== undefined) return { given, view, label, length, fillValue, out };
  throw fault(ShapeError, `${label} has shape ${list(shape)}, and so no axis ${axis}`);
}

/**
 * The position that each index reads, or -1 for a fill.
 * @type {(indices: View, members: Member[], axis: number, rule: Rule) => any}
 */
function positionsFor(indices, members, axis, rule) {
  const [{ view, length }] = members;
  const few = fewPositions(indices, length, rule.fromEnd);
  if (few) return few;
  // An Array's `out` is filled from a copy, and its old entries are kept until the end.
  const copies = members.reduce((sum, { view, out }) => sum + (view ? 0 : out ? 3 : 1), 0);
  if (copies > 0) checkArraySize([sizeOf(indices.shape)], "the result", (copies - 1) * ENTRY_BYTES);
  // An IndexError then names the axis as the first member has it.
  const place = axis < 0 ? axis + (view?.shape.length ?? 1) : axis;
  const x = iota([...Array(place).fill(1), length], "arrays");
  return run(ndgTake, { x, indices, rule, axis: place, batchDims: 0 }).data;
}

/** @type {(member: Member, positions: ArrayLike<number>, stores: Store[]) => unknown[]} */
function pickEntries({ given, label, fillValue = null, out }, positions, stores) {
  if (out != null && !Array.isArray(out))
    throw fault(TypeError, `the out for ${label} must be an Array, not ${shown(out)}`);
  const count = positions.length;
  if (out && out.length !== count)
    throw fault(ShapeError, `the out for ${label} has length ${out.length}, not ${count}`);
  const picked = new Array(count);
  for (let i = 0; i < picked.length; i++)
    picked[i] = positions[i] < 0 ? fillValue : given[positions[i]];
  if (out) stores.push({ source: given, picked, out, label });
  return out ?? picked;
}

/** @type {(members: Member[], given: View, axis: number, rule: Rule) => unknown[]} */
function takeFromEach(members, given, axis, rule) {
  const positions = positionsFor(given, members, axis, rule);
  const data = Array.isArray(positions) ? new Int32Array(positions) : positions;
  const indices = members.some(({ view }) => view)
    ? indicesOf({ data, shape: given.shape }).but({ isCopy: true })
    : given;
  const mode = rule.mode === NDG_FILL ? "fill" : null;
  const [reads, stores] = /** @type {[Read[], Store[]]} */ ([[], []]);
  // Each gives its member's result, from those of all the reads.
  const finishers = members.map((member) => {
    const { view: x, given, fillValue, out } = member;
    const first = reads.length;
    if (!x) {
      const entries = pickEntries(member, positions, stores);
      return () => entries;
    }
    /** @type {GatherOptions} */
    const options = { mode, fromEnd: false, fillValue, out };
    if (x.encoding) {
      const rows = rowReads(SLICES_ON_AXIS, x, { axis, batchDims: 0, indices }, options);
      const end = reads.push(...rows.reads);
      return (/** @type {Tensor[]} */ results) => rows.assemble(results.slice(first, end));
    }
    const wanted = readWanted(x, options, false, false, `the out for ${member.label}`);
    const args = { x, axis, batchDims: 0, indices, rule: wanted.rule };
    reads.push({ reader: SLICES_ON_AXIS, args, wanted });
    return (/** @type {Tensor[]} */ results) =>
      ArrayBuffer.isView(given) ? results[first].data : results[first];
  });
  const results = runTogether(reads, stores);
  return finishers.map((finish) => finish(results));
}

/**
 * Takes the same indices from each member of an object or an Array, such as the columns of a table,
 * and returns the same keys. A typed array comes back as that class, an Array as an Array, and any
 * other tensor as a `Tensor`. The entries of an Array may be anything.
 * @example
 * const people = { name: ["Ann", "Bo"], age: Uint8Array.of(41, 7) };
 * takeEach(people, argsort(people.age)).name; // => ["Bo", "Ann"]
 * @template {Record<string, any> | readonly any[]} T
 * @param {T} arrays
 * @param {TensorLike} indices
 * @param {TakeEachOptions<T> | null} [options]
 * @returns {TakenEach<T>}
 */
export function takeEach(arrays, indices, options) {
  return reportingAs("takeEach", () => takeMembers(arrays, indices, readOptions(options, OPTIONS)));
}

/** @type {(arrays: any, indices: unknown, options: any) => any} */
function takeMembers(arrays, indices, options) {
  const { fillValue, out } = options;
  const [axis, rule] = [readAxis(options.axis, 0), readRule(options, IOTA)];
  const [keys, isList] = [keysOf(arrays, "arrays"), Array.isArray(arrays)];
  const fillsEach = typeof fillValue === "object" && fillValue !== null;
  if (fillsEach) checkKeys(fillValue, "fillValue", arrays, []);
  if (out != null) checkKeys(out, "out", arrays, keys);
  const members = keys.map((key) => {
    const fill = !fillsEach ? fillValue : Object.hasOwn(fillValue, key) ? fillValue[key] : null;
    const label = isList ? `arrays[${key}]` : `arrays.${key}`;
    return readMember(arrays[key], label, axis, fill, out?.[key]);
  });
  const [first] = members;
  const odd = members.find(({ length }) => length !== first.length);
  if (odd) {
    const found = `${odd.label} has length ${odd.length} on axis ${axis}`;
    throw fault(ShapeError, `${found}, but ${first.label} has ${first.length}`);
  }
  const picks = indicesOf(indices);
  const results = first ? takeFromEach(members, picks, axis, rule) : [];
  return isList ? results : Object.fromEntries(keys.map((key, i) => [key, results[i]]));
}
