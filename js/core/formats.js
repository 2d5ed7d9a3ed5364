// The formats that a table may be stored in. The table of them is in src/formats.c.
import { ShapeError, fault, shown } from "./errors.js";
import { machine } from "./module.js";

/**
 * @typedef {object} Format
 * @property {import("./types.js").TableDtype} name
 * @property {number} code Its number in the module.
 * @property {number} blockLength
 * @property {number} blockBytes
 * @property {boolean} scaled Whether a table may give it scales and zero points.
 */

/** @type {Map<unknown, Format> | undefined} */
let formats;

function readFormats() {
  const { wasm, message, bytes } = machine();
  const table = new Map();
  for (let code = 0; wasm.describe_format(code); code++) {
    const [at, length, blockLength, blockBytes] = Array.from(message.subarray(0, 4), (n) => n | 0);
    const name = new TextDecoder().decode(bytes.subarray(at, at + length));
    table.set(name, { name, code, blockLength, blockBytes, scaled: /^u?int[48]$/.test(name) });
  }
  return table;
}

/**
 * @param {unknown} name
 * @returns {Format | undefined}
 */
export const findFormat = (name) => (formats ??= readFormats()).get(name);

/** @param {unknown} name */
export function formatNamed(name) {
  const format = findFormat(name);
  if (format) return format;
  const names = [...(formats ?? [])].map(([each]) => each).join(", ");
  throw fault(TypeError, `a table cannot have dtype ${shown(name)}; use one of ${names}`);
}

/**
 * @param {Format} format
 * @param {number} columns
 */
export function rowBytes({ name, blockLength, blockBytes }, columns) {
  if (columns % blockLength === 0) return (columns / blockLength) * blockBytes;
  throw fault(
    ShapeError,
    `a row of ${name} must have a multiple of ${blockLength} columns, not ${columns}`,
  );
}
