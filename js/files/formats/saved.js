// The metadata that marks a safetensors file as one of saveTable's. docs/files.md gives the format.

import { findFormat, shown } from "../facade.js";
import { fileError } from "../common/errors.js";

/**
 * @import { Cursor } from "./cursor.js"
 * @import { Entry } from "./header.js"
 */

const VERSION = 1;
export const TABLE_NAME = "table";
const [FORMAT_KEY, DTYPE_KEY, BLOCK_KEY] = ["format", "dtype", "block_size"].map(
  (key) => `ndgather.${key}`,
);

/** @type {(dtype: string, blockSize: number | null) => Record<string, string>} */
export const metadataFor = (dtype, blockSize) => ({
  [FORMAT_KEY]: String(VERSION),
  [DTYPE_KEY]: dtype,
  ...(blockSize !== null && { [BLOCK_KEY]: String(blockSize) }),
});

/**
 * Gives the table of a saved file the dtype and shape that its metadata says. Returns whether it is one.
 * @type {(cursor: Cursor, metadata: any, tensors: Entry[]) => boolean}
 */
export function readSaved(cursor, metadata, tensors) {
  const { [FORMAT_KEY]: version, [DTYPE_KEY]: dtype, [BLOCK_KEY]: blockSize } = Object(metadata);
  if (version === undefined) return false;
  if (version !== String(VERSION)) {
    const text = `the table was saved in format ${shown(version)}, and this release of ndgather reads format ${VERSION}; upgrade it`;
    throw fileError(cursor.source, text);
  }
  const table = tensors.find(({ name }) => name === TABLE_NAME);
  const format = findFormat(dtype);
  if (!table || table.shape.length !== 2)
    throw cursor.malformed(`a saved table needs a matrix named "${TABLE_NAME}"`);
  const isPacked = format && format.blockLength > 1 && table.dtype === "uint8";
  if (!format || (isPacked ? table.shape[1] % format.blockBytes !== 0 : table.dtype !== dtype))
    throw cursor.malformed(
      `its ${DTYPE_KEY}, ${shown(dtype)}, does not fit the tensor "${TABLE_NAME}"`,
    );
  if (blockSize !== undefined && !/^[1-9]\d*$/.test(blockSize))
    throw cursor.malformed(`its ${BLOCK_KEY}, ${shown(blockSize)}, is not a count`);
  const columns = isPacked
    ? (table.shape[1] / format.blockBytes) * format.blockLength
    : table.shape[1];
  Object.assign(table, {
    dtype,
    shape: [table.shape[0], columns],
    saved: { blockSize: blockSize ? Number(blockSize) : null },
  });
  return true;
}
