// Scores every row of a table that comes a batch at a time.
import { Tensor, embeddingDot, index, sizeOf } from "../facade.js";

/** @import { DotOptions, TableLike, TensorObject } from "../facade.js" */

/** The memory for a batch of rows and their scores: enough to make a request's latency negligible. */
export const BATCH_BYTES = 8 * 2 ** 20;

/**
 * @param {{ rows: number, rowBytes: number, batches: (size: number) => AsyncIterable<TableLike> }} table
 * @param {TensorObject & { shape: number[] }} query
 * @param {Pick<DotOptions, "normalize" | "out">} options `out` is written only once every row has
 *   been read.
 * @returns {Promise<Tensor<any>>}
 */
export async function scoreAll({ rows, rowBytes, batches }, query, { normalize, out }) {
  const queries = sizeOf(query.shape.slice(0, -1));
  const shape = [...query.shape.slice(0, -1), rows];
  const scores = new Float32Array(queries * rows);
  const size = Math.ceil(BATCH_BYTES / Math.max(rowBytes + queries * scores.BYTES_PER_ELEMENT, 1));
  let first = 0;
  for await (const batch of batches(size)) {
    const { data } = embeddingDot(batch, query, { normalize });
    const count = Math.min(size, rows - first);
    for (let i = 0; i < queries; i++)
      scores.set(data.subarray(i * count, (i + 1) * count), i * rows + first);
    first += count;
  }
  const result = new Tensor(scores, shape, "float32");
  return out ? index(result, ["..."], { out }) : result;
}
