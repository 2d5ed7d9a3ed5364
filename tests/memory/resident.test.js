import assert from "node:assert/strict";
import { test } from "node:test";
import { allocate, gatherND, memoryUsage, take, upload } from "ndgather";
import { countBlocks, methodsOf } from "../support/methods.js";
import { range } from "../support/tensors.js";

const [MB, GiB] = [2 ** 20, 2 ** 30];

test("upload copies a view in, contiguous, and dispose frees it", () => {
  const before = memoryUsage().residentBytes;
  const source = Int16Array.of(1, 2, 3, 4, 5, 6);
  const resident = upload({ data: source, shape: [3, 2], strides: [1, 3] });
  source.fill(0);
  assert.deepEqual(resident.data, Int16Array.of(1, 4, 2, 5, 3, 6));
  assert.equal(memoryUsage().residentBytes, before + 12);
  resident.data[0] = 9;
  assert.deepEqual(take({ ...resident, shape: [6] }, [0]).toArray(), [9]);

  resident[Symbol.dispose]();
  resident.dispose();
  assert.equal(memoryUsage().residentBytes, before);
  const uses = [
    () => resident.data,
    () => resident.toArray(),
    () => take(resident, 0),
    () => upload(resident),
    () => take(source, range(6), { out: resident }),
  ];
  for (const use of uses) assert.throws(use, { name: "TypeError", message: /disposed/ });
});

test("allocate gives zeros, even in memory that was used", () => {
  upload(new Uint16Array(999).fill(7)).dispose();
  const zeros = allocate([999], "bfloat16");
  assert.deepEqual(zeros.data, new Uint16Array(999));
  zeros.dispose();
});

test("a read of large plain tensors gives back what it borrows, and one of a few rows borrows nothing", () => {
  const kept = upload(Int32Array.of(1, 2, 3));
  const [view, before] = [kept.data, countBlocks()];
  const table = new Float32Array(16 * MB);
  const spread = new Int32Array(8 * MB).map((_, i) => 2 * i);
  const borrows = (read) => methodsOf(read).includes("borrowed_slab");
  assert.ok(borrows(() => take(table, spread)));
  assert.ok(!borrows(() => take({ data: table, shape: [4096, 4096] }, range(99), { axis: 0 })));
  assert.deepEqual([countBlocks(), [...view]], [before, [1, 2, 3]]);
  kept.dispose();
});

test("a plain array above 4 GiB is read at both ends", () => {
  const rows = 4.5 * MB;
  const data = new Float32Array(rows * 256);
  data.set([1, 2], data.length - 2);
  data[0] = 3;
  const x = { data, shape: [rows, 256] };
  const picked = take(x, [-1, 0, rows], { axis: 0, mode: "fill" }).data;
  assert.deepEqual([...picked.subarray(254, 257), picked[512]], [1, 2, 3, NaN]);
  assert.deepEqual(
    take(
      data,
      range(20, (i) => i - 2),
    )
      .toArray()
      .slice(0, 3),
    [1, 2, 3],
  );
  assert.deepEqual(gatherND(x, [[rows - 1, 255]]).toArray(), [2]);
});

test("resident tensors work above 2 GiB", () => {
  const vast = allocate([2 * GiB + 32 * MB], "uint8");
  const { buffer, byteOffset } = vast.data;
  const above = new Int32Array(buffer, byteOffset + 2 * GiB, 4 * MB);
  const out = vast.data.subarray(2 * GiB + 16 * MB, 2 * GiB + 20 * MB);
  const x = vast.data.subarray(0, 2 * GiB - 64);
  above.set(above.map((_, i) => -1 - (i % 3)));
  x.set([7, 8, 9], x.length - 3);
  assert.deepEqual([...take(x, above, { out }).data.subarray(0, 4)], [9, 8, 7, 9]);
  const rows = { data: x, shape: [x.length / 64, 64] };
  assert.deepEqual([...take(rows, Array(20).fill(-1), { axis: 0 }).data.subarray(-3)], [7, 8, 9]);
  vast.dispose();
});

test("a few rows of a resident tensor may be larger than all of the scratch space", () => {
  const [x, neighbour] = [
    upload({ data: new Int32Array(MB / 4).fill(7), shape: [1, MB / 4] }),
    upload(Int32Array.of(1)),
  ];
  assert.ok(take(x, new Int32Array(32), { axis: 0 }).data.every((value) => value === 7));
  assert.deepEqual([take(neighbour, 0).toArray(), x.data[0]], [1, 7]);
  for (const each of [x, neighbour]) each.dispose();
});

test("a resident out of a small take is checked, and may be the data", () => {
  const [x, other] = [upload(Int32Array.of(1, 2, 3)), allocate([2], "int32")];
  assert.throws(() => take(x, [0, 1, 2], { out: other }), { name: "ShapeError" });
  assert.deepEqual(take(x, [2, 0, 1], { out: x }).toArray(), [3, 1, 2]);
  for (const each of [x, other]) each.dispose();
});

test("out may overlap indices that are read a tile at a time", () => {
  const buffer = new ArrayBuffer(8 * 40000);
  const [indices, out] = [new Int32Array(buffer, 0, 40000).fill(1), new Float64Array(buffer)];
  assert.ok(take([0.1, 0.7], indices, { out }).data.every((value) => value === 0.7));
});
