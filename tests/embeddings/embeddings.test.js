import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { allocate, embedding, embeddingBag, memoryUsage, take, upload } from "ndgather";
import {
  check,
  indexStyle,
  layoutFor,
  makeIndices,
  rule,
  storage,
} from "../support/arbitraries.js";
import { testMethodsTaken } from "../support/methods.js";
import { findCulprit, resolve } from "../support/reference.js";
import { PLAIN, SCALED, assertFloats, makeTable, perByte, reduced } from "../support/tables.js";
import { assertMatches, owning, range, relaid, seeded } from "../support/tensors.js";

const { fround } = Math;
function checkBags({ table, valueAt }, ids, rows, starts, options, place, owned) {
  const columns = table.shape[1];
  const values = starts.flatMap((start, bag) => {
    const entries = range((starts[bag + 1] ?? rows.length) - start, (i) => start + i).filter(
      (i) => rows[i] !== null,
    );
    const weights = entries.map((i) => fround(options.weights?.[i] ?? 1));
    return range(columns, (c) =>
      reduced(
        entries.map((i) => valueAt(rows[i], c)),
        weights,
        options.reduce,
      ),
    );
  });
  const call = (out) => embeddingBag(table, ids, { ...options, offsets: starts, out });
  assertFloats(call, [starts.length, columns], values, place, owned);
}

const situation = fc.record({
  dtype: fc.constantFrom(...PLAIN, ...SCALED, ...SCALED),
  columns: fc.oneof(fc.nat(70), fc.constantFrom(100, 511, 512, 513, 530)),
  count: fc.nat(20),
  style: indexStyle,
  modes: rule,
  how: storage,
  place: fc.constantFrom(undefined, "plain", "resident", "arena 1"),
  random: fc.nat().map(seeded),
});

/** Runs `body` with a table, and ids that it accepts; or checks the IndexError. */
const lookups = (pools, body) =>
  fc.property(situation, ({ dtype, columns, count, style, modes, how, place, random }) =>
    owning((owned) => {
      const shape = [1 + random(5), columns - (columns % perByte(dtype))];
      const store = (each) => relaid(each, layoutFor(each.shape.length, how), owned);
      const made = makeTable(shape, dtype, random, store);
      if (random(3) === 0) owned.push((made.table = upload(made.table)));
      const options = {
        fromEnd: false,
        ...modes,
        ...(pools && modes.mode === "fill" && { mode: "raise" }),
      };
      const ids = makeIndices([count], () => shape[0], style, options);
      const ignoreIndex = pools && random(2) ? ids.values[random(count)] : undefined;
      const judged = { ...ids, values: ids.values.map((id) => (id === ignoreIndex ? 0 : id)) };
      const failure = findCulprit(shape, judged, options, () => 0);
      Object.assign(options, { fromEnd: modes.fromEnd, ignoreIndex });
      if (failure)
        return assertMatches(
          () => (pools ? embeddingBag : embedding)(made.table, ids.typed, options),
          null,
          failure,
        );
      const rule = { ...options, fromEnd: modes.fromEnd ?? false };
      const rows = ids.values.map((id) =>
        id === ignoreIndex ? null : resolve(id, shape[0], rule),
      );
      body({ made, ids: store(ids.typed), rows, options, place, owned, random });
    }),
  );

test("embedding matches the definition over dtypes, scales, layouts and modes", () => {
  const property = lookups(
    false,
    ({ made: { table, valueAt }, ids, rows, options, place, owned }) => {
      const columns = table.shape[1];
      const values = rows.flatMap((row) =>
        range(columns, (c) => (row === null ? NaN : valueAt(row, c))),
      );
      assertFloats(
        (out) => embedding(table, ids, { ...options, out }),
        [rows.length, columns],
        values,
        place,
        owned,
      );
    },
  );
  check(property, 700);
});

test("embeddingBag matches the definition, to the bit", () => {
  const property = lookups(true, ({ made, ids, rows, options, place, owned, random }) => {
    const starts = [0, ...range(random(4), () => random(rows.length + 1))].sort((a, b) => a - b);
    const reduce = ["sum", "mean", "max", undefined][random(4)];
    const weights = reduce !== "max" && random(2) ? rows.map(() => random(99) / 7 - 5) : undefined;
    checkBags(made, ids, rows, starts, { ...options, reduce, weights }, place, owned);
  });
  check(property, 700);
});

