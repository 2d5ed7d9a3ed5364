// The jobs on tables of vectors, as a careful author would write them with no library. A kept table has
// the inverse lengths of its rows worked out beforehand.

import { Best } from "../best.js";
import { dotFourRows, wordsOf } from "../dots.js";

function dotFourFloatRows(data, rows, query, sums) {
  const { length } = query;
  const [a, b, c, d] = [rows[0] * length, rows[1] * length, rows[2] * length, rows[3] * length];
  let sumA = 0;
  let sumB = 0;
  let sumC = 0;
  let sumD = 0;
  for (let j = 0; j < length; j += 2) {
    const q0 = query[j];
    const q1 = query[j + 1];
    sumA += data[a + j] * q0 + data[a + j + 1] * q1;
    sumB += data[b + j] * q0 + data[b + j + 1] * q1;
    sumC += data[c + j] * q0 + data[c + j + 1] * q1;
    sumD += data[d + j] * q0 + data[d + j + 1] * q1;
  }
  sums[0] = sumA;
  sums[1] = sumB;
  sums[2] = sumC;
  sums[3] = sumD;
}

const inverseLength = (vector) =>
  1 / Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));

/** Returns a function that ranks the first `count` of some ids by their cosine with a query. */
function cosineRanker({ data, shape: [length, width] }, k) {
  const inverses = Float64Array.from({ length }, (_, row) =>
    inverseLength(data.subarray(row * width, (row + 1) * width)),
  );
  const [values, dot] =
    data instanceof Int8Array ? [wordsOf(data), dotFourRows] : [data, dotFourFloatRows];
  const [rows, sums, unit] = [new Int32Array(4), new Float64Array(4), new Float64Array(width)];
  return (query, ids, count) => {
    const inverse = inverseLength(query);
    for (let j = 0; j < width; j++) unit[j] = query[j] * inverse;
    const best = new Best(k);
    let floor = -Infinity;
    for (let first = 0; first < count; first += 4) {
      const size = Math.min(4, count - first);
      for (let i = 0; i < size; i++) rows[i] = ids ? ids[first + i] : first + i;
      dot(values, rows, unit, sums);
      for (let i = 0; i < size; i++) {
        const score = sums[i] * inverses[rows[i]];
        if (score > floor) floor = best.offer(score, rows[i]);
      }
    }
    return best.ranking();
  };
}

function cosine({ x, query, k, mask }) {
  const [rank, [rows, width]] = [cosineRanker(x, k), x.shape];
  const ids = mask && new Int32Array(rows);
  return () => {
    let count = mask ? 0 : rows;
    for (let row = 0; mask && row < rows; count += mask[row++]) ids[count] = row;
    const found = [];
    for (let at = 0; at < query.data.length; at += width)
      found.push(rank(query.data.subarray(at, at + width), ids, count));
    return { ids: found.flatMap((each) => each.ids), scores: found.flatMap((each) => each.scores) };
  };
}

/** Counts of bits, in each four bits of a word. */
function countsInNibbles(word) {
  const pairs = word - ((word >>> 1) & 0x55555555);
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}

/** Three words share the last steps of the count. */
function closestByBits(words, query, k) {
  const [best, { length }] = [new Best(k), query];
  let floor = -Infinity;
  for (let at = 0, row = 0; at < words.length; at += length, row++) {
    let bytes = 0;
    for (let j = 0; j < length; j += 3) {
      const nibbles =
        countsInNibbles(words[at + j] ^ query[j]) +
        countsInNibbles(words[at + j + 1] ^ query[j + 1]) +
        countsInNibbles(words[at + j + 2] ^ query[j + 2]);
      bytes = (bytes + (nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f)) | 0;
    }
    const shorts = (bytes & 0xff00ff) + ((bytes >>> 8) & 0xff00ff);
    const score = -((shorts & 0xffff) + (shorts >>> 16));
    if (score > floor) floor = best.offer(score, row);
  }
  return best.ranking().ids;
}

function bitsFirst({ x, fine, query, k, shortlist }) {
  const [rank, words] = [cosineRanker(fine, k), wordsOf(x.data)];
  return () => {
    const bits = new Uint8Array(query.data.length / 8);
    for (let i = 0; i < query.data.length; i++)
      bits[i >> 3] |= (query.data[i] > 0) << (7 - (i & 7));
    return rank(query.data, closestByBits(words, wordsOf(bits), shortlist), shortlist);
  };
}

// Adding this to a double leaves the nearest integer, with ties to even.
const SHIFTER = 1.5 * 2 ** 52;

function encodeRow(data, start, end, codes) {
  let even = 0;
  let odd = 0;
  for (let i = start; i < end; i += 2) {
    const first = Math.abs(data[i]);
    const second = Math.abs(data[i + 1]);
    if (first > even) even = first;
    if (second > odd) odd = second;
  }
  const scale = Math.fround(Math.max(even, odd) / 127);
  for (let i = start; i < end; i++) codes[i] = Math.fround(data[i] / scale) + SHIFTER - SHIFTER;
  return scale;
}

function ingest({
  x: {
    data,
    shape: [rows, width],
  },
}) {
  const [codes, scales] = [new Int8Array(data.length), new Float32Array(rows)];
  return () => {
    for (let row = 0; row < rows; row++)
      scales[row] = encodeRow(data, row * width, (row + 1) * width, codes);
    return { codes, scales };
  };
}

export const SEARCH_PROGRAMS = { cosine, bitsFirst, ingest };
