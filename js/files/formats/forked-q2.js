// Tells ggml's q2_0 from that of a fork, which has the same number but shorter rows. The sizes in
// the header mostly show it, but in a small tensor the padding can make up for the difference.
import { sizeOf } from "../facade.js";
import { chunksOf } from "../source/source.js";
import { byteLengthOf, unsupportedDtype } from "./entries.js";
import { FORKED_Q2_0 } from "./gguf.js";

/**
 * Refuses a tensor that has only zeros where the fork's would have ended.
 * @param {import("./entries.js").StoredTensor} entry
 * @param {AbortSignal} signal
 */
export async function checkNotForked(entry, signal) {
  const { source, dtype, shape, start, alignment = 1 } = entry;
  if (dtype !== "q2_0" || Number(shape.at(-1)) % FORKED_Q2_0.length !== 0) return;
  const end = start + Number(byteLengthOf(entry));
  const forkedEnd = start + (sizeOf(shape) / FORKED_Q2_0.length) * FORKED_Q2_0.bytes;
  if (forkedEnd === end || Math.ceil(forkedEnd / alignment) * alignment < end) return;
  for await (const chunk of chunksOf(source, forkedEnd, end, signal))
    if (chunk.some((byte) => byte !== 0)) return;
  throw unsupportedDtype({ ...entry, dtype: FORKED_Q2_0.dtype });
}
