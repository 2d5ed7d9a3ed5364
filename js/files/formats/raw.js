// Bytes whose layout the user gives: a file with no header, or a tensor stored as another dtype.
import { ShapeError, fault, findFormat, formatNamed, readShape, rowBytes } from "../facade.js";
import { fileError } from "../common/errors.js";
import { readCount } from "../common/options.js";
import { byteLengthOf, labelOf, unnamedDtypes, unsupportedDtype } from "./entries.js";
import { checkInFile, readFirstBytes } from "./header.js";
import { checkRaw } from "./signatures.js";

/**
 * @import { Format } from "../facade.js"
 * @import { StoredTensor } from "./entries.js"
 */

/**
 * The one tensor of a file with no header. Without `byteOffset`, it is all of the file.
 * @param {import("../source/source.js").Source} source
 * @param {import("../common/options.js").OpenOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<StoredTensor>}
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
  checkRaw(source, await readFirstBytes(source, signal), byteOffset != null);
  return entry;
}

/**
 * A wrong dtype or shape gives wrong rows, and shows only in where they end.
 * @param {StoredTensor} entry
 * @param {boolean} isWholeFile
 */
export function checkRawSize(entry, isWholeFile) {
  const { source, start } = entry;
  const end = start + Number(byteLengthOf(entry));
  checkInFile(source, entry, end);
  if (!isWholeFile || end === source.size) return;
  const advice = "check dtype and shape, or give byteOffset to read a part";
  throw fileError(
    source,
    `${labelOf(entry)} ends at byte ${end}, but the file has ${source.size}; ${advice}`,
  );
}

/**
 * Whether files store `wanted` as `stored`, because they have no name for it. Any other pair is more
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
 * @param {StoredTensor} entry
 * @param {unknown} dtype
 * @param {boolean} [isExplicit] Whether other options show that no conversion is expected.
 * @returns {StoredTensor}
 */
export function reinterpreted(entry, dtype, isExplicit) {
  const wanted = formatNamed(dtype);
  const { name, blockLength, blockBytes } = wanted;
  if (name === entry.dtype) return entry;
  if (unnamedDtypes(entry).includes(name)) return { ...entry, dtype: name };
  const stored = findFormat(entry.dtype);
  if (!stored) throw unsupportedDtype(entry);
  const refusal = `${labelOf(entry)} cannot be read as ${name}`;
  if (entry.bigEndian || entry.columnMajor)
    throw fileError(entry.source, `${refusal}: it is big-endian or in Fortran order`, TypeError);
  if (!isExplicit && !isContainer(stored, wanted)) {
    const advice =
      "to convert them, give dtype to embedding; to reread the bytes, give asStored: true";
    const text = `${refusal}: this dtype does not convert values; ${advice}`;
    throw fileError(entry.source, text, TypeError);
  }
  const [rows, columns] = entry.shape;
  const bytes = rowBytes(stored, columns);
  if (bytes % blockBytes !== 0) {
    const text = `${refusal}: a row has ${bytes} bytes, which is not a multiple of ${blockBytes}`;
    throw fileError(entry.source, text, ShapeError);
  }
  return { ...entry, dtype: name, shape: [rows, (bytes / blockBytes) * blockLength] };
}
