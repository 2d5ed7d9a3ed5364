// One index over many arrays. The indices are checked once, into positions that every member shares.
import { NDG_FILL, ndgTake } from "../../generated/boundary.js";
import { IOTA } from "../arguments/dtypes.js";
import { readTensor } from "../arguments/forms.js";
import { ENTRY_BYTES } from "../arguments/heap.js";
import { indicesOf } from "../arguments/indices.js";
import { checkArraySize } from "../arguments/nested.js";
import { isRecord, readAxis, readOptions, readRule } from "../arguments/options.js";
import { readWanted } from "../arguments/result.js";
import { sizeOf } from "../arguments/shapes.js";
import { Tensor } from "../arguments/tensor.js";
import { iota } from "../arguments/view.js";
import { run } from "../binding/driver.js";
import { ShapeError } from "../errors/classes.js";
import { fault, reportingAs } from "../errors/fault.js";
import { list, shown } from "../errors/phrases.js";
import { readPositions, takeRuns } from "./small-take.js";
import { rowReads } from "./table-rows.js";
import { takeEntries } from "./take-entries.js";
import { runTogether } from "./together.js";

/**
 * @import { Rule } from "../arguments/options.js"
 * @import { View } from "../arguments/view.js"
 * @import { Read, Store } from "./together.js"
 * @import { TakeEachOptions, TakenEach, TensorLike } from "../types.js"
 */

/**
 * @typedef {{ positions: ArrayLike<number>, shape: number[] }} Positions With -1 for a fill.
 *
 * @typedef {object} Member
 * @property {any} given
 * @property {View | null} view Null for an Array, whose entries may be anything.
 * @property {string} label
 * @property {number} length Of its axis.
 * @property {unknown} fillValue
 * @property {any} out
 */

const OPTIONS = ["axis", "mode", "fromEnd", "fillValue", "out"];

/** @type {(name: string, key: string, isList: boolean) => string} */
const labelOf = (name, key, isList) => (isList ? `${name}[${key}]` : `${name}.${key}`);

/**
 * The keys of an Array or of a plain object.
 * @type {(given: any, label: string) => string[]}
 */
function keysOf(given, label) {
  if (Array.isArray(given)) return Array.from(given, (_, i) => String(i));
  if (isRecord(given) && !(given instanceof Tensor)) return Object.keys(given);
  throw fault(TypeError, `${label} must be an object or an Array of arrays, not ${shown(given)}`);
}

/** @type {(given: unknown, label: string, keys: string[], needsAll: boolean) => void} */
function checkKeys(given, label, keys, needsAll) {
  const own = keysOf(given, label);
  const stray = own.find((key) => !keys.includes(key));
  const missing = needsAll
    ? keys.find((key) => /** @type {any} */ (given)[key] == null)
    : undefined;
  if (stray === undefined && missing === undefined) return;
  const problem = stray === undefined ? `lacks ${shown(missing)}` : `has ${shown(stray)}`;
  throw fault(TypeError, `${label} must have the keys of arrays, but ${problem}`);
}

/** @type {(given: unknown, label: string, axis: number) => Pick<Member, "view" | "length">} */
function measure(given, label, axis) {
  const view = Array.isArray(given) ? null : readTensor(given, label);
  if (axis < 0 && Array.isArray(given) && Array.isArray(given[0]))
    throw fault(ShapeError, `the entries of ${label} are taken whole, so its only axis is 0`);
  const shape = view?.shape ?? [/** @type {unknown[]} */ (given).length];
  const length = shape.at(axis);
  if (length !== undefined) return { view, length };
  throw fault(ShapeError, `${label} has shape ${list(shape)}, and so no axis ${axis}`);
}

/** @type {(given: unknown, members: Member[], axis: number, rule: Rule) => Positions} */
function positionsOf(given, members, axis, rule) {
  const [{ view, length }] = members;
  const few = readPositions(given, length, rule.fromEnd);
  if (few) return few;
  const indices = indicesOf(given);
  const arrays = members.filter((member) => !member.view);
  if (arrays.length > 0) {
    // An Array's `out` is filled from a copy, which takes as much room again.
    const copies = arrays.length * (arrays[0].out ? 2 : 1);
    checkArraySize([sizeOf(indices.shape)], "the result", (copies - 1) * ENTRY_BYTES);
  }
  // An IndexError then names the axis as the first member has it.
  const place = axis < 0 ? axis + (view?.shape.length ?? 1) : axis;
  const x = iota([...Array(place).fill(1), length], "arrays");
  const { data, shape } = run(ndgTake, { x, indices, rule, axis: place, batchDims: 0 });
  return { positions: data, shape: shape.slice(place) };
}

