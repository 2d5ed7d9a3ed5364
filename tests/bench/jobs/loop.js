// The jobs as a careful author would write them with no library. Each sets up what it reuses, and
// returns the timed part. Inner loops work in fours, and every row's width is a multiple of 4.

import { FLOAT16_VALUES } from "../float16.js";
import { flattenAnswer } from "./answer.js";
import { Best } from "./best.js";
import { dotFourRows, wordsOf } from "./dots.js";
import { INDEX_PROGRAMS } from "./indices/loop.js";
import { SEARCH_PROGRAMS } from "./search/loop.js";

// Module constants fold into optimised code; imported bindings are loaded at each use.
const halfValues = FLOAT16_VALUES;

function checked(id, rows) {
  if (id < 0 || id >= rows) throw new RangeError(`id ${id} is outside a table of ${rows} rows`);
  return id;
}

/** Ranks the rows `ids`, or all of them. */
function rankRows({ x: { data, scales }, query, ids, k }) {
  const words = wordsOf(data);
  const wideQuery = new Float64Array(query.data.length);
  const [rows, sums] = [new Int32Array(4), new Float64Array(4)];
  const picks = ids?.data;
  const count = (picks ?? scales).length;
  return () => {
    wideQuery.set(query.data);
    const best = new Best(k);
    let floor = -Infinity;
    for (let first = 0; first < count; first += 4) {
      const size = Math.min(4, count - first);
      for (let i = 0; i < size; i++) {
        rows[i] = picks ? checked(picks[first + i], scales.length) : first + i;
      }
      dotFourRows(words, rows, wideQuery, sums);
      for (let i = 0; i < size; i++) {
        const score = sums[i] * scales[rows[i]];
        if (score > floor) floor = best.offer(score, rows[i]);
      }
    }
    return best.ranking();
  };
}

/** Writes `sum` at length 1, and clears it. A mean's division by the count would cancel out. */
function moveNormalised(sum, out, to) {
  let even = 0;
  let odd = 0;
  for (let j = 0; j < sum.length; j += 2) {
    even += sum[j] * sum[j];
    odd += sum[j + 1] * sum[j + 1];
  }
  const scale = 1 / (Math.sqrt(even + odd) || 1);
  for (let j = 0; j < sum.length; j++) out[to + j] = sum[j] * scale;
  sum.fill(0);
}

/** Adds weighted float16 rows to `sum`. Two of their values come in one load of a word. */
function addSentence(words, rows, ids, weights, sum) {
  const length = sum.length >> 1;
  let i = 0;
  for (; i + 4 <= ids.length; i += 4) {
    const a = checked(ids[i], rows) * length;
    const b = checked(ids[i + 1], rows) * length;
    const c = checked(ids[i + 2], rows) * length;
    const d = checked(ids[i + 3], rows) * length;
    const weightA = weights[i];
    const weightB = weights[i + 1];
    const weightC = weights[i + 2];
    const weightD = weights[i + 3];
    for (let j = 0; j < length; j++) {
      const pairA = words[a + j];
      const pairB = words[b + j];
      const pairC = words[c + j];
      const pairD = words[d + j];
      sum[2 * j] +=
        halfValues[pairA & 0xffff] * weightA +
        halfValues[pairB & 0xffff] * weightB +
        (halfValues[pairC & 0xffff] * weightC + halfValues[pairD & 0xffff] * weightD);
      sum[2 * j + 1] +=
        halfValues[pairA >>> 16] * weightA +
        halfValues[pairB >>> 16] * weightB +
        (halfValues[pairC >>> 16] * weightC + halfValues[pairD >>> 16] * weightD);
    }
  }
  for (; i < ids.length; i++) {
    const from = checked(ids[i], rows) * length;
    const weight = weights[i];
    for (let j = 0; j < length; j++) {
      const pair = words[from + j];
      sum[2 * j] += halfValues[pair & 0xffff] * weight;
      sum[2 * j + 1] += halfValues[pair >>> 16] * weight;
    }
  }
}

function encode({ x, ids, weights }) {
  const [rows, width] = x.shape;
  const [words, sum] = [wordsOf(x.data), new Float64Array(width)];
  return () => {
    const out = new Float32Array(ids.length * width);
    for (let i = 0; i < ids.length; i++) {
      addSentence(words, rows, ids[i], weights[i], sum);
      moveNormalised(sum, out, i * width);
    }
    return out;
  };
}

/** Adds to `sum` the rows that begin at the first `count` of `starts`. */
function addRows(data, starts, count, sum) {
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const a = starts[i];
    const b = starts[i + 1];
    const c = starts[i + 2];
    const d = starts[i + 3];
    for (let j = 0; j < sum.length; j++) {
      sum[j] += data[a + j] + data[b + j] + (data[c + j] + data[d + j]);
    }
  }
  for (; i < count; i++) {
    const from = starts[i];
    for (let j = 0; j < sum.length; j++) sum[j] += data[from + j];
  }
}

