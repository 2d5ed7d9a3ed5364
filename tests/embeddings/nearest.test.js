// nearest, against scoring every candidate and sorting.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { embeddingDot, nearest, quantize, upload } from "ndgather";
import { check, layoutFor, storage } from "../support/arbitraries.js";
import { countBlocks, methodsOf } from "../support/methods.js";
import { FORMATS, anyTable } from "../support/tables.js";
import { owning, range, relaid, seeded, tensor } from "../support/tensors.js";

const isGreatestBest = (metric) => metric === "cosine" || metric === "dot";

/** One query's score for each row. A distance comes from a search that can rule nothing out. */
function allScores(table, query, metric) {
  if (isGreatestBest(metric))
    return embeddingDot(table, query, { normalize: metric === "cosine" }).data;
  const { indices, scores } = nearest(table, query, table.shape[0], { metric });
  const byRow = new Float32Array(table.shape[0]);
  indices.data.forEach((row, i) => (byRow[row] = scores.data[i]));
  return byRow;
}

/** Checks a search of several queries. `candidatesOf(q)` lists the rows for each. */
function assertBest(table, queries, k, options, candidatesOf = () => range(table.shape[0])) {
  const sign = isGreatestBest(options.metric) ? -1 : 1;
  const best = queries.map((query, q) => {
    const scores = allScores(table, query, options.metric);
    const order = (a, b) =>
      Number.isNaN(scores[a]) - Number.isNaN(scores[b]) || sign * (scores[a] - scores[b]) || 0;
    const rows = candidatesOf(q).toSorted(order).slice(0, k);
    return [rows, rows.map((row) => scores[row])];
  });
  const found = nearest(table, queries, k, options);
  assert.deepEqual([found.indices.dtype, found.scores.dtype], ["int32", "float32"]);
  assert.deepEqual(
    found.indices.toArray(),
    best.map(([rows]) => rows),
  );
  assert.deepEqual(
    found.scores.toArray(),
    best.map(([, scores]) => scores),
  );
}

const vectors = (count, columns, random) =>
  range(count, () => Float32Array.from(range(columns, () => (random(999) - 500) / 77)));

const METRICS = ["cosine", "dot", "l2"];

test("the best k are those of a full sort, for any format, place and list of candidates", () => {
  const situation = fc.record({
    dtype: fc.oneof(fc.constantFrom(...FORMATS), fc.constantFrom("int8", "float32", "bit")),
    columns: fc.oneof(fc.nat(40), fc.constantFrom(64, 100, 530)),
    count: fc.oneof(fc.nat(9), fc.constantFrom(63, 65, 200)),
    metric: fc.constantFrom(...METRICS, "hamming"),
    among: fc.constantFrom("all", "mask", "ids", "both", "own lists"),
    how: storage,
  });
  const property = fc.property(situation, ({ dtype, columns, count, metric, among, how }) =>
    owning((owned) => {
      const random = seeded(how.seed);
      const store = (each) => relaid(each, layoutFor(each.shape.length, how), owned);
      let { table } = anyTable(count, columns, metric === "hamming" ? "bit" : dtype, random, store);
      if (random(3) === 0) owned.push((table = upload(table)));
      const queries = vectors(1 + random(5), table.shape[1], random);
      const rows = random(2) ? count : random(count + 1);
      const length = rows && random(90);
      const lists = queries.map(() => Int32Array.from(range(length, () => random(rows))));
      const mask = Uint8Array.from(range(rows, () => random(3)));
      const [options, candidatesOf] = {
        all: [{}, () => range(rows)],
        mask: [{ mask }, () => range(rows).filter((row) => mask[row])],
        ids: [{ ids: lists[0] }, () => [...lists[0]]],
        both: [{ ids: lists[0], mask }, () => [...lists[0]].filter((row) => mask[row])],
        "own lists": [{ ids: lists }, (q) => [...lists[q]]],
      }[among];
      assertBest(table, queries, random(12), { metric, rows, ...options }, candidatesOf);
    }),
  );
  check(property, 500);
});

test("a distance is that of the decoded rows", () => {
  const random = seeded();
  for (const dtype of FORMATS) {
    const { table, valueAt } = anyTable(5, 37, dtype, random);
    const [query] = vectors(1, table.shape[1], random);
    allScores(table, query, "l2").forEach((score, row) => {
      const wanted = Math.hypot(...[...query].map((value, c) => valueAt(row, c) - value));
      assert.ok(Math.abs(score - wanted) <= 1e-6 * wanted, `${dtype}: ${score} is not ${wanted}`);
    });
  }
});

test("a distance tells near-duplicates apart, and holds where squares overflow or vanish", () => {
  for (const size of [2 ** -100, 1, 2 ** 100]) {
    const query = new Float32Array(32).fill(1000 * size);
    const rows = [3, 1, 0, 2].map((steps) => query.with(20, (1000 + steps / 1024) * size));
    const { indices, scores } = nearest(rows, query, 4, { metric: "l2" });
    assert.deepEqual(indices.toArray(), [2, 1, 3, 0]);
    assert.deepEqual(
      scores.toArray(),
      range(4, (steps) => (steps / 1024) * size),
    );
  }
});

test("the Hamming distance counts the signs that differ, of numbers or of bits", () => {
  const random = seeded();
  for (const columns of [8, 56, 64, 72, 128, 200, 384, 1032]) {
    const [query, ...rows] = vectors(71, columns, random);
    const wanted = rows.map((row) => row.filter((value, c) => value > 0 !== query[c] > 0).length);
    for (const given of [query, quantize(query, "bit")])
      assert.deepEqual([...allScores(quantize(rows, "bit"), given, "hamming")], wanted);
  }
});

