// The masks, groups, joins and positions by their definitions, on `{ shape, values }`. JavaScript
// compares numbers with bigints exactly.
import { coordinatesIn, sizeOf } from "./reference.js";

const isNan = (value) => value !== value;

/** Negative if `a` comes first in the library's order. */
export const order = (a, b) =>
  isNan(a) || isNan(b) ? isNan(a) - isNan(b) : a < b ? -1 : Number(a > b);

export const RELATIONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a <= b && a >= b,
  "!=": (a, b) => !(a <= b && a >= b),
};

const positionOf = (at, shape) =>
  shape.reduce((sum, size, axis) => sum * size + (size === 1 ? 0 : at.at(axis - shape.length)), 0);

/** Applies a function to the elements of tensors that broadcast. */
export function zipped(tensors, combine) {
  const rank = Math.max(...tensors.map(({ shape }) => shape.length));
  const shape = Array.from(
    { length: rank },
    (_, axis) =>
      tensors.map((each) => each.shape.at(axis - rank) ?? 1).find((size) => size !== 1) ?? 1,
  );
  const values = coordinatesIn(shape).map((at) =>
    combine(...tensors.map((each) => each.values[positionOf(at, each.shape)])),
  );
  return { shape, values };
}

export function firstEqual(value, keys) {
  const found = keys.findIndex((key) => RELATIONS["=="](key, value));
  return found < 0 ? keys.length : found;
}

const orderOfLists = (a, b) => a.reduce((sign, value, i) => sign || order(value, b[i]), 0);

/** The slices along an axis as lists, or without one each element as a list. */
function slicesOf({ shape, values }, axis) {
  if (axis === undefined) return values.map((value) => [value]);
  const slices = Array.from({ length: shape.at(axis) }, () => []);
  for (const [i, at] of coordinatesIn(shape).entries()) slices[at.at(axis)].push(values[i]);
  return slices;
}

export function groupsOf(x, { axis, sorted }) {
  const slices = slicesOf(x, axis);
  const byValue = [...slices.keys()].sort((i, k) => orderOfLists(slices[i], slices[k]));
  const groups = [];
  for (const i of byValue) {
    if (groups.length > 0 && orderOfLists(slices[groups.at(-1)[0]], slices[i]) === 0)
      groups.at(-1).push(i);
    else groups.push([i]);
  }
  if (!sorted) groups.sort((a, b) => a[0] - b[0]);
  const inverse = [];
  for (const [number, group] of groups.entries()) for (const i of group) inverse[i] = number;
  return {
    indices: groups.map(([first]) => first),
    inverse,
    counts: groups.map(({ length }) => length),
  };
}

export function rowOrder(keys, descending, nansLast) {
  const byKey = (i, k) => (sign, key, which) => {
    const keepsWay = !descending[which] || (nansLast && (isNan(key[i]) || isNan(key[k])));
    return sign || order(key[i], key[k]) * (keepsWay ? 1 : -1);
  };
  return [...keys[0].keys()].sort((i, k) => keys.reduce(byKey(i, k), 0));
}

export function runningSums({ shape, values }, axis, add) {
  const sizes = axis === undefined ? [values.length] : shape;
  const along = axis === undefined ? 0 : (axis + sizes.length) % sizes.length;
  const inner = sizeOf(sizes.slice(along + 1));
  const sums = [];
  for (const [i, value] of values.entries())
    sums.push(Math.floor(i / inner) % sizes[along] === 0 ? value : add(sums[i - inner], value));
  return { shape: sizes, values: sums };
}
