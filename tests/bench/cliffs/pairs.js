// Calls that have a yardstick of their own.

import * as nd from "../../../js/index.js";
import { floats, integers, seededRandom } from "../inputs.js";
import { scaledBytes } from "../jobs/inputs.js";

const [ROWS, MILLION] = [100_000, 2 ** 20];
const random = seededRandom();
const keeping = (share) => Uint8Array.from({ length: ROWS }, () => random(100) < 100 * share);
const listOf = (Class, length, valueAt) => Class.from({ length }, (_, i) => valueAt(i));
const placesIn = (limit, count) => integers("int32", [count], limit)(random).data;
const codes = nd.upload(scaledBytes([ROWS, 256])(random));
const [query, out] = [floats([256])(random), nd.upload(new Float32Array(ROWS))];

// Each of these gives the call that is the yardstick, and then the call in question.

const filtered = (share) => () =>
  [{}, { mask: keeping(share) }].map((options) => () => nd.nearest(codes, query, 10, options));

function batched(table, count, call) {
  const width = table.shape[1];
  const queries = floats([count, width])(random);
  const singles = Array.from({ length: count }, (_, i) =>
    queries.data.slice(i * width, (i + 1) * width),
  );
  return [() => singles.map((each) => call(table, each)), () => call(table, queries)];
}

const scoring = (table, options) => {
  const vector = floats([table.shape[1]])(random);
  return () => nd.embeddingDot(table, vector, options);
};

const firstColumns = ({ data, scales, shape: [rows, width] }, columns) => ({
  ...{ data, scales },
  ...{ shape: [rows, columns], strides: [width, 1] },
});

const narrow = (build) => () =>
  [16, 15].map((width) => scoring(nd.upload(build([ROWS, width])(random)), { out }));

function summing(length, count) {
  const [x, ids] = [new Float64Array(length), placesIn(length, count)];
  const values = floats([count], "float64")(random).data;
  const loop = () => {
    for (let i = 0; i < count; i++) {
      if (ids[i] >>> 0 >= length) throw new RangeError();
      x[ids[i]] += values[i];
    }
  };
  return [loop, () => nd.put(x, ids, values, { reduce: "sum" })];
}

const converting = (dtype, Class) => () => {
  const ids = placesIn(ROWS, ROWS);
  const [x, values] = [nd.take(placesIn(100, ROWS), ids, { dtype }), Class.from(ids)];
  return [nd.take(values, ids, { dtype }), values].map((each) => () => nd.put(x, ids, each));
};

function averaging() {
  const [ids, values] = [placesIn(1024, MILLION), floats([MILLION], "float64")(random).data];
  const reduced = (given, reduce) =>
    nd.put(new Float64Array(1024), ids, given, { reduce, includeSelf: false });
  const bySums = () => {
    const counts = reduced(1, "sum");
    return reduced(values, "sum").map((sum, i) => sum / counts[i]);
  };
  return [bySums, () => reduced(values, "mean")];
}

function skippingFirstToken() {
  const all = floats([32, 128, 384])(random);
  const rest = { ...all, shape: [32, 127, 384], strides: [128 * 384, 384, 1], offset: 384 };
  return [all, rest].map((x) => () => nd.embeddingBag(x, null));
}

function broadcastIds() {
  const table = nd.upload(floats([1000, 64])(random));
  const ids = { data: placesIn(1000, 256), shape: [256, 256], strides: [0, 1] };
  return [nd.index(ids, ["..."]), ids].map((each) => () => nd.embeddingBag(table, each));
}

const ranking = (Class, valueAt) => () =>
  [floats([MILLION])(random), listOf(Class, MILLION, valueAt)].map((x) => () => nd.topK(x, 50));

const bestOfLines = (length) => () => {
  const x = floats([MILLION / length, length])(random);
  const loop = () => {
    const { data } = x;
    const [values, indices] = [Float32Array, Int32Array].map((Class) => new Class(x.shape[0]));
    for (let line = 0, start = 0; line < indices.length; line++, start += length) {
      let best = start;
      for (let i = start + 1; i < start + length; i++) if (data[i] > data[best]) best = i;
      values[line] = data[best];
      indices[line] = best - start;
    }
    return { values, indices };
  };
  return [loop, () => nd.topK(x, 1)];
};