// Each makes a row's codes and scale, or a query, that a bound on the score might get wrong.
const CODES = {
  random: (random) => () => random(256) - 128,
  "near-duplicates": (random) => (c) => ((c * 37) % 200) - 100 + (random(50) === 0),
  extremes: (random) => () => (random(2) ? -128 : 127),
  "ties and zeros": (random, row) => (c) => ((row % 3) * c) % 5,
};
const SCALES = {
  equal: () => 0.01,
  "a bit apart": (random) => 1 + random(4) * 2 ** -23,
  signed: (random) => random(5) - 2,
  "many powers of ten": (random) => (random(2) ? -1 : 1) * 10 ** (random(80) - 44),
  odd: (random) => [NaN, Infinity, -Infinity, 1, 2, -0][random(6)],
};
const QUERIES = {
  plain: (value) => value,
  "one huge entry": (value, c) => (c === 3 ? 3e5 : value),
  "just under half a step": (value, c) => (c === 3 ? 32767 : 0.499 * Math.sign(value)),
  "near the rows": (value, c) => ((c * 37) % 200) - 100 + value / 100,
  small: (value) => value * 1e-9,
  tiny: (value) => value * 1e-41,
  large: (value) => value * 1e8,
  huge: (value) => value * 1e36,
  zero: () => 0,
  "a NaN": (value, c) => (c === 3 ? NaN : value),
};

for (const [codesName, codeFor] of Object.entries(CODES)) {
  test(`no int8 row is wrongly ruled out, among codes that are ${codesName}`, () => {
    const random = seeded();
    for (const [columns, scaleFor] of [8, 43, 600].flatMap((n) =>
      Object.values(SCALES).map((f) => [n, f]),
    )) {
      const data = Int8Array.from(
        range(300).flatMap((row) => range(columns, codeFor(random, row))),
      );
      const scales = Float32Array.from(range(300, () => scaleFor(random)));
      const queries = Object.values(QUERIES).map((f) => vectors(1, columns, random)[0].map(f));
      for (const metric of METRICS)
        assertBest({ data, shape: [300, columns], scales }, queries, 1 + random(7), { metric });
    }
  });
}

test("an ordinary search of int8 rules rows out", () => {
  const [query, ...rows] = vectors(100, 32, seeded());
  assert.ok(methodsOf(() => nearest(quantize(rows, "int8"), query, 1)).includes("rows_screened"));
});

test("more rows than a batch, more queries than a group, and a k of thousands", () => {
  const random = seeded();
  const table = quantize(vectors(9000, 8, random), "int8");
  const blocks = countBlocks();
  for (const metric of METRICS) {
    assertBest(table, vectors(3, 8, random), 8500, { metric });
    assertBest(table, vectors(140, 8, random), 2, { metric, rows: 70 }, () => range(70));
  }
  assert.equal(countBlocks(), blocks);
});

test("a query's leading axes stay, and nothing is padded", () => {
  const table = [
    [1, 0],
    [0, 1],
    [NaN, 0],
  ];
  const shapeOf = (...args) => nearest(table, ...args).indices.shape;
  assert.deepEqual(shapeOf([1, 0], 9), [3]);
  assert.deepEqual(shapeOf([[[1, 0]], [[0, 1]]], 2), [2, 1, 2]);
  assert.deepEqual(shapeOf([1, 0], 9, { mask: [false, false, false] }), [0]);
  assert.deepEqual(shapeOf(tensor("float32", [], [0, 2]), 2), [0, 2]);
  assert.deepEqual(nearest(table, [0, 3], 9).scores.toArray(), [1, 0, NaN]);
});

const table = [
  [1, 2],
  [3, 4],
  [5, 6],
];
const bits = quantize([range(16)], "bit");
const REFUSALS = [
  [() => nearest(table, [1], 1), /^ShapeError: nearest: query must have 2 entries/],
  [() => nearest(table, [1, 2]), /^TypeError: nearest: k must be/],
  [() => nearest(table, [1, 2], -1), /^RangeError: nearest: k must be 0 or more/],
  [() => nearest(table, [1, 2], 1, { metric: "cos" }), /^TypeError: .*"cosine"/],
  [() => nearest(table, [1, 2], 1, { metric: "hamming" }), /^TypeError: .*dtype bit/],
  [() => nearest(bits, Uint8Array.of(1, 2), 1, { metric: "hamming" }), /seems to be packed bits/],
  [() => nearest(bits, bits, 1), /^TypeError: .*needs the metric "hamming"/],
  [() => nearest(table, [1, 2], 1, { rows: 4 }), /^ShapeError: .*from 0 to the table's 3/],
  [() => nearest(table, [1, 2], 1, { mask: [1, 1] }), /^ShapeError: .*each of the 3 rows in use/],
  [() => nearest(table, [1, 2], 1, { ids: [-1] }), /^IndexError: .*index -1 at ids\[0\]/],
  [() => nearest(table, [1, 2], 0, { ids: [0, 2], rows: 2 }), /^IndexError: .*index 2 at ids\[1\]/],
  [() => nearest(table, [1, 2], 1, { ids: [3], mask: [1, 1, 1] }), /^IndexError: .*index 3/],
  [() => nearest(table, [1, 2], 1, { ids: [[0], [1]] }), /^ShapeError: .*one for each query/],
  [() => nearest(table, [[1, 2]], 1, { ids: [[0]], mask: [1, 1, 1] }), /^TypeError: .*mask cannot/],
  [() => nearest(table, [1, 2], 1, { normalize: true }), /^TypeError: .*unknown option/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses with ${message.source}`, () => assert.throws(call, message));
}
