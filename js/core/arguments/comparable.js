// Reads tensors that are to be compared. The module compares only numbers, so strings are numbered here.

import { fault } from "../errors/fault.js";
import { rangeOf } from "../errors/phrases.js";
import { FLOAT64, INT32, STRING, UINT64, isFloat, isInteger } from "../tensor/dtypes.js";
import { arrayTypeFor } from "../tensor/arrays.js";
import { realsOf, viewOf } from "./forms.js";
import { valuesFor } from "./writes.js";

/** @import { View } from "../tensor/view.js" */

/** @type {(strings: View, numberOf: (text: string) => number) => View} */
function numbered(strings, numberOf) {
  const { length } = strings;
  const [texts, data] = [
    /** @type {any} */ (strings.data),
    /** @type {any} */ (new Int32Array(length)),
  ];
  for (let i = 0; i < length; i++) data[i] = numberOf(texts[i]);
  return strings.but({ data, dtype: INT32, arrayType: arrayTypeFor(INT32) });
}

/**
 * Gives equal strings one number. If they are `ordered`, a lesser string has a lesser number, and
 * the numbers are odd, so that any other string has an even one between them.
 * @type {(strings: View, ordered: boolean) => { numbers: View, numberOf: (text: string) => number }}
 */
function numbering(strings, ordered) {
  /** @type {Map<string, number>} */
  const known = new Map();
  const numbers = numbered(
    strings,
    (text) => known.get(text) ?? known.set(text, known.size).size - 1,
  );
  if (!ordered) return { numbers, numberOf: (text) => known.get(text) ?? -1 };

  const sorted = [...known.keys()].sort();
  const ranks = new Int32Array(sorted.length);
  for (const [rank, text] of sorted.entries()) ranks[Number(known.get(text))] = 2 * rank + 1;
  for (let i = 0; i < numbers.length; i++) numbers.data[i] = ranks[numbers.data[i]];
  /** @param {string} text */
  function numberOf(text) {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < text) low = middle + 1;
      else high = middle;
    }
    return 2 * low + Number(sorted[low] === text);
  }
  return { numbers, numberOf };
}

/**
 * Real numbers as they are, or numbers that stand for strings.
 * @type {(view: View, ordered: boolean) => View}
 */
export const sortable = (view, ordered) =>
  view.dtype === STRING ? numbering(view, ordered).numbers : realsOf(view);

/**
 * A bare number is rounded to the dtype of floats beside it, as in NumPy. Beside integers it takes
 * theirs if that changes nothing, which is quicker to compare.
 * @type {(given: any, view: View, other: View) => View}
 */
function beside(given, view, other) {
  const { dtype } = other;
  if (typeof given !== "number" && typeof given !== "bigint")
    return realsOf(view, view.label, dtype.name.endsWith("float16"));
  const [least, greatest] = isInteger(dtype) ? rangeOf(dtype.name) : [1, 0];
  const fits = Number.isInteger(Number(given)) && given >= least && given <= greatest;
  const rounds = typeof given === "number" && isFloat(dtype);
  return fits || rounds ? valuesFor(given, other, view.label) : view;
}

/**
 * Reads two tensors of real numbers, or of strings.
 * @param {unknown[]} given
 * @param {string[]} labels
 * @param {boolean} ordered False if it only matters which are equal.
 * @returns {View[]}
 */
export function readComparable(given, labels, ordered) {
  const [a, b] = given.map((each, i) =>
    viewOf(each, labels[i], typeof each === "bigint" && each >= 0 ? UINT64 : FLOAT64),
  );
  if (a.dtype !== STRING && b.dtype !== STRING)
    return [beside(given[0], a, realsOf(b)), beside(given[1], b, realsOf(a))];

  const [fewer, more] = a.length < b.length ? [a, b] : [b, a];
  // An empty Array has no dtype of its own.
  if ([a, b].some(({ dtype, isCopy, length }) => dtype !== STRING && !(isCopy && length === 0))) {
    const found = `${a.label} has dtype ${a.dtype.name} and ${b.label} has ${b.dtype.name}`;
    throw fault(TypeError, `strings compare only with strings, but ${found}`);
  }
  const { numbers, numberOf } = numbering(fewer, ordered);
  return [a, b].map((view) => (view === fewer ? numbers : numbered(more, numberOf)));
}
