// A tensor as a header describes it, and its wording in messages.
import { findDtype, findFormat, shown, sizeOf } from "../facade.js";
import { fileError } from "../common/errors.js";

/**
 * @typedef {import("./header.js").Entry & { source: import("../source/source.js").Source }} StoredTensor
 * @typedef {{ name: string | null, shape?: number[], dtype?: string }} TensorSummary An index gives only
 *   names.
 */

const AXES_SHOWN = 6;
const LISTING_CHARACTERS = 500;

/** @param {TensorSummary} entry */
export const nameOf = ({ name }) => (name === null ? "the array" : shown(name));

/** @param {number[]} shape */
export const shapeText = (shape) =>
  `[${(shape.length > AXES_SHOWN ? [...shape.slice(0, AXES_SHOWN), "…"] : shape).join(", ")}]`;

/** @param {import("./header.js").Entry} entry */
export const labelOf = (entry) => `${nameOf(entry)} (${entry.dtype} ${shapeText(entry.shape)})`;

/** @param {TensorSummary} entry */
export const isMatrix = ({ shape }) => shape?.length === 2;

/**
 * Undefined for a dtype that the library does not know.
 * @param {{ dtype: string, shape: number[], unnamedBytes?: number }} entry
 */
export function byteLengthOf({ dtype, shape, unnamedBytes }) {
  const format = findFormat(dtype);
  if (format) return (sizeOf(shape) / format.blockLength) * format.blockBytes;
  const bytes = findDtype(dtype)?.bytes ?? unnamedBytes;
  return bytes && sizeOf(shape) * bytes;
}

/**
 * What a .npy file may hold where it gives only the size of an element.
 * @param {StoredTensor} entry
 */
export const unnamedDtypes = ({ unnamedBytes = 0 }) =>
  [[], ["float8e4m3fn", "float8e5m2"], ["bfloat16"]][unnamedBytes];

/** @param {StoredTensor} entry */
export function unsupportedDtype(entry) {
  const dtypes = unnamedDtypes(entry)
    .map((dtype) => shown(dtype))
    .join(" or ");
  const advice = dtypes && `; if it holds ${dtypes}, give that to openTable as dtype`;
  const text = `${nameOf(entry)} has the unsupported dtype ${entry.dtype}${advice}`;
  return fileError(entry.source, text, TypeError);
}

/**
 * Refuses a tensor whose stored numbers are not known to be its values.
 * @param {StoredTensor} entry
 * @param {string} text Follows the tensor's name.
 * @param {import("../facade.js").ErrorClass} [Class]
 */
export const encodingError = (entry, text, Class = TypeError) =>
  fileError(
    entry.source,
    `${nameOf(entry)} ${text}. For the numbers that are stored, give asStored: true`,
    Class,
  );

/**
 * Ranks a tensor for `listing`. An embedding table is usually the tallest matrix. Without a shape,
 * only its name can tell.
 * @param {TensorSummary} entry
 */
function tableLikelihood({ name, shape }) {
  if (!shape) return /emb|wte/.test(String(name)) ? 0 : -1;
  return shape.length === 2 ? shape[0] : -1;
}

/**
 * As many of the tensors as suit a message, the likeliest tables first.
 * @param {TensorSummary[]} tensors
 */
export function listing(tensors) {
  const ranked = tensors.map((entry) => ({ entry, likelihood: tableLikelihood(entry) }));
  const names = [];
  for (const { entry } of ranked.sort((a, b) => b.likelihood - a.likelihood)) {
    if (names.join().length > LISTING_CHARACTERS) break;
    const name = entry.name === null ? "an array without a name" : nameOf(entry);
    names.push(entry.shape ? `${name} ${shapeText(entry.shape)}` : name);
  }
  const left = tensors.length - names.length;
  const rest = left > 0 ? ` and ${left} more, which listTensors gives` : "";
  return `the file has ${names.join(", ") || "no tensors"}${rest}`;
}
