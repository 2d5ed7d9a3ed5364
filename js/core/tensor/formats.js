// The formats that a table may be stored in. The table of them is in src/formats/formats.c.
import { FORMAT_TABLE } from "../../generated/boundary.js";
import { ShapeError } from "../errors/classes.js";
import { fault } from "../errors/fault.js";
import { shown } from "../errors/phrases.js";
import { findDtype } from "./dtypes.js";

/** @import { TableDtype } from "../types.js" */

/**
 * @typedef {object} Format
 * @property {TableDtype} name
 * @property {number} code Its number in the module.
 * @property {number} blockLength
 * @property {number} blockBytes
 * @property {boolean} scaled Whether a table may give it scales and zero points.
 */

/** @type {Map<unknown, Format> | undefined} */
let formats;

/** @param {unknown} wanted */
export function findFormat(wanted) {
  formats ??= new Map(
    FORMAT_TABLE.map(([name, blockLength, blockBytes], code) => {
      const scaled = /^(u?int[248]$|float8)/.test(name);
      return [name, /** @type {Format} */ ({ name, code, blockLength, blockBytes, scaled })];
    }),
  );
  return formats.get(wanted);
}

/** @param {unknown} name */
export function formatNamed(name) {
  const format = findFormat(name);
  if (format) return format;
  const names = FORMAT_TABLE.map(([each]) => each).join(", ");
  throw fault(TypeError, `a table cannot have dtype ${shown(name)}; use one of ${names}`);
}

/**
 * @param {Format} format
 * @param {number} columns
 */
export function rowBytes({ name, blockLength, blockBytes }, columns) {
  if (columns % blockLength === 0) return (columns / blockLength) * blockBytes;
  const wanted = `a multiple of ${blockLength} columns`;
  throw fault(ShapeError, `a row of ${name} must have ${wanted}, not ${columns}`);
}

/**
 * The format that a dtype names, if it is one that only a table can have.
 * @param {unknown} dtype
 */
export const storedFormat = (dtype) =>
  typeof dtype !== "string" || findDtype(dtype) ? undefined : findFormat(dtype);

/**
 * The shape of the bytes that hold a tensor in a stored format.
 * @param {number[]} shape
 * @param {Format} format
 */
export const shapeInBytes = (shape, format) => [
  ...shape.slice(0, -1),
  rowBytes(format, shape.at(-1) ?? 1),
];