function thinMask() {
  const { data } = integers("uint8", [MILLION], 2)(random);
  return [1024, 1].map((width) => () => nd.argwhere({ data, shape: [MILLION / width, width] }));
}

function manyMembers() {
  const members = Array.from({ length: 3000 }, () => floats([64])(random).data);
  const ids = placesIn(64, 64);
  return [{}, { out: nd.takeEach(members, ids) }].map(
    (options) => () => nd.takeEach(members, ids, options),
  );
}

/** Each hole is a little smaller than the second call wants, and fits the first. */
function pastHoles() {
  const blocks = Array.from({ length: 60_000 }, () => nd.allocate([490], "uint8"));
  for (let i = 0; i < blocks.length; i += 2) blocks[i].dispose();
  return [490, 550].map((length) => () => (nd.allocate([length], "uint8").dispose(), blocks));
}

/** The multiple that each is allowed, and how to make its two calls. */
export const PAIRS = {
  "nearest, keeping a fifth, against all rows": [1.15, filtered(0.2)],
  "nearest, keeping 95%, against all rows": [1.15, filtered(0.95)],
  "embeddingDot, nine tenths by ids, against all rows": [
    1.15,
    () => [{}, { ids: nd.flatNonzero(keeping(0.9)) }].map((options) => scoring(codes, options)),
  ],
  "embeddingDot, the first 64 columns, against all 256": [
    1,
    () => [codes, firstColumns(codes, 64)].map((table) => scoring(table, { out })),
  ],
  "nearest, 16 float32 queries, against 16 calls": [
    1,
    () => batched(nd.upload(floats([30000, 384])(random)), 16, (x, q) => nd.nearest(x, q, 10)),
  ],
  "embeddingDot, 3 queries, against 3 calls": [1, () => batched(codes, 3, nd.embeddingDot)],
  "embeddingDot, 4 queries, against 4 calls": [1, () => batched(codes, 4, nd.embeddingDot)],
  "embeddingDot, zeroPoints: 0, against none": [
    1.3,
    () => [codes, { ...codes, zeroPoints: 0 }].map((table) => scoring(table, { out })),
  ],
  "embeddingDot, 15 int8 columns, against 16": [1.5, narrow(scaledBytes)],
  "embeddingDot, 15 float32 columns, against 16": [1.5, narrow(floats)],
  "embeddingBag, without token 0, against all tokens": [1.15, skippingFirstToken],
  "embeddingBag, broadcast ids, against those spelt out": [1.3, broadcastIds],
  "put, sums into 8 MB, against 7.7 MB": [
    1.5,
    () => [960_000, 1_000_000].map((length) => summing(length, length)[1]),
  ],
  "put, 700 sums into 5 million, against a loop": [4, () => summing(5_000_000, 700)],
  "put, int32 into float64, against float64": [2, converting("float64", Int32Array)],
  "put, float32 into bfloat16, against bfloat16": [2, converting("bfloat16", Float32Array)],
  "put, a mean, against two sums and a division": [1.3, averaging],
  "topK, ascending, against random float32": [4, ranking(Float32Array, (i) => i)],
  "topK, constant int32, against random float32": [4, ranking(Int32Array, () => 7)],
  "topK, timestamps, against random float32": [4, ranking(Float64Array, (i) => 1.7e12 + i)],
  "topK, the best of 4, against a loop": [1.3, bestOfLines(4)],
  "topK, the best of 32, against a loop": [1.3, bestOfLines(32)],
  "topK, the best of 512, against a loop": [1.3, bestOfLines(512)],
  "argwhere, one column, against a square": [1.3, thinMask],
  "takeEach, 3,000 members with out, against none": [1.3, manyMembers],
  "allocate, past 30,000 holes, against into one": [1.5, pastHoles],
};
