// A JavaScript VM aborts, where it could throw, once its heap of JavaScript objects is full.
import { fault } from "../errors/fault.js";
import { list } from "../errors/phrases.js";

/** What an Array or a small object takes besides its entries, and what each of those takes. */
export const [OBJECT_BYTES, ENTRY_BYTES] = [56, 8];

// Less than this is not worth asking about. The second is for a host that does not tell.
const [MODEST_BYTES, USUAL_FREE_BYTES] = [2 ** 25, 2 ** 31];

/**
 * Refuses to build more JavaScript objects than there is room for.
 * @param {number} bytes An estimate.
 * @param {string} label
 */
export function checkHeapSpace(bytes, label) {
  if (bytes <= MODEST_BYTES) return;
  const heap = globalThis.process?.getBuiltinModule?.("node:v8")?.getHeapStatistics?.();
  // What counts as used may be garbage, so only the limit is certain.
  const free = heap?.heap_size_limit ? 0.8 * heap.heap_size_limit : USUAL_FREE_BYTES;
  if (bytes <= free) return;
  const [needed, limit] = [bytes, free].map((each) => Math.round(each / 1e6));
  const text = `${label} would take about ${needed} MB as JavaScript values, above the limit of ${limit} MB that this host's heap sets`;
  throw fault(RangeError, text);
}

// VMs crash, rather than throw, on an Array not much longer than this.
const MAX_ARRAY_LENGTH = 2 ** 25;

/**
 * Refuses a shape that is too large for nested Arrays.
 * @param {readonly number[]} shape
 * @param {string} label
 * @param {number} [valueBytes] What each value takes besides its entry.
 */
export function checkArraySize(shape, label, valueBytes = 0) {
  let [count, bytes] = [1, 0];
  for (const size of shape) {
    bytes += count * (OBJECT_BYTES + size * ENTRY_BYTES);
    if ((count *= size) <= MAX_ARRAY_LENGTH) continue;
    const limit = `the limit of ${MAX_ARRAY_LENGTH} entries in Arrays; typed arrays hold more`;
    throw fault(RangeError, `${label} has shape ${list(shape)}, above ${limit}`);
  }
  checkHeapSpace(bytes + count * valueBytes, label);
}
