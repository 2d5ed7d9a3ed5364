import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { allocate, embedding, memoryUsage, take, upload } from "ndgather";

// The module starts at first use, so it meets a host with only 64 MiB to give.
setFlagsFromString("--wasm-max-mem-pages=1024");

test("a full heap is a RangeError, after which tensors are intact and calls work", () => {
  const kept = [];
  for (const length of [2 ** 20, 2 ** 12, 16]) {
    assert.throws(() => {
      for (;;) kept.push(upload(new Int32Array(length).fill(kept.length)));
    }, /^RangeError: upload: no room for int32 .* bytes/);
  }
  const full = memoryUsage();
  assert.ok(full.residentBytes > 48 * 2 ** 20);
  assert.throws(() => allocate([99], "float64"), /^RangeError: allocate: no room/);
  assert.deepEqual(memoryUsage(), full);
  for (const [i, { data }] of kept.entries()) assert.ok(data.every((value) => value === i));
  assert.deepEqual(take(kept[3], new Int32Array(2 ** 20)).data, kept[3].data);

  // There is room for this table's values, but not for its scales.
  kept.shift().dispose();
  const freed = memoryUsage();
  const table = {
    data: new Int8Array(2 ** 20).fill(3),
    shape: [2 ** 20, 1],
    scales: new Float64Array(2 ** 20).fill(2),
  };
  assert.throws(() => upload(table), /^RangeError: upload: no room/);
  assert.deepEqual(memoryUsage(), freed);
  assert.deepEqual(embedding(table, [5]).toArray(), [[6]]);

  for (const each of kept) each.dispose();
  assert.deepEqual(embedding(upload(table), [5]).toArray(), [[6]]);
});
