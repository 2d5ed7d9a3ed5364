// Shapes, and the cells that they hold.

export const range = (/** @type {number} */ length) => [...Array(length).keys()];

/** Nested lists of a shape. @param {any[]} values In row-major order. @param {number[]} shape @returns {any} */
export function nest(values, [length, ...inner]) {
  if (length === undefined) return values[0];
  const step = values.length / length;
  return range(length).map((i) => nest(values.slice(i * step, (i + 1) * step), inner));
}

export const sizeOf = (/** @type {number[]} */ shape) => shape.reduce((a, b) => a * b, 1);

export const stridesOf = (/** @type {number[]} */ shape) =>
  shape.map((_, axis) => sizeOf(shape.slice(axis + 1)));

/** Which cell of a drawn tensor has these coordinates. @type {(at: number[], shape: number[]) => number} */
export const cellAt = (at, shape) => at.reduce((cell, c, axis) => cell * shape[axis] + c, 0);

/** @type {(cell: number, shape: number[]) => number[]} */
export const coordinatesOf = (cell, shape) =>
  shape.map((size, axis) => Math.floor(cell / sizeOf(shape.slice(axis + 1))) % size);
