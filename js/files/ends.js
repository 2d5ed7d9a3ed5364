// Checks that a chosen tensor ends where it should, where its header and the file's size cannot tell.
import { sizeOf } from "../generated/core.js";
import { byteLengthOf, labelOf, unsupported } from "./entries.js";
import { cutShort, fileFault } from "./faults.js";
import { FORKED_Q2_0 } from "./gguf.js";
import { checkInFile } from "./header.js";
import { chunksOf } from "./source.js";

/** @import { Located } from "./entries.js" */

/**
 * How many bytes the file has in a span, and whether they are all zero.
 * @param {Located} entry
 * @param {number} start
 * @param {number} end
 * @param {AbortSignal} signal
 */
async function probe({ source }, start, end, signal) {
  let [count, areZeros] = [0, true];
  for await (const chunk of chunksOf(source, start, end, signal)) {
    count += chunk.length;
    areZeros &&= chunk.every((byte) => byte === 0);
  }
  return { count, areZeros };
}

/**
 * The fork's q2_0 is shorter than ggml's, but in a small tensor the padding can make up for that.
 * @param {Located} entry
 * @param {number} end
 * @param {AbortSignal} signal
 */
async function checkNotForked(entry, end, signal) {
  const { dtype, shape, start, alignment = 1 } = entry;
  if (dtype !== "q2_0" || Number(shape.at(-1)) % FORKED_Q2_0.length !== 0) return;
  const forkedEnd = start + (sizeOf(shape) / FORKED_Q2_0.length) * FORKED_Q2_0.bytes;
  if (forkedEnd === end || Math.ceil(forkedEnd / alignment) * alignment < end) return;
  if ((await probe(entry, forkedEnd, end, signal)).areZeros)
    throw unsupported({ ...entry, dtype: FORKED_Q2_0.dtype });
}

/**
 * A wrong dtype or shape gives wrong rows, and shows only in where they end.
 * @param {Located} entry
 * @param {AbortSignal} signal
 */
export async function checkEnd(entry, signal) {
  const { source, start, isLast, alignment = 1 } = entry;
  const length = byteLengthOf(entry);
  // A header that states the end has been held to it.
  if (length === undefined || entry.end !== undefined) return;
  const end = start + length;
  checkInFile(source, entry, end);
  await checkNotForked(entry, end, signal);
  if (!isLast) return;
  let { size } = source;
  if (size === Infinity) {
    const from = Math.max(end - 1, 0);
    size = from + (await probe(entry, from, end + alignment, signal)).count;
  }
  if (size < end) throw cutShort(source, labelOf(entry), end);
  if (size < end + alignment) return;
  const found = source.size < Infinity ? `has ${size}` : "has more";
  const advice = entry.alignment
    ? "its header is wrong"
    : "check dtype and shape, or give byteOffset to read a part";
  throw fileFault(
    source,
    `${labelOf(entry)} ends at byte ${end}, but the file ${found}; ${advice}`,
  );
}
