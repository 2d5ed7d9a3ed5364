// Shapes, and the cells that they hold.

export const range = (/** @type {number} */ length) => [...Array(length).keys()];

/** Nested lists of a shape. @param {any[]} values In row-major order. @param {number[]} shape @returns {any} */
export function nest(values, [length, ...inner]) {
  if (length === undefined) return values[0];
  const step = values.length / length;
  return range(length).map((i) => nest(values.slice(i * step, (i + 1) * step), inner));
}

export const sizeOf = (/** @type {number[]} */ shape) => shape.reduce((a, b) => a * b, 1);

/** Its size, were its empty axes of length 1. An empty tensor can still have many rows. */
export const extentOf = (/** @type {number[]} */ shape) => sizeOf(shape.map((size) => size || 1));

export const stridesOf = (/** @type {number[]} */ shape) =>
  shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));

/** Which cell of a drawn tensor has these coordinates. @type {(at: number[], shape: number[]) => number} */
export const cellAt = (at, shape) => at.reduce((cell, c, axis) => cell * shape[axis] + c, 0);

/** @type {(cell: number, shape: number[]) => number[]} */
export const coordinatesOf = (cell, shape) =>
  shape.map((size, axis) => Math.floor(cell / sizeOf(shape.slice(axis + 1))) % size);

/** The shape that these broadcast to, if they do. @param {number[][]} shapes */
export function broadcastShape(shapes) {
  const rank = Math.max(...shapes.map(({ length }) => length));
  return range(rank).map(
    (axis) => shapes.map((shape) => shape.at(axis - rank) ?? 1).find((size) => size !== 1) ?? 1,
  );
}

/** The coordinates in `shape` that broadcasting repeats at `at`. @param {number[]} at @param {number[]} shape */
export const broadcastFrom = (at, shape) =>
  shape.map((size, axis) => (size === 1 ? 0 : at[axis + at.length - shape.length]));

/** The shape of nested lists, by their first entries. @param {unknown} list @returns {number[]} */
export const shapeOf = (list) => (Array.isArray(list) ? [list.length, ...shapeOf(list[0])] : []);

/** Nested lists, repeated to fill a shape, as one flat list. Absent if they do not fit it. @param {unknown} lists @param {number[]} shape */
export function broadcastTo(lists, shape) {
  const [own, values] = [shapeOf(lists), [lists].flat(Infinity)];
  if (
    !own.every(
      (size, axis) => shape.length >= own.length && [1, shape.at(axis - own.length)].includes(size),
    )
  )
    return undefined;
  return range(sizeOf(shape)).map(
    (cell) => values[cellAt(broadcastFrom(coordinatesOf(cell, shape), own), own)],
  );
}