test("rows, bags and results larger than the staging areas", () => {
  const random = seeded();
  for (const [columns, count, bagLength] of [
    [17000, 19, 17],
    [8192, 5, 1],
    [2, 70000, 40000],
    [2, 40000, 1],
    [600, 300, 3],
  ]) {
    for (const dtype of ["int8", "uint4", "uint8", "float64"]) {
      owning((owned) => {
        const made = makeTable([3, columns], dtype, random);
        if (random(2)) owned.push((made.table = upload(made.table)));
        const rows = range(count, () => random(3));
        const place = [undefined, "resident"][random(2)];
        const values = rows.flatMap((row) => range(columns, (c) => made.valueAt(row, c)));
        assertFloats(
          (out) => embedding(made.table, rows, { out }),
          [count, columns],
          values,
          place,
          owned,
        );
        const starts = range(Math.ceil(count / bagLength), (bag) => bag * bagLength);
        const options = random(2) ? { reduce: "max" } : { weights: rows.map(() => random(5)) };
        checkBags(made, rows, rows, starts, options, place, owned);
      });
    }
  }
});

test("a wide row of blocks decodes as its blocks do one at a time", () => {
  const random = seeded();
  for (const [dtype, length, bytes] of [
    ["q6_k", 256, 210],
    ["q4_0", 32, 18],
  ]) {
    const blocks = 8704 / length;
    const data = Uint8Array.from(range(blocks * bytes, () => random(120)));
    const apart = embedding({ data, shape: [blocks, length], dtype }, range(blocks));
    assert.deepEqual(embedding({ data, shape: [1, 8704], dtype }, 0).data, apart.data);
    assert.deepEqual(
      embeddingBag({ data, shape: [1, 8704], dtype }, [0], { reduce: "max" }).data,
      apart.data,
    );
  }
});

test("every 16-bit float pattern decodes as NumPy and ml_dtypes decode it", () => {
  const digests = JSON.parse(readFileSync(new URL("../fixtures/patterns.json", import.meta.url)));
  for (const dtype of ["float16", "bfloat16"]) {
    const { data } = embedding(
      { data: Uint16Array.from(range(65536)), shape: [1, 65536], dtype },
      0,
    );
    const values = data.map((value) => (Number.isNaN(value) ? 12345.678 : value));
    assert.equal(createHash("sha256").update(values).digest("hex"), digests[dtype]);
  }
});

const table = { data: Int8Array.of(1, 2, 3, 4, 5, 6), shape: [3, 2] };

test("bags come from rows of ids, max propagates NaN, and empty ones are zeros", () => {
  assert.deepEqual(
    embeddingBag(table, [
      [0, 1],
      [2, 2],
    ]).toArray(),
    [
      [2, 3],
      [5, 6],
    ],
  );
  assert.deepEqual(embeddingBag(table, [], { reduce: "max" }).toArray(), [[0, 0]]);
  assert.deepEqual(embeddingBag(table, [], { offsets: [] }).shape, [0, 2]);
  assert.deepEqual(
    embeddingBag(
      [
        [NaN, -1],
        [1, -2],
      ],
      [0, 1],
      { reduce: "max" },
    ).toArray(),
    [[NaN, -1]],
  );
});

test("out may be the table's own memory", () => {
  const data = Float32Array.of(1, 2, 3, 4);
  embeddingBag({ data, shape: [2, 2] }, [[1], [0]], { out: data });
  assert.deepEqual([...data], [3, 4, 1, 2]);
});

test("a plain table is not read whole", () => {
  const rows = 2 ** 31 - 1;
  const vast = { data: Int8Array.of(3), shape: [rows, 1000], strides: [0, 0], scales: 2 };
  assert.equal(embedding(vast, rows - 1).data[999], 6);
});

test("a resident table carries its scales, and frees them", () => {
  const before = memoryUsage().residentBytes;
  const resident = upload({ ...table, scales: Float32Array.of(1, 2, 3), zeroPoints: 1 });
  const copy = upload(resident);
  resident.dispose();
  assert.deepEqual(embedding({ ...copy }, 2).toArray(), [12, 15]);
  assert.throws(() => embedding(resident, 0), /^TypeError: embedding: table has been disposed/);
  copy.dispose();
  const blank = allocate([2, 64], "q8_0");
  assert.deepEqual([blank.data.length, embedding(blank, 1).data], [136, new Float32Array(64)]);
  blank.dispose();
  assert.equal(memoryUsage().residentBytes, before);
});

const bytes = (length, shape, dtype) => ({ data: new Uint8Array(length), shape, dtype });

