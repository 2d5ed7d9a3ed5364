// A call is refused before its work begins. Each here would otherwise run for hours, or fail for
// want of memory before it met its real fault.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as nd from "ndgather";

const repeating = (data, shape, dtype) => ({ data, shape, strides: shape.map(() => 0), dtype });
/** Vast, and with no broadcast axis that could be passed over. */
const overlapping = (Class, dtype, side = 2 ** 24) => ({
  data: new Class(2 * side),
  shape: [side, side],
  strides: [1, 1],
  dtype,
});
const matrix = { data: new Float32Array(4), shape: [2, 2] };

test("a mask of the wrong shape is not counted first", () => {
  const mask = overlapping(Uint8Array, "bool");
  assert.throws(() => nd.index(matrix, [mask]), /^ShapeError: index: the mask items\[0\]/);
  assert.throws(() => nd.assign(matrix, [mask], 0), /^ShapeError: assign: the mask items\[0\]/);
  assert.throws(() => nd.index(matrix, [mask, 0]), /^ShapeError: index: too many indices/);
  assert.throws(() => nd.index(matrix, [mask], { out: 0 }), /^TypeError: index: out must be/);
  assert.throws(() => nd.compress(matrix, mask), /^ShapeError: compress: mask must be 1-D/);
});

test("broadcast tensors are not spelt out before a wrong argument is noticed", () => {
  const [ids, out] = [repeating(Int32Array.of(0), [2 ** 35]), new Float32Array(3)];
  const table = { data: new Int8Array(4), shape: [2, 2] };
  const states = {
    ...repeating(Float32Array.of(0), [2 ** 15, 2 ** 15, 2 ** 5]),
    data: new Float32Array(2 ** 15),
    strides: [1, 0, 0],
  };
  for (const call of [
    () => nd.embedding(table, ids, { out }),
    () => nd.embeddingBag(table, ids, { out }),
    () => nd.embeddingBag(states, null, { out }),
    () => nd.embeddingDot(table, [1, 1], { ids, out }),
    () => nd.embeddingDot(table, repeating(Float32Array.of(0), [2 ** 34, 2]), { out }),
  ])
    assert.throws(call, /^ShapeError: \w+: out has shape \[3\]/, String(call));
  const vast = repeating(Float64Array.of(0), [2 ** 35]);
  assert.throws(() => nd.put(vast, [0], [1, 2], { copy: true }), /^ShapeError: put: values must/);
});

test("no call visits more than 2^36 elements", () => {
  const vast = repeating(Float32Array.of(0), [2 ** 20, 2 ** 30]);
  const ids = repeating(Int32Array.of(0), [2 ** 31]);
  for (const call of [
    () => nd.topK(vast, 1),
    () => nd.argwhere(overlapping(Uint8Array, "bool")),
    () => nd.take({ data: new Int8Array(), shape: [1, 0] }, overlapping(Int8Array), { axis: 0 }),
    () => nd.embeddingBag({ data: new Int8Array(64), shape: [1, 64] }, ids),
    () => nd.put(new Int8Array(1), repeating(Int8Array.of(0), [2 ** 36 + 1]), 0),
  ])
    assert.throws(
      call,
      /^RangeError: \w+: it would visit \d+ elements, above the limit of 2\^36/,
      String(call),
    );
});
