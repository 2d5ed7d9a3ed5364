// Masks, ragged ids, the pooling of hidden states, and what is done to a finished bag.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { embedding, embeddingBag } from "ndgather";
import { check, layoutFor, storage } from "../support/arbitraries.js";
import { REAL_DTYPES, reals, toFloat16, valuesOf } from "../support/numbers.js";
import { PLAIN, SCALED, assertFloats, makeTable, reduced, unit } from "../support/tables.js";
import { owning, range, relaid, seeded, tensor } from "../support/tensors.js";

/** Each bag by the definition. `bags` has the rows of each; `kept` and `weights` are flat. */
function pooled(bags, columns, valueAt, kept, { reduce, weights }) {
  let place = 0;
  return bags.map((bag) => {
    const entries = bag.map((row) => [row, place++]).filter(([, i]) => kept[i]);
    const factors = entries.map(([, i]) => weights?.[i] ?? 1);
    const column = (c) => entries.map(([row]) => valueAt(row, c));
    return range(columns, (c) => Math.fround(reduced(column(c), factors, reduce)));
  });
}

function drawOptions(shape, random, store) {
  const mask = reals(shape, REAL_DTYPES[random(REAL_DTYPES.length)], "odd", random);
  const kept = valuesOf(mask).map((value) => Number(value) !== 0);
  const reduce = ["sum", "mean", "max"][random(3)];
  const weights =
    reduce !== "max" && random(2) ? kept.map((is) => (is ? random(9) - 4 : NaN)) : null;
  return { kept, options: { reduce, weights, mask: store(mask) } };
}

/** Checks the bags as they are, then as float16, then normalised. */
function checkPooled(call, expected, place, owned) {
  const shape = [expected.length, expected[0].length];
  assertFloats((out) => call({ out }), shape, expected.flat(), place, owned);
  assert.deepEqual(
    call({ dtype: "float16" }).toArray(),
    expected.map((bag) => bag.map(toFloat16)),
  );
  const { data } = call({ normalize: true });
  assert.ok(expected.flatMap(unit).every((value, i) => Math.abs(value - data[i]) < 1e-7));
}

function checkRagged(lengths, columns, dtype, how, place) {
  owning((owned) => {
    const random = seeded(how.seed);
    const store = (each) => relaid(each, layoutFor(each.shape.length, how), owned);
    const { table, valueAt } = makeTable([5, columns], dtype, random, store);
    const { kept, options } = drawOptions([lengths.reduce((a, b) => a + b)], random, store);
    let next = 0;
    const bags = lengths.map((length) => range(length, () => (kept[next++] ? random(5) : 99)));
    const ids = bags.map((bag) => [bag, Int32Array.from(bag), Uint8Array.from(bag)][random(3)]);
    const expected = pooled(bags, columns, valueAt, kept, options);
    checkPooled(
      (more) => embeddingBag(table, ids, { ...options, ...more }),
      expected,
      place,
      owned,
    );
  });
}

function checkHidden([count, length, columns], dtype, how, place) {
  owning((owned) => {
    const random = seeded(how.seed);
    const store = (each) => relaid(each, layoutFor(each.shape.length, how), owned);
    const { table, valueAt } = makeTable([count * length, columns], dtype, random);
    const x = store({ ...table, shape: [count, length, columns] });
    const { kept, options } = drawOptions([count, length], random, store);
    const bags = range(count, (b) => range(length, (i) => b * length + i));
    const expected = pooled(bags, columns, valueAt, kept, options);
    const weights = options.weights && store(tensor("float32", options.weights, [count, length]));
    checkPooled(
      (more) => embeddingBag(x, null, { ...options, weights, ...more }),
      expected,
      place,
      owned,
    );
  });
}

const places = fc.constantFrom(undefined, "plain", "resident", "arena 1");

test("ragged bags with a mask match the definition over dtypes, strides and places", () => {
  const lengths = fc.array(fc.nat(12), { minLength: 1, maxLength: 5 });
  const dtype = fc.constantFrom(...PLAIN, ...SCALED);
  check(
    fc.property(lengths, fc.constantFrom(0, 4, 12, 36), dtype, storage, places, checkRagged),
    400,
  );
});

