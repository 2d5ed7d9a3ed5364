// Small reads and writes, which the host copies however they are spelt.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assign, embedding, index, put, take, takeEach, upload } from "ndgather";
import { methodsOf } from "../support/methods.js";
import { range } from "../support/tensors.js";

const newCache = () => ({ data: Float32Array.from(range(24)), shape: [2, 4, 3] });
const POSITION = [6, 7, 8, 18, 19, 20];

function byHost(call) {
  let result;
  assert.deepEqual(
    methodsOf(() => (result = call())),
    ["host_copy"],
    String(call),
  );
  return result;
}

test("a small read is the host's in every spelling", () => {
  const x = newCache();
  const resident = upload(x);
  for (const read of [
    () => take(x, 2, { axis: 1 }),
    () => take(x, [-2], { axis: -2, fromEnd: true, mode: "raise", batchDims: 0 }),
    () => take(x, BigInt64Array.of(2n), { axis: 1, mode: "fill", fillValue: 0, dtype: "float32" }),
    () => take({ ...x, strides: [12, 3, 1], offset: 0 }, Uint8Array.of(2), { axis: 1 }),
    () => take(resident, [2], { axis: 1, out: new Float32Array(6) }),
    () => index(x, [":", 2]),
    () => index(x, ["...", "2:3", ":"]),
    () => index(x, [":", "-2::5"]),
    () => embedding({ data: x.data, shape: [8, 3] }, [2, 6]),
    () => takeEach([x], [2], { axis: 1, out: [new Float32Array(6)] })[0],
  ])
    assert.deepEqual([...byHost(read).data], POSITION);
  resident.dispose();
});

test("a small write is the host's in every spelling", () => {
  const values = { data: Float32Array.of(-1, -2, -3, -4, -5, -6), shape: [2, 1, 3] };
  const expected = range(24, (i) => (POSITION.includes(i) ? -1 - POSITION.indexOf(i) : i));
  for (const write of [
    (x) => put(x, [2], values, { axis: 1 }),
    (x) => put(x, [-2], values, { axis: 1, mode: "drop", fromEnd: true, copy: false }),
    (x) => assign(x, [":", "2:3"], values),
    (x) => assign(x, ["...", 2, ":"], { data: values.data, shape: [2, 3] }),
  ])
    assert.deepEqual([...byHost(() => write(newCache())).data], expected);
});

test("the host keeps the bits of a NaN", () => {
  const bits = Uint32Array.of(1, 0x7f800001, 0xffc12345, 2);
  const x = { data: new Float32Array(bits.buffer), shape: [1, 4] };
  const target = { data: new Float32Array(4), shape: [1, 4] };
  for (const { data } of [byHost(() => index(x, [0])), byHost(() => assign(target, [":"], x))])
    assert.deepEqual(new Uint32Array(data.buffer), bits);
});

test("a small write with a late bad index changes nothing", () => {
  const x = newCache();
  const values = { data: new Float32Array(12), shape: [2, 2, 3] };
  assert.throws(() => put(x, [0, 4], values, { axis: 1 }), { name: "IndexError", index: 4 });
  assert.deepEqual(x, newCache());
});

test("a small call whose arrays overlap reads everything first", () => {
  const x = { data: Int32Array.of(0, 1, 2, 3), shape: [2, 2] };
  assert.deepEqual([...put(x, [1, 0], x, { axis: 0 }).data], [2, 3, 0, 1]);
  assert.deepEqual([...take(x, [1, 0], { axis: 0, out: x }).data], [0, 1, 2, 3]);
  const own = Int32Array.of(1, 0);
  assert.deepEqual([...put(own, own, Int32Array.of(7, 8))], [8, 7]);
});
