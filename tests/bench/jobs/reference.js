// The expected answers of the jobs, in float64 and by whole sorts. Never timed.

import { FLOAT16_VALUES } from "../float16.js";
import { flattenAnswer } from "./answer.js";
import { INDEX_ANSWERS } from "./indices/reference.js";
import { SEARCH_ANSWERS } from "./search/reference.js";

// Contenders sum in float32, each in its own order. Scores reach 30, and unit vectors 0.3.
const SCORE_TOLERANCE = 1e-4;
const UNIT_TOLERANCE = 1e-6;

const range = (length) => Array.from({ length }, (_, i) => i);
const sumOf = (items, valueOf) => items.reduce((sum, item, i) => sum + valueOf(item, i), 0);

function rank(ids, scoreOf, k) {
  const scored = Array.from(ids, (id) => ({ id, score: scoreOf(id) }));
  const best = scored.sort((a, b) => b.score - a.score).slice(0, k);
  const ranking = { ids: best.map(({ id }) => id), scores: best.map(({ score }) => score) };
  return { data: flattenAnswer(ranking), tolerance: SCORE_TOLERANCE };
}

function rankRows({ x, query, ids, k }) {
  const [rows, width] = x.shape;
  const scoreOf = (id) => sumOf(query.data, (q, j) => q * x.data[id * width + j] * x.scales[id]);
  return rank(ids?.data ?? range(rows), scoreOf, k);
}

/** `bags` are lists of rows, and `termOf(row, column, bag, place)` is what one adds to a column. */
function unitMeans(bags, width, termOf) {
  const values = bags.flatMap((rows, bag) => {
    const mean = range(width).map(
      (column) => sumOf(rows, (row, place) => termOf(row, column, bag, place)) / rows.length,
    );
    const length = Math.hypot(...mean);
    return mean.map((value) => value / length);
  });
  return { data: Float32Array.from(values), tolerance: UNIT_TOLERANCE };
}

export const JOB_ANSWERS = {
  ...INDEX_ANSWERS,
  ...SEARCH_ANSWERS,
  search: rankRows,
  rescore: rankRows,
  encode({ x, ids, weights }) {
    const width = x.shape[1];
    const termOf = (row, column, bag, place) =>
      FLOAT16_VALUES[x.data[row * width + column]] * weights[bag][place];
    return unitMeans(ids, width, termOf);
  },
  pool({ x, mask }) {
    const [count, length, width] = x.shape;
    const rowsOf = (bag) => range(length).map((i) => bag * length + i);
    const bags = range(count).map((bag) => rowsOf(bag).filter((row) => mask.data[row]));
    return unitMeans(bags, width, (row, column) => x.data[row * width + column]);
  },
  nextToken({ x, seen, penalty, k }) {
    const logits = Array.from(x.data.slice(-x.shape[2]), (bits) => FLOAT16_VALUES[bits]);
    for (const id of seen.data) logits[id] *= penalty;
    return rank(logits.keys(), (id) => logits[id], k);
  },
  decodeStep({ x, tokens, caches, fresh, logits, seen, position, penalty, k }) {
    const [width, size] = [x.shape[1], logits.shape[2]];
    const rows = Array.from(tokens.data, (id) =>
      range(width).map((column) => FLOAT16_VALUES[x.data[id * width + column]]),
    );
    const grown = caches.map(({ data, shape: [, , length, run] }, i) => ({
      data: data.map((old, at) => {
        const row = Math.floor(at / run);
        return row % length === position
          ? fresh[i].data[((row - position) / length) * run + (at % run)]
          : old;
      }),
    }));
    const best = seen.map((data, text) => {
      const row = { data: logits.data.subarray(0, (text + 1) * size), shape: logits.shape };
      return JOB_ANSWERS.nextToken({ x: row, seen: { data }, penalty, k }).data;
    });
    return { data: flattenAnswer({ rows, caches: grown, best }), tolerance: SCORE_TOLERANCE };
  },
  // By counting, so that the comparator sort is not its own check.
  argsort({ x }) {
    const sorted = x.data.toSorted();
    const [data, placed] = [new Int32Array(sorted.length), new Int32Array(sorted.length)];
    x.data.forEach((value, i) => {
      const below = countBelow(sorted, value);
      data[below + placed[below]++] = i;
    });
    return { data };
  },
  sortTable({ x }) {
    const { data: order } = JOB_ANSWERS.argsort({ x: { data: x[0] } });
    return {
      data: flattenAnswer(x.map((column) => Float64Array.from(order, (row) => column[row]))),
    };
  },
};

function countBelow(sorted, value) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
