// embeddingDot, against sums in float64. The order of its own sum is free, but must never vary.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { embedding, embeddingBag, embeddingDot, upload } from "ndgather";
import { check, layoutFor, storage } from "../support/arbitraries.js";
import { REAL_DTYPES, reals, valuesOf } from "../support/numbers.js";
import { PLAIN, SCALED, anyTable, assertFloats, unit } from "../support/tables.js";
import { owning, range, relaid, seeded, tensor } from "../support/tensors.js";

/** Checks a score to within the rounding of a float32 sum. */
function assertScore(score, row, query, normalize) {
  const [a, b] = normalize ? [unit(row), unit(query)] : [row, query];
  let [sum, size] = [0, 0];
  for (const [c, value] of a.entries())
    [sum, size] = [sum + value * b[c], size + Math.abs(value * b[c])];
  assert.ok(Math.abs(score - sum) <= 2e-6 * size + 1e-40, `${score} is not ${sum}`);
}

/** Checks all the scores, then that each query alone, and a resident table, give the same bits. */
function checkScores({ table, valueAt }, queries, options, { place, store = (x) => x }, owned) {
  const [rows, columns] = table.shape;
  const ids = options.ids ?? range(rows);
  const query = store(tensor("float32", queries.flat(), [queries.length, columns]));
  const { data } = embeddingDot(table, query, options);
  for (const [i, id] of ids.entries()) {
    const row = id < rows && range(columns, (c) => valueAt(id, c));
    for (const [q, each] of queries.entries()) {
      if (row) assertScore(data[q * ids.length + i], row, each, options.normalize);
      else assert.equal(data[q * ids.length + i], options.fillValue);
    }
  }
  const resident = owned[owned.push(upload(table)) - 1];
  const together = (out) => embeddingDot(resident, query, { ...options, out });
  assertFloats(together, [queries.length, ids.length], data, place, owned);
  for (const [q, each] of queries.entries()) {
    const alone = (out) => embeddingDot(q % 2 ? resident : table, each, { ...options, ids, out });
    assertFloats(
      alone,
      [ids.length],
      data.subarray(q * ids.length, (q + 1) * ids.length),
      place,
      owned,
    );
  }
}

const queriesOf = (count, columns, random) =>
  range(count, () => range(columns, () => Math.fround((random(999) - 500) / 77)));

const FUSED = ["float32", "float16", "int8", "q8_0", "q4_0"];

test("scores match the definition, with the same bits on every route and for any number of queries", () => {
  const situation = fc.record({
    dtype: fc.constantFrom(
      ...PLAIN,
      ...SCALED,
      ...FUSED,
      ...FUSED,
      "bfloat16",
      ...["q6_k", "iq3_s", "q1_0", "q2_0", "bit"],
    ),
    columns: fc.oneof(fc.nat(70), fc.constantFrom(15, 16, 17, 100, 512, 530)),
    normalize: fc.boolean(),
    how: storage,
    place: fc.constantFrom(undefined, "plain", "resident", "arena 2"),
  });
  const property = fc.property(situation, ({ dtype, columns, normalize, how, place }) =>
    owning((owned) => {
      const random = seeded(how.seed);
      const store = (each) => relaid(each, layoutFor(each.shape.length, how), owned);
      const rows = 1 + random(6);
      const made = anyTable(rows, columns, dtype, random, store);
      const picked = { ids: range(random(9), () => random(rows + 1)), mode: "fill", fillValue: 7 };
      const options = { normalize, ...(random(2) && picked) };
      const queries = queriesOf(1 + random(3), made.table.shape[1], random);
      checkScores(made, queries, options, { place, store }, owned);
    }),
  );
  check(property, 700);
});

test("many rows, many queries and wide rows, past the batches and the staging areas", () => {
  const random = seeded();
  for (const [rows, columns, count] of [
    [2100, 32, 2],
    [3, 20, 260],
    [1030, 4, 130],
    [3, 20000, 3],
  ]) {
    for (const dtype of ["float32", "int8", "q4_0"].slice(0, columns < 16 ? 1 : 3)) {
      const made = anyTable(rows, columns, dtype, random);
      const queries = queriesOf(count, made.table.shape[1], random);
      const ids = random(2) ? range(rows, () => random(rows)) : undefined;
      const place = [undefined, "plain", "resident"][random(3)];
      owning((owned) =>
        checkScores(made, queries, { ids, normalize: random(2) === 0 }, { place }, owned),
      );
    }
  }
});

test("every width of row that is padded to a vector", () => {
  const random = seeded();
  for (let columns = 1; columns <= 17; columns++) {
    // Small numbers, beside which anything in the padding would show.
    const [rows, queries] = [19, 2].map((count) => queriesOf(count, columns, random));
    const table = tensor("float32", rows.flat(), [19, columns]);
    const made = { table, valueAt: (r, c) => rows[r][c] };
    for (const normalize of [false, true])
      owning((owned) => checkScores(made, queries, { normalize }, {}, owned));
  }
});

