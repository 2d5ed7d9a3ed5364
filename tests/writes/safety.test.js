// A write that throws changes nothing, and one that succeeds reads its inputs as they were.
import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { Worker } from "node:worker_threads";
import { assign, put, scatterElements, scatterND, scatterSlices } from "ndgather";
import { guardedOut, owning, range } from "../support/tensors.js";
import { assertSameBytes } from "../support/write-reference.js";

/** Calls `body` with an Int32Array of these entries, in each kind of storage. */
function inEveryPlace(entries, body) {
  for (const place of ["plain", "shared", "resident"]) {
    owning((owned) => {
      const { out, checkSentinels } = guardedOut([entries.length], "int32", place, owned);
      out.data.set(entries);
      body(out.data);
      checkSentinels();
    });
  }
}

const slicing = (width) => ({
  sliceSizes: [width],
  startIndexMap: [0],
  collapsedSliceDims: [],
  offsetDims: [1],
});

test("nothing changes when the bad index is the last of millions", () => {
  const count = 2 ** 21 + 3;
  // The first x is staged whole, and the second is too large for that.
  for (const length of [1000, 3e6]) {
    const entries = new Int32Array(length).map((_, i) => i);
    const indices = new Int32Array(count).map((_, i) => i % length);
    indices[count - 1] = length;
    const column = { data: indices, shape: [count, 1] };
    inEveryPlace(entries, (x) => {
      for (const write of [
        () => put(x, indices, -1),
        () => scatterElements(x, indices, indices, { reduce: "sum" }),
        () => scatterND(x, column, 7, { reduce: "min", includeSelf: false }),
        () => assign(x, [indices], 7, { reduce: "mean" }),
        () => scatterSlices(x, column, -1, slicing(1)),
      ]) {
        assert.throws(write, (error) => error.index === length && error.position[0] === count - 1);
        assertSameBytes(x, entries);
      }
    });
  }
});

test("nothing changes when the last value does not fit, or the last index is not an integer", () => {
  const entries = Int32Array.from(range(40000));
  inEveryPlace(entries, (x) => {
    const reversed = range(40000).reverse();
    assert.throws(() => put(x, entries, reversed.with(-1, 2 ** 31)), /^RangeError: .*does not fit/);
    assert.throws(() => put(x, reversed.with(-1, 0.5), entries), /^TypeError: .*0\.5/);
    assertSameBytes(x, entries);
  });
});

test("values and indices that overlap x are read as they were", () => {
  for (const length of [6, 300000]) {
    const entries = new Int32Array(length).map((_, i) => (i + 1) % length);
    const backwards = (data) => ({ data, shape: [length], strides: [-1], offset: length - 1 });
    for (const [write, valueAt] of [
      [(x) => assign(x, ["1:"], x.subarray(0, -1)), (i) => Math.max(i, 1)],
      [(x) => assign(x, [":"], backwards(x)), (i) => entries[length - 1 - i]],
      [(x) => put(x, x, x), (i) => i],
      [(x) => put(x, x, -5, { reduce: "sum", includeSelf: false }), () => -5],
      [(x) => assign(x, [":"], x.subarray(0, 1), { reduce: "sum" }), (i) => entries[i] + 1],
    ]) {
      const wanted = entries.map((_, i) => valueAt(i));
      inEveryPlace(entries, (x) => assertSameBytes(write(x), wanted));
    }
  }
});

test("a mask that overlaps x is read as it was", () => {
  const data = new Uint8Array(200001).map((_, i) => i % 3 === 0);
  const wanted = data.map((own, i) => (data[i - 1] ? 1 : own));
  assign(data.subarray(1), [{ data: data.subarray(0, -1), shape: [200000], dtype: "bool" }], 1);
  assertSameBytes(data, wanted);
});

test("two threads that write alternate elements of a shared array lose nothing", async () => {
  const [length, rounds] = [512, 2000];
  const x = new Int32Array(new SharedArrayBuffer(4 * length));
  const code = `
    const { parentPort, workerData: { url, x, indices, rounds } } = require("node:worker_threads");
    import(url).then(({ put }) => {
      parentPort.postMessage("started");
      for (let i = 0; i < rounds; i++) put(x, indices, 1, { reduce: "sum" });
    });`;
  const [even, odd] = [0, 1].map((first) =>
    new Int32Array(length / 2).map((_, i) => 2 * i + first),
  );
  const workerData = { url: import.meta.resolve("ndgather"), x, indices: odd, rounds };
  const worker = new Worker(code, { eval: true, workerData });
  const exited = once(worker, "exit");
  await once(worker, "message");
  for (let i = 0; i < rounds; i++) put(x, even, 1, { reduce: "sum" });
  await exited;
  assert.deepEqual([...x], Array(length).fill(rounds));
});

test("a write is whole or nothing while another thread changes one of its indices", async (t) => {
  const length = 2 ** 16;
  const indices = new Int32Array(new SharedArrayBuffer(4 * length)).fill(1);
  const code = `
    const { parentPort, workerData: indices } = require("node:worker_threads");
    parentPort.postMessage("started");
    for (;;) Atomics.xor(indices, indices.length - 1, 2);`;
  const worker = new Worker(code, { eval: true, workerData: indices });
  t.after(() => worker.terminate());
  await once(worker, "message");
  inEveryPlace([0, 0], (x) => {
    for (let round = 0; round < 200; round++) {
      let wanted = length;
      try {
        put(x.fill(0), indices, 1, { reduce: "sum" });
      } catch (error) {
        assert.equal(error.index, 3);
        wanted = 0;
      }
      assert.deepEqual([...x], [0, wanted]);
    }
  });
});
