// Bytes whose layout the user gives: a file with no header, or a tensor stored as another dtype.
import {
  ShapeError,
  fault,
  findFormat,
  formatNamed,
  readShape,
  rowBytes,
} from "../generated/core.js";
import { byteLengthOf, labelOf, unnamedDtypes, unsupported } from "./entries.js";
import { fileFault } from "./faults.js";
import { checkInFile, readOpening } from "./header.js";
import { checkRaw } from "./signatures.js";
import { readCount } from "./source.js";

/**
 * @import { Format } from "../core/arguments/formats.js"
 * @import { Located } from "./entries.js"
 */

/**
 * The one tensor of a file with no header. Without `byteOffset`, it is all of the file.
 * @param {import("./source.js").Source} source
 * @param {import("./index.js").OpenOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<Located>}
 */
export async function rawEntry(source, { dtype, shape, byteOffset }, signal) {
  if (dtype == null) throw fault(TypeError, "shape needs dtype, since raw rows have no header");
  const entry = {
    source,
    name: null,
    dtype: formatNamed(dtype).name,
    shape: readShape(shape, "shape"),
    start: readCount(byteOffset ?? 0, "byteOffset", 0),
  };
  checkRaw(source, await readOpening(source, signal), byteOffset != null);
  return entry;
}

/**
 * A wrong dtype or shape gives wrong rows, and shows only in where they end.
 * @param {Located} entry
 * @param {boolean} isWholeFile
 */
export function checkRawSize(entry, isWholeFile) {
  const { source, start } = entry;
  const end = start + Number(byteLengthOf(entry));
  checkInFile(source, entry, end);
  if (!isWholeFile || end === source.size) return;
  const advice = "check dtype and shape, or give byteOffset to read a part";
  throw fileFault(
    source,
    `${labelOf(entry)} ends at byte ${end}, but the file has ${source.size}; ${advice}`,
  );
}

/**
 * Whether files keep the one format in the other, for want of a word for it. Any other pair is more
 * likely a wish to convert the values.
 * @param {Format} stored
 * @param {Format} wanted
 */
function isContainer(stored, wanted) {
  const isWide = wanted.blockLength === 1 && wanted.blockBytes > 1;
  const areShort = stored.blockBytes === 2 && wanted.blockBytes === 2;
  return /^u?int/.test(stored.name) && (!isWide || areShort);
}

/**
 * A matrix with the bytes of each row read as another dtype, which sets the number of columns.
 * @param {Located} entry
 * @param {unknown} dtype
 * @param {boolean} [isMeant] Whether other options show that no conversion is expected.
 * @returns {Located}
 */
export function reinterpreted(entry, dtype, isMeant) {
  const wanted = formatNamed(dtype);
  const { name, blockLength, blockBytes } = wanted;
  if (name === entry.dtype) return entry;
  if (unnamedDtypes(entry).includes(name)) return { ...entry, dtype: name };
  const stored = findFormat(entry.dtype);
  if (!stored) throw unsupported(entry);
  const refusal = `${labelOf(entry)} cannot be read as ${name}`;
  if (entry.bigEndian || entry.columnMajor)
    throw fileFault(entry.source, `${refusal}: it is big-endian or in Fortran order`, TypeError);
  if (!isMeant && !isContainer(stored, wanted)) {
    const advice =
      "to convert them, give dtype to embedding; to reread the bytes, give asStored: true";
    const text = `${refusal}: this dtype does not convert values; ${advice}`;
    throw fileFault(entry.source, text, TypeError);
  }
  const [rows, columns] = entry.shape;
  const bytes = rowBytes(stored, columns);
  if (bytes % blockBytes !== 0) {
    const text = `${refusal}: a row has ${bytes} bytes, which is not a multiple of ${blockBytes}`;
    throw fileFault(entry.source, text, ShapeError);
  }
  return { ...entry, dtype: name, shape: [rows, (bytes / blockBytes) * blockLength] };
}