function pool({ x, mask }) {
  const [bags, length, width] = x.shape;
  const [starts, sum] = [new Int32Array(length), new Float64Array(width)];
  return () => {
    const flags = wordsOf(mask.data);
    const out = new Float32Array(bags * width);
    for (let bag = 0; bag < bags; bag++) {
      let count = 0;
      for (let row = bag * length; row < (bag + 1) * length; row++) {
        if (flags[2 * row] | flags[2 * row + 1]) starts[count++] = row * width;
      }
      addRows(x.data, starts, count, sum);
      moveNormalised(sum, out, bag * width);
    }
    return out;
  };
}

/** Nearly every four logits are below the floor, and are passed over together. */
function offerUnseen(best, logits, isSeen) {
  const words = wordsOf(logits);
  let floor = -Infinity;
  for (let i = 0; i < words.length; i += 2) {
    const first = words[i];
    const second = words[i + 1];
    if (
      halfValues[first & 0xffff] > floor ||
      halfValues[first >>> 16] > floor ||
      halfValues[second & 0xffff] > floor ||
      halfValues[second >>> 16] > floor
    ) {
      for (let id = 2 * i; id < 2 * i + 4; id++) {
        if (isSeen[id] === 0) floor = best.offer(halfValues[logits[id]], id);
      }
    }
  }
}

/** One pass, which stores no float32 row: the seen tokens are skipped, then offered scaled. */
function nextToken({ x, seen: { data: seen }, penalty, k }) {
  const size = x.shape[2];
  const isSeen = new Uint8Array(size);
  return () => {
    const logits = x.data.subarray(-size);
    const best = new Best(k);
    for (let i = 0; i < seen.length; i++) isSeen[checked(seen[i], size)] = 1;
    offerUnseen(best, logits, isSeen);
    for (let i = 0; i < seen.length; i++) {
      best.offer(halfValues[logits[seen[i]]] * penalty, seen[i]);
      isSeen[seen[i]] = 0;
    }
    return best.ranking();
  };
}

function decodeRows({ data, shape: [rows, width] }, ids) {
  const out = new Float32Array(ids.length * width);
  for (let i = 0; i < ids.length; i++) {
    const from = checked(ids[i], rows) * width;
    for (let j = 0; j < width; j++) out[i * width + j] = halfValues[data[from + j]];
  }
  return out;
}

export function appendPosition({ data, shape: [texts, heads, length, size] }, position, values) {
  checked(position, length);
  for (let head = 0; head < texts * heads; head++)
    data.set(values.subarray(head * size, (head + 1) * size), (head * length + position) * size);
}

function decodeStep({ x, tokens, caches, fresh, logits, seen, position, penalty, k }) {
  const size = logits.shape[2];
  const choosers = seen.map((data, text) => {
    const row = { data: logits.data.subarray(text * size, (text + 1) * size), shape: [1, 1, size] };
    return nextToken({ x: row, seen: { data }, penalty, k });
  });
  return () => {
    const rows = decodeRows(x, tokens.data);
    for (let i = 0; i < caches.length; i++) appendPosition(caches[i], position, fresh[i].data);
    return { rows, caches, best: choosers.map((choose) => choose()) };
  };
}

function argsort({ x: { data } }) {
  return () => {
    const order = new Int32Array(data.length);
    for (let i = 0; i < order.length; i++) order[i] = i;
    return order.sort((a, b) => data[a] - data[b]);
  };
}

function reorder(column, order) {
  const out = new column.constructor(order.length);
  for (let i = 0; i < order.length; i += 4) {
    const a = column[order[i]];
    const b = column[order[i + 1]];
    const c = column[order[i + 2]];
    const d = column[order[i + 3]];
    out[i] = a;
    out[i + 1] = b;
    out[i + 2] = c;
    out[i + 3] = d;
  }
  return out;
}

function sortTable({ x }) {
  const sort = argsort({ x: { data: x[0] } });
  // Each column has a copy of the loop, so that no copy sees two classes of array.
  const loops = x.map((_, i) => new Function(`return ${reorder} // ${i}`)());
  return () => {
    const order = sort();
    return x.map((column, i) => loops[i](column, order));
  };
}

const PROGRAMS = {
  ...INDEX_PROGRAMS,
  ...SEARCH_PROGRAMS,
  search: rankRows,
  rescore: rankRows,
  encode,
  pool,
  nextToken,
  decodeStep,
  argsort,
  sortTable,
};

export const prepare = ({ workload }) => [
  { run: PROGRAMS[workload.operation](workload), read: flattenAnswer },
];
