// Searches a table that comes a piece at a time, and keeps only the best rows so far.

import { Tensor, assign, index, searchSorted, sizeOf, takeAlongAxis, topK } from "../facade.js";

/**
 * @import { Nearest, PreparedSearch } from "../facade.js"
 *
 * @typedef {object} Pieces The ways to read a table's rows.
 * @property {number} size How many rows make a piece.
 * @property {(size: number) => AsyncIterable<{ shape: readonly number[] }>} batches All of them, in order.
 * @property {(rows: Tensor<Int32Array>) => Promise<{ table: { shape: readonly number[] }, ids: unknown, rows: Int32Array }>} gather
 *   A table of just these, their ids in it, and the row of the file that each of its rows is.
 */

/** @type {(a: Tensor<any>, b: Tensor<any>) => Tensor<any>} Along the last axis. */
function joined(a, b) {
  const width = Number(a.shape.at(-1));
  const shape = [...a.shape.slice(0, -1), width + Number(b.shape.at(-1))];
  const both = new Tensor(new a.data.constructor(sizeOf(shape)), shape, a.dtype);
  return assign(assign(both, ["...", `:${width}`], a), ["...", `${width}:`], b);
}

/**
 * The best of each piece of a list of ids.
 * @type {(pieces: Pieces, search: PreparedSearch, ids: Tensor<Int32Array>) => AsyncIterable<Nearest>}
 */
async function* searchListed({ size, gather }, { within }, ids) {
  const step = Math.ceil(size / Math.max(sizeOf(ids.shape.slice(0, -1)), 1));
  for (let first = 0; first === 0 || first < Number(ids.shape.at(-1)); first += step) {
    const piece = await gather(index(ids, ["...", `${first}:${first + step}`]));
    const found = within(piece.table, piece.ids, piece.rows.length);
    found.indices.data.set(found.indices.data.map((place) => piece.rows[place]));
    yield found;
  }
}

/**
 * The best of each piece of the file, among all its rows in use or some ascending ones.
 * @type {(pieces: Pieces, search: PreparedSearch) => AsyncIterable<Nearest>}
 */
async function* searchInOrder({ size, batches }, { rows, ids, within }) {
  let first = 0;
  for await (const batch of batches(size)) {
    const end = Math.min(first + batch.shape[0], rows);
    const among = ids?.data.subarray(...searchSorted(ids, [first, end])).map((row) => row - first);
    const found = within(batch, among, end - first);
    found.indices.data.set(found.indices.data.map((row) => row + first));
    yield found;
    // After the table's last row, the loop goes on to let the response end.
    if (end < first + batch.shape[0]) return;
    first = end;
  }
}

/**
 * @param {Pieces} pieces
 * @param {PreparedSearch} search
 * @param {{ isListed: boolean, largest: boolean }} how Whether the caller listed the ids, and whether the
 *   greatest score is best.
 * @returns {Promise<Nearest>}
 */
export async function searchPieces(pieces, search, { isListed, largest }) {
  const ids =
    search.rows > 0
      ? isListed && search.ids
      : (search.ids ?? new Tensor(new Int32Array(), [0], "int32"));
  /** @type {Nearest | undefined} */
  let best;
  for await (const found of ids
    ? searchListed(pieces, search, ids)
    : searchInOrder(pieces, search)) {
    if (!best) {
      best = found;
      continue;
    }
    // Of equal scores, topK keeps the earlier.
    const { values, indices } = topK(joined(best.scores, found.scores), search.k, {
      largest,
      nans: "last",
    });
    best = /** @type {Nearest} */ ({
      indices: takeAlongAxis(joined(best.indices, found.indices), indices),
      scores: values,
    });
  }
  return /** @type {Nearest} */ (best);
}
