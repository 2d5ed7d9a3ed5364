// The functions that make masks, and the one that chooses by a mask.

import {
  NDG_AND,
  NDG_EQUAL,
  NDG_NOT,
  NDG_OR,
  ndgCompare,
  ndgCopy,
  ndgLogical,
  ndgTake,
  ndgWhere,
} from "../../generated/boundary.js";
import { readComparable } from "../arguments/comparable.js";
import { viewOf } from "../arguments/forms.js";
import { indicesOf, maskOf } from "../arguments/indices.js";
import { readChoice, readOptions } from "../arguments/options.js";
import { formOf, readWanted } from "../arguments/result.js";
import { isPlain, valuesFor } from "../arguments/writes.js";
import { run } from "../binding/driver.js";
import { fault, reportingAs } from "../errors/fault.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { BOOL, FLOAT64, INT32, INT64, STRING, UINT64 } from "../tensor/dtypes.js";

/**
 * @import { Tensor } from "../tensor/tensor.js"
 * @import { View } from "../tensor/view.js"
 * @import { Chosen, DataOf, DtypeOf, Mask, OutOption, TensorLike } from "../types.js"
 */

/** In the order of ndg_relation. */
const RELATIONS = ["<", "<=", ">", ">=", "==", "!="];

/**
 * Compares two tensors element by element, and gives a mask: true wherever `a op b` holds. Either
 * may be a single value. Numbers compare by their exact values, and only "!=" is true of NaN.
 * @example
 * compare([3, 5, 4], "<", 4).toArray(); // => [true, false, false]
 * compare(["tea", "jam"], "==", "jam").toArray(); // => [false, true]
 * @param {TensorLike} a
 * @param {"<" | "<=" | ">" | ">=" | "==" | "!="} op
 * @param {TensorLike} b
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
export function compare(a, op, b, options) {
  return reportingAs("compare", () => {
    const relation = readChoice(op, RELATIONS, "op");
    const sides = readComparable([a, b], ["a", "b"], relation < NDG_EQUAL);
    return run(ndgCompare, { a: sides[0], relation, b: sides[1] }, formOf(options, BOOL));
  });
}

/** @type {(a: unknown, connective: number, b: unknown, options: unknown) => Mask} */
function connect(a, connective, b, options) {
  const args = { a: maskOf(a, "a"), connective, b: connective === NDG_NOT ? null : maskOf(b, "b") };
  return run(ndgLogical, args, formOf(options, BOOL));
}

/**
 * Gives a mask that is true wherever both `a` and `b` are true, or not zero.
 * @example
 * logicalAnd([true, true], [false, true]).toArray(); // => [false, true]
 * @param {TensorLike} a
 * @param {TensorLike} b
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
export function logicalAnd(a, b, options) {
  return reportingAs("logicalAnd", () => connect(a, NDG_AND, b, options));
}

/**
 * Gives a mask that is true wherever `a` or `b` is true, or not zero.
 * @example
 * logicalOr([true, false], [false, false]).toArray(); // => [true, false]
 * @param {TensorLike} a
 * @param {TensorLike} b
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
export function logicalOr(a, b, options) {
  return reportingAs("logicalOr", () => connect(a, NDG_OR, b, options));
}

/**
 * Gives a mask that is true wherever `a` is false, or zero.
 * @example
 * logicalNot([0, 7]).toArray(); // => [true, false]
 * @param {TensorLike} a
 * @param {OutOption | null} [options]
 * @returns {Mask}
 */
export function logicalNot(a, options) {
  return reportingAs("logicalNot", () => connect(a, NDG_NOT, null, options));
}

/**
 * Reads the two tensors of `where`, in one dtype.
 * @param {unknown[]} given
 */
function readChoices(given) {
  const views = given.map((each, i) =>
    viewOf(each, "ab"[i], typeof each === "bigint" && each >= 2n ** 63n ? UINT64 : FLOAT64),
  );
  // A typed array has most say in the dtype, then bigints, numbers and booleans.
  const [first, second] = views.map((view) =>
    isPlain(view) ? [FLOAT64, INT64, UINT64].indexOf(view.dtype) : 3,
  );
  const held = first < second || (isPlain(views[0]) && views[0].length === 0) ? 0 : 1;
  const [model, { dtype, label }] = [views[1 - held], views[held]];
  if (dtype === model.dtype) return { views, model };
  if (!isPlain(views[held])) {
    const found = `${views[0].dtype.name} and ${views[1].dtype.name}`;
    const advice = "convert one, as in index(b, [], { dtype })";
    throw fault(TypeError, `a and b must have one dtype, not ${found}; ${advice}`);
  }
  const x = valuesFor(given[held], model, label);
  views[held] =
    x.dtype === model.dtype ? x : viewOf(run(ndgCopy, { x }, { dtype: model.dtype }), label);
  return { views, model };
}

/**
 * The module cannot move strings, so it chooses among their positions in one list.
 * @type {(mask: View, views: View[], options: OutOption) => Tensor<any>}
 */
function chooseStrings(mask, views, options) {
  const x = viewOf({
    data: views.flatMap(({ data }) => data),
    shape: [views[0].length + views[1].length],
    dtype: "string",
  });
  const wanted = readWanted(x, options);
  const [a, b] = views.map((view, i) => {
    const data = /** @type {any} */ (
      new Int32Array(view.length).map((_, at) => at + i * views[0].length)
    );
    return view.but({ data, dtype: INT32, arrayType: arrayTypeFor(INT32) });
  });
  const indices = indicesOf(run(ndgWhere, { mask, a, b }));
  return run(ndgTake, { x, indices, rule: wanted.rule, axis: 0, batchDims: 0 }, wanted);
}

/**
 * Gives the element of `a` wherever `mask` is true, or not zero, and that of `b` elsewhere. They
 * have one dtype, or one of them is plain values, such as a single number.
 * @example
 * const x = Int32Array.of(3, -1, 4);
 * where(compare(x, "<", 0), 0, x).data; // => Int32Array.of(3, 0, 4)
 * @template {TensorLike} A
 * @template {TensorLike} B
 * @param {TensorLike} mask
 * @param {A} a
 * @param {B} b
 * @param {OutOption | null} [options]
 * @returns {Tensor<DataOf<Chosen<A, B>>, DtypeOf<Chosen<A, B>>>}
 */
export function where(mask, a, b, options) {
  return reportingAs("where", () => {
    const [given, flags] = [readOptions(options, ["out"]), maskOf(mask)];
    const { views, model } = readChoices([a, b]);
    if (model.dtype === STRING) return chooseStrings(flags, views, given);
    return run(ndgWhere, { mask: flags, a: views[0], b: views[1] }, readWanted(model, given));
  });
}