/** @type {(entries: unknown[], positions: ArrayLike<number>, fill: unknown) => unknown[]} */
function pickEntries(entries, positions, fill) {
  const picked = new Array(positions.length);
  for (let i = 0; i < picked.length; i++) {
    const position = positions[i];
    picked[i] = position < 0 ? fill : entries[position];
  }
  return picked;
}

/**
 * What a member needs done, and a function that makes its result from those of its reads.
 * @typedef {{ reads: Read[], store?: Store, assemble: (results: Tensor<any>[]) => unknown }} Work
 */

/** @type {(member: Member, picks: Positions) => Work} */
function workForEntries({ given, label, fillValue, out }, { positions }) {
  if (out != null && !Array.isArray(out))
    throw fault(TypeError, `the out for ${label} must be an Array, not ${shown(out)}`);
  if (out && out.length !== positions.length)
    throw fault(
      ShapeError,
      `the out for ${label} has length ${out.length}, not ${positions.length}`,
    );
  const picked = pickEntries(given, positions, fillValue ?? null);
  const store = out && { source: given, picked, out, label };
  return { reads: [], store, assemble: () => out ?? picked };
}

/** @type {(member: Member, picks: Positions, axis: number, fills: boolean) => Work} */
function workForTensor(member, { positions, shape }, axis, fills) {
  const { given, fillValue, out } = member;
  const x = /** @type {View} */ (member.view);
  /** @param {Tensor<any>} result */
  const asGiven = (result) => (ArrayBuffer.isView(given) ? result.data : result);
  const small =
    out == null &&
    fillValue == null &&
    Array.isArray(positions) &&
    shape.length === 1 &&
    takeRuns(given, positions, axis, false, null);
  if (small) return { reads: [], assemble: () => asGiven(small) };
  const data = Array.isArray(positions) ? Int32Array.from(positions) : positions;
  const args = { indices: indicesOf({ data, shape }), axis, batchDims: 0 };
  /** @type {any} */
  const options = { mode: fills ? "fill" : "raise", fromEnd: false, fillValue, out };
  if (x.encoding) return rowReads(ndgTake, x, args, options);
  const wanted = readWanted(x, options);
  const read = { operation: ndgTake, args: { ...args, x, rule: wanted.rule }, wanted };
  return { reads: [read], assemble: ([result]) => asGiven(result) };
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
  return (options == null && takeEntries(arrays, indices)) || takeMembers(arrays, indices, options);
}

/** @type {(arrays: any, indices: unknown, options: any) => any} */
function takeMembers(arrays, indices, options) {
  return reportingAs("takeEach", () => {
    const {
      axis: givenAxis,
      mode,
      fromEnd,
      fillValue,
      out,
    } = /** @type {any} */ (readOptions(options, OPTIONS));
    const [axis, rule] = [readAxis(givenAxis, 0), readRule({ mode, fromEnd }, IOTA)];
    const [keys, isList] = [keysOf(arrays, "arrays"), Array.isArray(arrays)];
    const fillsEach = typeof fillValue === "object" && fillValue !== null;
    if (fillsEach) checkKeys(fillValue, "fillValue", keys, false);
    if (out != null) checkKeys(out, "out", keys, true);

    /** @type {Member[]} */
    const members = keys.map((key) => {
      const [given, label] = [arrays[key], labelOf("arrays", key, isList)];
      const { view, length } = measure(given, label, axis);
      const ownFill = !fillsEach
        ? fillValue
        : Object.hasOwn(fillValue, key)
          ? fillValue[key]
          : undefined;
      return { given, view, label, length, fillValue: ownFill, out: out?.[key] };
    });
    const [first] = members;
    const odd = members.find(({ length }) => length !== first.length);
    if (odd) {
      const lengths = `${odd.label} has length ${odd.length} on axis ${axis}, but ${first.label} has ${first.length}`;
      throw fault(ShapeError, lengths);
    }

    if (!first) return (indicesOf(indices), isList ? [] : {});

    const picks = positionsOf(indices, members, axis, rule);
    const work = members.map((member) =>
      member.view
        ? workForTensor(member, picks, axis, rule.mode === NDG_FILL)
        : workForEntries(member, picks),
    );
    const taken = runTogether(
      work.flatMap(({ reads }) => reads),
      work.flatMap(({ store }) => store ?? []),
    );
    let done = 0;
    const results = work.map(({ reads, assemble }) =>
      assemble(taken.slice(done, (done += reads.length))),
    );
    return isList ? results : Object.fromEntries(keys.map((key, i) => [key, results[i]]));
  });
}
