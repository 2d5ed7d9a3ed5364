// The most that a header may hold, so that a damaged one costs little time and memory.
import { fileError } from "./errors.js";

const LIMITS = {
  // These two are the limits of the safetensors library.
  bytes: 100_000_000,
  "levels of nesting": 128,
  // As in the core.
  "axes in a shape": 32,
  "JSON keys": 500_000,
  "JSON values": 1_000_000,
  tensors: 100_000,
  "metadata keys": 100_000,
  // GGUF's own limit for a key.
  "bytes in a name": 65_535,
};

/** How much of a file is read when it is opened: enough for most headers. */
export const FIRST_READ_BYTES = 16384;
export const MAX_HEADER_BYTES = LIMITS.bytes;
export const MAX_RANK = LIMITS["axes in a shape"];

/**
 * @param {{ name: string }} source
 * @param {number} count
 * @param {keyof typeof LIMITS} counted
 */
export function withinLimit(source, count, counted) {
  if (count <= LIMITS[counted]) return count;
  const text = `the header has ${count} or more ${counted}, above the limit of ${LIMITS[counted]}`;
  throw fileError(source, text, RangeError);
}