test("a query has any real dtype and rank, and ids any rank", () => {
  for (const dtype of REAL_DTYPES) {
    const query = tensor(dtype, [1, 0, 0, 1], [2, 1, 2]);
    const one = Number(valuesOf(query)[0]);
    const scores = embeddingDot(
      [
        [2, 4],
        [8, 16],
      ],
      query,
      { ids: [[1], [0]] },
    );
    assert.deepEqual(
      [scores.shape, [...scores.data]],
      [[2, 1, 2, 1], [8, 2, 16, 4].map((each) => each * one)],
    );
  }
});

test("normalize holds where squares overflow or vanish in float32", () => {
  const sizes = [0, 2 ** -140, 1e-30, 1e-20, 1e-12, 1, 1e12, 1e19, 1e30, 3e37];
  for (const columns of [3, 16, 37]) {
    const [row, query] = queriesOf(2, columns, seeded());
    const scaled = (vector) => sizes.map((size) => vector.map((each) => Math.fround(each * size)));
    const rows = scaled(row);
    const table = tensor("float32", rows.flat(), [sizes.length, columns]);
    const options = { normalize: true };
    owning((owned) =>
      checkScores({ table, valueAt: (r, c) => rows[r][c] }, scaled(query), options, {}, owned),
    );
    const ids = range(sizes.length, (r) => [r]);
    for (const { data } of [embedding(table, ids, options), embeddingBag(table, ids, options)])
      assert.ok(rows.flatMap(unit).every((value, i) => Math.abs(value - data[i]) < 1e-7));
  }
});

test("a row's scale may be tiny, huge, negative or zero", () => {
  const scales = Float32Array.of(1e-30, 1e30, -2, 0);
  const table = { data: new Int8Array(64).fill(3), shape: [4, 16], scales };
  const made = { table, valueAt: (r) => 3 * scales[r] };
  for (const normalize of [false, true])
    owning((owned) => checkScores(made, queriesOf(2, 16, seeded()), { normalize }, {}, owned));
});

test("a score that fits is not lost to a sum that overflows before its scale", () => {
  const table = { data: new Int8Array(16).fill(100), shape: [1, 16], scales: 2 ** -20 };
  const queries = [1e33, 1e37].map((size) => Array(16).fill(Math.fround(size)));
  owning((owned) => checkScores({ table, valueAt: () => 100 * 2 ** -20 }, queries, {}, {}, owned));
});

test("infinities and NaNs come through, for one query or several", () => {
  for (const dtype of ["float16", "float32"]) {
    const table = reals([300, 19], dtype, "odd", seeded());
    table.data.forEach((_, i) => i % 23 > 0 && (table.data[i] = 0));
    const values = valuesOf(table);
    const sums = range(300, (r) => values.slice(19 * r, 19 * r + 19).reduce((a, b) => a + b, 0));
    const ones = Array(19).fill(1);
    assertFloats(() => embeddingDot(table, ones), [300], sums);
    assertFloats(() => embeddingDot(table, [ones, ones]), [2, 300], [...sums, ...sums]);
  }
});

test("out may be the query's own memory", () => {
  const query = Float32Array.of(1, 10);
  embeddingDot(
    [
      [1, 2],
      [3, 4],
    ],
    query,
    { out: query },
  );
  assert.deepEqual([...query], [21, 43]);
});

const table = [[1, 2]];
const REFUSALS = [
  [() => embeddingDot(table, [1]), /^ShapeError: embeddingDot: query must have 2 entries.*\[1\]/],
  [() => embeddingDot(table, 1), /^ShapeError: embeddingDot: query must have 2 entries.*\[\]/],
  [() => embeddingDot(table, ["a", "b"]), /^TypeError: embeddingDot: query .*string/],
  [() => embeddingDot([1, 2], [1, 2]), /^ShapeError: .*\[rows, columns\]/],
  [() => embeddingDot(table, [1, 2], { ids: [0, -1] }), /^IndexError: .*index -1 at ids\[1\]/],
  [() => embeddingDot(table, tensor("int8", [], [0, 2]), { ids: [1] }), /^IndexError: .*index 1/],
  [() => embeddingDot(table, [1, 2], { dtype: "float16" }), /^TypeError: .*unknown option "dtype"/],
  [() => embeddingDot(table, [1, 2], { normalize: 1 }), /^TypeError: .*normalize must be/],
  [() => embeddingDot(table, [1, 2], { out: new Float32Array(2) }), /^ShapeError: .*out/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses with ${message.source}`, () => assert.throws(call, message));
}
