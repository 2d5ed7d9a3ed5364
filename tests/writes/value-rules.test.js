// Mistakes that users of other libraries have met, and the corners of the rules for values.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assign, put, scatterND, upload } from "ndgather";
import { tensor } from "../support/tensors.js";

const copied = (x, indices, values, options) =>
  put(x, indices, values, { ...options, copy: true }).toArray();

test("a broadcast row is added once for each duplicate", () => {
  const x = tensor("float32", [1, 1, 2, 2, 3, 3], [3, 2]);
  assert.deepEqual(
    copied(x, [2, 0, 2], [10, 20], { axis: 0, reduce: "sum" }).flat(),
    [11, 21, 2, 2, 23, 43],
  );
});

test("min and max keep a NaN, whether it comes first or last", () => {
  for (const reduce of ["min", "max"]) {
    assert.deepEqual(copied([NaN, 1, 1, 1], [0, 1, 1, 2, 2], [5, NaN, 5, 5, NaN], { reduce }), [
      NaN,
      NaN,
      NaN,
      1,
    ]);
  }
});

test("a sum of two NaNs has the same bits in every layout", () => {
  const nans = (bits, length) => new Float32Array(new Uint32Array(length).fill(bits).buffer);
  const [dense, spaced] = [1, 2].map((stride) => {
    const data = nans(0x7fc00001, 8 * stride);
    assign({ data, shape: [8], strides: [stride] }, [":"], nans(0x7fc00002, 8), { reduce: "sum" });
    return new Uint32Array(data.buffer).filter((_, i) => i % stride === 0);
  });
  assert.deepEqual(spaced, dense);
});

test("of two NaNs, a sum by indices keeps the element's, at every place in a batch", () => {
  for (const [Floats, Bits, first, second] of [
    [Float32Array, Uint32Array, 0x7fc00001, 0x7fc00002],
    [Float64Array, BigUint64Array, 0x7ff8000000000001n, 0x7ff8000000000002n],
  ]) {
    for (let at = 0; at < 16; at++) {
      const [x, values] = [new Floats(16), new Floats(16).fill(1)];
      new Bits(x.buffer)[at] = first;
      new Bits(values.buffer)[at] = second;
      put(x, [...x.keys()], values, { reduce: "sum" });
      assert.equal(new Bits(x.buffer)[at], first);
      assert.equal(x.filter((sum) => sum === 1).length, 15);
    }
  }
});

test("a max without the element itself starts from the first value", () => {
  const options = { reduce: "max", includeSelf: false };
  assert.deepEqual(copied([9, 9, 9, 9], [0, 0, 2], [-3, -1, -Infinity], options), [
    -1,
    9,
    -Infinity,
    9,
  ]);
});

test("a dropped value does not land in the next row", () => {
  const x = { data: new Int32Array(6), shape: [2, 3] };
  scatterND(x, tensor("int32", [0, 3, 1, -1, 1, -4], [3, 2]), [7, 8, 9], { mode: "drop" });
  assert.deepEqual([...x.data], [0, 0, 0, 0, 0, 8]);
});

test("integers wrap, are exact past 2^53, and floor their mean", () => {
  const sum = { reduce: "sum" };
  assert.deepEqual(copied(Int8Array.of(120), [0, 0], 5, sum), [-126]);
  assert.deepEqual(copied(Uint8Array.of(200), [0], 100, sum), [44]);
  assert.deepEqual(copied([2n ** 53n], [0, 0, 0], 1, sum), [2n ** 53n + 3n]);
  assert.deepEqual(copied(Int32Array.of(-1, 1), [0, 1], [-2, 2], { reduce: "mean" }), [-2, 1]);
});

test("a float16 sum rounds at each step", () => {
  assert.deepEqual(
    copied(tensor("float16", [0]), Array(3000).fill(0), 1, { reduce: "sum" }),
    [2048],
  );
});

test("no indices change nothing", () => {
  for (const options of [{}, { reduce: "prod" }, { reduce: "mean", includeSelf: false }])
    assert.deepEqual(put(Int8Array.of(1, 2), [], [], options), Int8Array.of(1, 2));
});

test("no indices and no values change no strings", () => {
  assert.deepEqual(copied(["a", "b"], [], []), ["a", "b"]);
});

test("bool reduces by or and and", () => {
  const reduced = (reduce) =>
    copied([false, false, true, true], [0, 1, 2, 3], [false, true, false, true], { reduce });
  for (const reduce of ["sum", "max"]) assert.deepEqual(reduced(reduce), [false, true, true, true]);
  for (const reduce of ["prod", "min"])
    assert.deepEqual(reduced(reduce), [false, false, false, true]);
});

test("for a complex x, a last axis of 2 in plain values holds [re, im]", () => {
  const x = tensor("complex128", [1, 1, 1, 1, 1, 1], [3]);
  assert.deepEqual(copied(x, [0, 2], [5, 6], { reduce: "sum" }).flat(), [6, 7, 1, 1, 6, 7]);
  assert.deepEqual(copied(x, [0, 1, 2], [5, 6, 7]).flat(), [5, 0, 6, 0, 7, 0]);
});

test("a write in place returns x as it was given", () => {
  const resident = upload(new Float32Array(2));
  for (const x of [
    Buffer.alloc(2),
    { data: new Float32Array(2), dims: [2], type: "float32" },
    { data: new Float32Array(2), shape: [2], stride: [1], offset: 0 },
    resident,
  ]) {
    assert.equal(put(x, [1], 7), x);
    assert.deepEqual([...(x.data ?? x)], [0, 7]);
  }
  resident.dispose();
});