const REFUSALS = [
  [
    () => embeddingBag(table, bytes(0, [2 ** 35, 0])),
    /^RangeError: embeddingBag: the result is too large/,
  ],
  [
    () => embedding({ ...table, scale: 2 }, 0),
    /^TypeError: embedding: table has scale; the fields/,
  ],
  [() => upload({ ...table, zero_points: 2 }), /^TypeError: upload: x has zero_points/],
  [() => embeddingBag(table, [0], { mode: "sum" }), /reduce for the bag/],
  [
    () => embedding(table, [0, -1]),
    /^IndexError: embedding: index -1 at ids\[1\] is outside axis 0 of size 3/,
  ],
  [() => embedding([1, 2], 0), /^ShapeError: embedding: table must have shape \[rows, columns\]/],
  [() => embedding([["a"]], 0), /^TypeError: embedding: a table cannot have dtype "string"/],
  [() => embedding(bytes(1, [1, 1], "q9_0"), 0), /^TypeError: .*unknown dtype "q9_0".* q6_k/],
  [() => embedding(bytes(33, [1, 32], "q8_0"), 0), /^ShapeError: .*34 bytes of q8_0/],
  [() => embedding(bytes(34, [2, 16], "q8_0"), 0), /^ShapeError: .*multiple of 32 columns, not 16/],
  [() => embedding(bytes(3, [2, 3], "int4"), 0), /^ShapeError: .*multiple of 2 columns/],
  [
    () => embedding({ data: [1], shape: [1, 2], dtype: "int4" }, 0),
    /^TypeError: .*must be a Uint8Array/,
  ],
  [
    () => embedding({ ...table, scales: [1, 2] }, 0),
    /^ShapeError: embedding: scales has shape \[2\]/,
  ],
  [
    () => embedding({ ...table, scales: 1, blockSize: 0 }, 0),
    /^ShapeError: .*blockSize must be 1 or more/,
  ],
  [
    () => embedding({ data: [1], shape: [1, 1], scales: 2 }, 0),
    /^TypeError: .*only integers of 2, 4 or 8/,
  ],
  [() => embedding(table, 0, { reduce: "sum" }), /^TypeError: embedding: unknown option "reduce"/],
  [
    () => embedding(table, 0, { out: new Float64Array(2) }),
    /^TypeError: embedding: out has dtype float64/,
  ],
  [() => embeddingBag(table, 0), /^ShapeError: embeddingBag: ids must be 1-D or 2-D/],
  [() => embeddingBag(table, [0], { mode: "fill" }), /^TypeError: .*cannot use mode "fill"/],
  [() => embeddingBag(table, [3]), /^IndexError: embeddingBag: index 3/],
  [() => embeddingBag(table, [0], { reduce: "min" }), /^TypeError: .*unknown reduce "min"/],
  [
    () => embeddingBag(table, [0], { reduce: "max", weights: [1] }),
    /^TypeError: .*weights cannot go/,
  ],
  [() => embeddingBag(table, [0], { weights: [1, 2] }), /^ShapeError: .*one weight for each id/],
  [() => embeddingBag(table, [0], { offsets: [1] }), /^ShapeError: .*must start at 0/],
  [() => embeddingBag(table, [0], { offsets: [] }), /^ShapeError: .*must start at 0/],
  [() => embeddingBag(table, [0], { offsets: [0, 2] }), /^ShapeError: .*offsets\[1\] is 2/],
  [() => embeddingBag(table, [0], { offsets: [0, 1, 0] }), /^ShapeError: .*offsets\[2\] is 0/],
  [() => embeddingBag(table, [[0]], { offsets: [0] }), /^ShapeError: .*must be 1-D/],
  [() => take(bytes(34, [1, 32], "q8_0"), 0), /^TypeError: take: .*embedding gives its values/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses with ${message.source}`, () => assert.throws(call, message));
}

test("a block of scales may straddle the columns that are decoded at once", () => {
  const wide = {
    data: new Int8Array(9000).fill(1),
    shape: [1, 9000],
    scales: [range(90)],
    blockSize: 100,
  };
  assert.deepEqual(
    embedding(wide, 0).toArray(),
    range(9000, (c) => Math.floor(c / 100)),
  );
});

test("ignoreIndex is compared at its full value", () => {
  const largest = 2n ** 64n - 1n;
  assert.deepEqual(
    embeddingBag(table, BigUint64Array.of(largest, 0n), { ignoreIndex: largest }).toArray(),
    [[1, 2]],
  );
  assert.throws(
    () => embeddingBag(table, BigUint64Array.of(largest), { ignoreIndex: -1 }),
    /^IndexError/,
  );
  assert.throws(() => embeddingBag(table, [-1], { ignoreIndex: largest }), /^IndexError/);
});

test("a row may be wider than the workspace, and its temporary is given back", () => {
  const columns = 2 ** 24 + 3;
  const data = new Int8Array(2 * columns).fill(1, 0, columns).fill(3, columns);
  data[columns - 1] = 5;
  const before = memoryUsage();
  const bag = embeddingBag({ data, shape: [2, columns], scales: [1, 2] }, [1, 0]).data;
  assert.deepEqual([bag[0], bag.at(-2), bag.at(-1)], [3.5, 3.5, 5.5]);
  assert.deepEqual(memoryUsage(), before);
});

test("many strided ids of plain numbers are read as those numbers", () => {
  const ids = {
    data: Float64Array.from({ length: 6000 }, (_, i) => i % 3),
    shape: [3000],
    strides: [2],
  };
  const rows = embedding({ data: Int8Array.of(7, 8, 9), shape: [3, 1] }, ids);
  assert.deepEqual(
    [...rows],
    range(3000, (i) => 7 + ((2 * i) % 3)),
  );
});

testMethodsTaken(/^rows(?!_screened)/);
