import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { allocate, embedding, memoryUsage, take, upload } from "ndgather";
import { check } from "../support/arbitraries.js";
import { range } from "../support/tensors.js";

const [MB, GiB] = [2 ** 20, 2 ** 30];

const arenaCount = (tensors) => new Set(tensors.map(({ data }) => data.buffer)).size;

test("a view stays good whatever is allocated, and can be uploaded", () => {
  const first = upload(Int32Array.from(range(2 * MB)));
  const view = first.data.subarray(1);
  const copies = range(20, () => upload(view));
  assert.ok(arenaCount(copies) > 1);
  assert.deepEqual([view.length, view.at(-1), copies.at(-1).data[0]], [2 * MB - 1, 2 * MB - 1, 1]);
  for (const each of [first, ...copies]) each.dispose();
});

test("more than 4 GiB can be resident, and one tensor may take nearly that", () => {
  const tensors = [3.98 * GiB, 2 * GiB].map((bytes) =>
    allocate([Math.floor(bytes / 8)], "float64"),
  );
  assert.ok(memoryUsage().residentBytes > 5.9 * GiB);
  for (const [i, tensor] of tensors.entries()) tensor.data[tensor.data.length - 1] = i + 1;
  assert.deepEqual(
    tensors.map((tensor) => take(tensor, [-1, 0]).toArray()),
    [
      [1, 0],
      [2, 0],
    ],
  );
  for (const each of tensors) each.dispose();
  assert.throws(
    () => allocate([4 * GiB], "uint8"),
    /^RangeError: allocate: no room .* in one piece/,
  );
});

test("disposing of a large tensor gives its memory back, though a later small one lives on", () => {
  const before = memoryUsage().heapBytes;
  const [large, small] = [allocate([300 * MB], "uint8"), upload([1, 2, 3])];
  assert.ok(memoryUsage().heapBytes >= before + 300 * MB);
  large.dispose();
  assert.deepEqual([memoryUsage().heapBytes, small.toArray()], [before, [1, 2, 3]]);
  small.dispose();
});

test("a result that is allocated after its table lies in the same arena", () => {
  for (const bytes of [40 * MB, 90 * MB, 112 * MB]) {
    const tensors = [bytes, 2 * MB].map((length) => allocate([length], "uint8"));
    assert.equal(arenaCount(tensors), 1, `${bytes} bytes`);
    for (const each of tensors) each.dispose();
  }
});

test("a loop of allocating and disposing reuses one arena, and finds zeros in it", () => {
  const buffers = new Set();
  for (let i = 0; i < 5; i++) {
    const tensor = allocate([70 * MB], "uint8");
    assert.deepEqual([tensor.data[0], tensor.data.at(-1)], [0, 0]);
    tensor.data[0] = tensor.data[70 * MB - 1] = 1;
    buffers.add(tensor.data.buffer);
    tensor.dispose();
  }
  assert.equal(buffers.size, 1);
});

test("many tensors, large or not, take few arenas", () => {
  for (const bytes of [16 * MB, 70 * MB]) {
    const tensors = range(150, () => allocate([bytes], "uint8"));
    assert.ok(arenaCount(tensors) <= 20, `${arenaCount(tensors)} arenas`);
    const small = allocate([4], "uint8");
    for (const each of tensors) each.dispose();
    assert.ok(memoryUsage().heapBytes <= 160 * MB, "a small tensor keeps a vast arena");
    small.dispose();
  }
});

test("a small take reads and writes tensors that lie in different arenas", () => {
  const [table, out] = [allocate([20 * MB, 2], "float32"), allocate([1, 2], "float32")];
  const id = upload(Int32Array.of(-1));
  assert.equal(arenaCount([table, out]), 2);
  table.data.set([3, 4], 40 * MB - 2);
  assert.equal(take(table, id, { axis: 0, out }), out);
  assert.deepEqual([out.toArray(), take(table, id, { axis: 0 }).toArray()], [[[3, 4]], [[3, 4]]]);
  assert.deepEqual(embedding(table, id, { fromEnd: true }).toArray(), [[3, 4]]);
  for (const each of [table, out, id]) each.dispose();
});

test("tensors never share bytes, start as zeros, and leave the heap whole once disposed", () => {
  const before = memoryUsage();
  const step = fc.record({ bytes: fc.oneof(fc.nat(300), fc.nat(MB)), frees: fc.option(fc.nat()) });
  const property = fc.property(fc.array(step, { minLength: 10, maxLength: 40 }), (steps) => {
    const live = [];
    const free = (place) => {
      const [{ tensor, mark }] = live.splice(place % live.length, 1);
      assert.ok(Buffer.alloc(tensor.data.length, mark).equals(tensor.data));
      tensor.dispose();
    };
    for (const [i, { bytes, frees }] of steps.entries()) {
      const tensor = allocate([bytes], "uint8");
      assert.ok(Buffer.alloc(bytes).equals(tensor.data));
      tensor.data.fill(i + 1);
      live.push({ tensor, mark: i + 1 });
      if (frees !== null && frees % 3 > 0) free(frees);
    }
    while (live.length > 0) free(7);
  });
  check(property, 60);
  const whole = allocate([22 * MB], "uint8");
  assert.equal(memoryUsage().heapBytes, before.heapBytes);
  whole.dispose();
});

test("a hole that is a little too small is passed over, however many there are", () => {
  const blocks = range(60, () => allocate([4096], "uint8"));
  for (const [i, each] of blocks.entries()) if (i % 2 === 0) each.dispose();
  const kept = blocks.filter((_, i) => i % 2);
  const larger = range(30, () => allocate([4096 + 64], "uint8"));
  for (const each of larger) each.data.fill(255);
  for (const each of kept) assert.ok(each.data.every((byte) => byte === 0));
  for (const each of [...kept, ...larger]) each.dispose();
});
