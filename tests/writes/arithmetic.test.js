// Sums, products and means that their dtype cannot carry a step at a time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assign, put, upload } from "ndgather";
import { range, tensor } from "../support/tensors.js";

const meanOf = (values) => {
  const x = { ...values, data: values.data.slice(0, 1), shape: [1] };
  const options = { reduce: "mean", includeSelf: false, copy: true };
  return put(x, new Int32Array(values.data.length), values, options).toArray()[0];
};
const repeated = (dtype, entry, count) => tensor(dtype, Array(count).fill(entry));

test("a mean of integers is exact, however large their sum", () => {
  assert.equal(meanOf(tensor("uint8", [200, 200])), 200);
  assert.equal(meanOf(repeated("int8", -128, 300)), -128);
  assert.equal(meanOf(tensor("int32", [2 ** 31 - 1, 2 ** 31 - 2])), 2 ** 31 - 2);
  assert.equal(meanOf(repeated("uint64", 2n ** 64n - 1n, 70000)), 2n ** 64n - 1n);
  assert.equal(meanOf(tensor("int64", [-(2n ** 63n), -(2n ** 63n), 2n])), -(2n ** 64n - 1n) / 3n);
});

test("a mean of floats neither stalls nor overflows", () => {
  assert.equal(meanOf(repeated("float16", 0x3c00, 4096)), 1);
  assert.equal(meanOf(repeated("float16", 0x7bff, 3)), 65504);
  assert.equal(meanOf(repeated("bfloat16", 0x3f80, 1000)), 1);
  assert.equal(meanOf(repeated("float32", 2 ** 127, 4)), 2 ** 127);
  assert.equal(meanOf(tensor("float32", [2 ** 25, 1, 1, 1, 1, 1, 1, -(2 ** 25)])), 0.75);
  assert.equal(meanOf(repeated("float64", Number.MAX_VALUE, 2)), Number.MAX_VALUE);
  assert.equal(
    meanOf(tensor("float64", [Number.MAX_VALUE, Number.MAX_VALUE, -Infinity])),
    -Infinity,
  );
});

test("a sum or a product in a Uint8ClampedArray stops at 255", () => {
  for (const length of [1, 3, 37]) {
    const pixels = () => Uint8ClampedArray.from(range(length, (i) => 250 - 6 * i));
    const indices = range(length);
    for (const [reduce, value, combine] of [
      ["sum", 10, (a) => a + 10],
      ["prod", 3, (a) => a * 3],
      ["prod", 255, (a) => a * 255],
    ]) {
      const [wanted, resident] = [pixels().map(combine), upload(pixels())];
      assert.deepEqual(put(pixels(), indices, value, { reduce }), wanted);
      assert.deepEqual(assign(pixels(), [], value, { reduce, copy: true }).data, wanted);
      assert.deepEqual(assign(resident, [], value, { reduce }).data, wanted);
      resident.dispose();
    }
  }
});

test("a 64-bit integer is rounded once on its way to bfloat16", () => {
  const values = BigInt64Array.of(2n ** 62n + 2n ** 54n + 1n, -(2n ** 62n) - 2n ** 54n - 1n);
  const written = assign(tensor("bfloat16", [0, 0]), [], values, { copy: true });
  assert.deepEqual(written.toArray(), [2 ** 62 + 2 ** 55, -(2 ** 62) - 2 ** 55]);
});