test("hidden states pool as the definition says over dtypes, strides and places", () => {
  const shape = fc.tuple(fc.integer({ min: 1, max: 4 }), fc.nat(10), fc.nat(37));
  check(fc.property(shape, fc.constantFrom(...PLAIN), storage, places, checkHidden), 400);
});

test("hidden states of one row each pool to themselves, whatever that axis's stride", () => {
  const data = Float32Array.of(1, 2, 3, 4, 5, 6);
  for (const stride of [0, 1, 2, -1, 100]) {
    const hidden = { data, shape: [3, 1, 2], strides: [2, stride, 1] };
    assert.deepEqual(embeddingBag(hidden, null).data, data);
  }
});

test("masks and results longer than a batch", () => {
  for (const [seed, place] of ["plain", "resident"].entries()) {
    checkRagged([3000, 0, 1, 9000], 4, "int4", { place, seed });
    checkRagged(
      range(2500, (i) => i % 3),
      12,
      "float32",
      { place, seed },
      place,
    );
    checkHidden([3, 1500, 5], "float32", { place, seed });
    checkHidden([2, 3, 9000], "float32", { place, seed }, place);
  }
});

const table = [
  [3, 4],
  [0, 2],
];

test("a filled row is not normalised", () => {
  const options = { normalize: true, mode: "fill", fillValue: 5, dtype: "float16" };
  assert.deepEqual(embedding(table, [2, 1], options).toArray(), [
    [5, 5],
    [0, 1],
  ]);
});

test("a masked id is not judged, but the next one is", () => {
  assert.throws(() => embeddingBag(table, [[9, 0, 7]], { mask: [[0, 1, 1]] }), {
    name: "IndexError",
    index: 7,
    position: [0, 2],
  });
});

const REFUSALS = [
  [() => embeddingBag(table, [0, 1], { mask: [1] }), /^ShapeError: .*mask for each id/],
  [() => embeddingBag(table, [0], { mask: ["a"] }), /^TypeError: .*mask .*string/],
  [
    () => embeddingBag(table, [[0, 1], [0]], { weights: [[1], [1, 1]] }),
    /^ShapeError: .*lists as long as theirs/,
  ],
  [() => embeddingBag(table, [[0, 1], 0]), /^ShapeError: .*ids\[1\] is not a flat list/],
  [() => embeddingBag(table, [[0, 1], [0.5]]), /^TypeError: embeddingBag: .*0\.5/],
  [() => embeddingBag(table, [[0, 1], [2]]), /^IndexError: embeddingBag: index 2 at ids\[1, 0\]/],
  [() => embeddingBag(table, [[0, 1], [0]], { offsets: [0] }), /^ShapeError: embeddingBag: /],
  [() => embeddingBag(table, null), /^ShapeError: .*\[bags, rows, columns\], not \[2, 2\]/],
  [() => embeddingBag([table], null, { mask: [[1], [1]] }), /^ShapeError: .*\[1, 2\].*\[2, 1\]/],
  [() => embeddingBag([table], null, { offsets: [0] }), /^TypeError: .*unknown option "offsets"/],
  [() => embedding({ data: [1], shape: [1, 1], biases: 1 }, 0), /^TypeError: .*take .*biases/],
  [
    () => embedding({ data: new Uint8Array(1), shape: [2, 2], dtype: "int2" }, 0),
    /^ShapeError: .*multiple of 4 columns/,
  ],
];

for (const [call, message] of REFUSALS) {
  test(`refuses with ${message.source}`, () => assert.throws(call, message));
}

test("long lists of ids and weights are read in order, however they are laid out", () => {
  const [bags, length] = [70, 150];
  const rows = { data: Float32Array.from(range(97)), shape: [97, 1] };
  const byColumn = (Class, valueAt) => ({
    data: Class.from(range(bags * length, (at) => valueAt(at % bags, Math.floor(at / bags)))),
    shape: [bags, length],
    strides: [1, bags],
  });
  const [idAt, weightAt] = [(bag, i) => (bag * 31 + i * i) % 97, (bag, i) => (bag + i) % 5];
  const [ids, weights] = [byColumn(Int32Array, idAt), byColumn(Float32Array, weightAt)];
  const sums = range(bags, (bag) =>
    range(length).reduce((sum, i) => sum + idAt(bag, i) * weightAt(bag, i), 0),
  );
  assert.deepEqual([...embeddingBag(rows, ids, { reduce: "sum", weights }).data], sums);
});
