// topK and argsort, against JavaScript's own stable sort.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { argsort, topK } from "ndgather";
import { between, check, layoutFor, shape, storage } from "../support/arbitraries.js";
import { countBlocks } from "../support/methods.js";
import { REAL_DTYPES, SPREADS, reals, valuesOf } from "../support/numbers.js";
import { sizeOf } from "../support/reference.js";
import { assertMatches, owning, range, relaid, seeded } from "../support/tensors.js";

const compare = (a, b) => Number.isNaN(a) - Number.isNaN(b) || (a > b) - (a < b);

/** The first k of each line: where each lies on the axis, and in all of `x`. */
function firstInOrder(x, axis, k, descending) {
  const values = valuesOf(x);
  const [length, inner] = [x.shape[axis], sizeOf(x.shape.slice(axis + 1))];
  const shape = x.shape.with(axis, Math.min(k, length));
  const [indices, sources] = [new Int32Array(sizeOf(shape)), new Int32Array(sizeOf(shape))];
  for (let line = 0; line < sizeOf(shape.with(axis, 1)); line++) {
    const placeOf = (i, size) => (Math.floor(line / inner) * size + i) * inner + (line % inner);
    const keys = range(length, (i) => values[placeOf(i, length)]);
    const order = range(length).sort((a, b) => compare(keys[a], keys[b]) * (descending ? -1 : 1));
    for (let i = 0; i < shape[axis]; i++) {
      indices[placeOf(i, shape[axis])] = order[i];
      sources[placeOf(i, shape[axis])] = placeOf(order[i], length);
    }
  }
  return { shape, indices, sources };
}

/** Checks both functions on `stored`, which holds the elements of the row-major `x`. */
function checkOrder(x, stored, axis, ks, descending) {
  const along = (axis + x.shape.length) % x.shape.length;
  const assertIndices = (found, { shape, indices }) =>
    assert.deepEqual([found.shape, found.dtype, found.data], [shape, "int32", indices]);
  assertIndices(
    argsort(stored, { axis, descending }),
    firstInOrder(x, along, Infinity, descending),
  );
  for (const k of ks) {
    const expected = firstInOrder(x, along, k, descending);
    const { values, indices } = topK(stored, k, { axis, largest: descending });
    assertIndices(indices, expected);
    assertMatches(() => values, x, expected);
  }
}

const longLines = fc
  .tuple(between(25, 1300), between(1, 3))
  .chain(([length, lines]) =>
    fc.constantFrom([[length], 0], [[lines, length], -1], [[length, lines], 0]),
  );
const anyAxis = shape(1, 4).chain((sizes) =>
  fc.tuple(fc.constant(sizes), between(-sizes.length, sizes.length - 1)),
);

test("topK and argsort match a stable sort over dtypes, ties, axes, strides and places", () => {
  const property = fc.property(
    fc.oneof(anyAxis, anyAxis, longLines),
    fc.constantFrom(...REAL_DTYPES),
    fc.constantFrom(...SPREADS),
    fc.oneof(fc.nat(5), fc.nat(150)),
    fc.boolean(),
    storage,
    ([sizes, axis], dtype, spread, k, descending, how) =>
      owning((owned) => {
        const x = reals(sizes, dtype, spread, seeded(how.seed));
        checkOrder(x, relaid(x, layoutFor(sizes.length, how), owned), axis, [k], descending);
      }),
  );
  check(property, 900);
});

test("long lines, and many short ones, cross the pieces that are staged", () => {
  const random = seeded();
  for (const [sizes, axis, ks] of [
    [[40000], 0, [7, 4990]],
    [[7001, 3], 1, [2]],
    [[3, 7001], 0, [1]],
    [[200, 101], 1, [1]],
    [[9000, 2], 0, [200]],
    [[5, 256], 1, [1]],
    [[5, 257], 1, [1]],
  ]) {
    for (const dtype of ["float32", "float16", "float64", "int64"]) {
      const x = reals(sizes, dtype, SPREADS[random(3)], random);
      checkOrder(x, x, axis, ks, random(2) === 0);
    }
  }
});

test("sorted input, in which every element is a candidate", () => {
  const lines = {
    float32: Float32Array.from(range(12000, (i) => i >> 1)),
    // These differ by less than a float32 shows.
    float64: Float64Array.from(range(12000, (i) => i * 2 ** -40 - 1)),
    uint32: Uint32Array.from(range(12000, (i) => 2 ** 32 - 12000 + i)),
    int64: BigInt64Array.from(range(12000, (i) => 2n ** 62n + BigInt(i))),
  };
  for (const [dtype, rising] of Object.entries(lines)) {
    for (const data of [rising, rising.toReversed()]) {
      const x = { data, shape: [data.length], dtype };
      for (const descending of [false, true]) checkOrder(x, x, 0, [1, 50, 1400], descending);
    }
  }
});

test("float64 values beyond the range of float32 are told apart", () => {
  for (const scale of [1e300, -1e300, 1e-300]) {
    const falling = Float64Array.from(range(12000, (i) => scale * (2 - i / 12000)));
    for (const data of [falling, falling.toReversed()]) {
      const x = { data, shape: [data.length], dtype: "float64" };
      for (const descending of [false, true]) checkOrder(x, x, 0, [1, 5, 50], descending);
    }
  }
});

test("a line too long for the workspace borrows a temporary, and gives it back", () => {
  // Each value is there twice, half the line apart.
  const half = 2 ** 21;
  const x = new Float32Array(2 * half).map((_, i) => Math.imul(i, 40503) & (half - 1));
  const before = countBlocks();
  const { data } = argsort(x);
  const wrong = data.findIndex((at, i) => x[at] !== i >> 1 || Math.floor(at / half) !== i % 2);
  assert.deepEqual([data.length, wrong, countBlocks()], [x.length, -1, before]);
});

test("by default both use the last axis, topK for the largest and argsort rising", () => {
  const x = [[2, NaN, -0, 0]];
  assert.deepEqual(topK(x, 3).indices.toArray(), [[1, 0, 2]]);
  assert.deepEqual(argsort(x).toArray(), [[2, 3, 0, 1]]);
});

const tooLong = { data: new Uint8Array(1), shape: [2 ** 31], strides: [0] };
const complex = { data: new Float32Array(2), shape: [1], dtype: "complex64" };

const REFUSALS = [
  [() => topK([1], -1), /^RangeError: topK: k must be 0 or more, not -1/],
  [() => topK([1], 1.5), /^TypeError: topK: k must be .*integer.*1\.5/],
  [() => topK([1]), /^TypeError: topK: k must be .*integer/],
  [() => topK([1], 1, { axis: 1 }), /^ShapeError: topK: axis must be -1 to 0, not 1/],
  [() => topK(1, 1), /^ShapeError: topK: .*x has shape \[\]/],
  [() => topK([1], 1, { descending: true }), /^TypeError: topK: unknown option.*largest/],
  [() => topK([1], 1, { largest: 1 }), /^TypeError: topK: largest must be/],
  [() => topK(["a"], 1), /^TypeError: topK: x .*string/],
  [() => topK(tooLong, 1), /^RangeError: topK: .*2147483648/],
  [() => argsort(complex), /^TypeError: argsort: x .*complex64/],
  [() => argsort([1], 0), /^TypeError: argsort: .*options/],
  [() => argsort(tooLong), /^RangeError: argsort: .*2147483648/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses ${call} with ${message.source}`, () => assert.throws(call, message));
}
