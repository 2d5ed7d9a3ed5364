// Objects that describe a layout of their own are read rightly or refused. The real libraries are
// tried in tests/hosts/other-libraries.test.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { embedding, take } from "ndgather";
import {
  MATRIX,
  assertRefusedEverywhere,
  assertRightEverywhere,
} from "../support/foreign-roles.js";

const shape = [2, 3];
const byRows = (fields) => ({ data: Int32Array.of(5, 0, 3, 1, 4, 2), shape, ...fields });
const byColumns = (fields) => ({ data: Int32Array.of(5, 1, 0, 4, 3, 2), shape, ...fields });
const strided = (data, fields) => ({
  data: Int32Array.from(data),
  shape,
  strides: [3, 1],
  ...fields,
});
const late = (fields) => strided([9, 5, 0, 3, 1, 4, 2], fields);
const early = (fields) => strided([5, 0, 3, 1, 4, 2, 9], fields);
const rowsAt =
  (offset, down, across) =>
  ({ data }) =>
    [0, 1].map((i) => [0, 1, 2].map((j) => data[offset + i * down + j * across]));

test("an offset in a storage that holds the same data is read", () => {
  const make = () => {
    const x = late();
    return { ...x, storage: { data: x.data, offset: 1 } };
  };
  assertRightEverywhere(make, (x) => (assert.equal(x.data[0], 9), rowsAt(1, 3, 1)(x)));
});

test("fortranOrder is read, and the data must still fit the shape", () => {
  assertRightEverywhere(() => byColumns({ fortranOrder: true, dtype: "i4" }), rowsAt(0, 1, 2));
  const long = { data: new Int32Array(7), shape, fortranOrder: true };
  assert.throws(() => take(long, 0), { name: "ShapeError" });
});

test("NumPy's dtype codes are read only beside fortranOrder, and must suit the data", () => {
  const x = { data: Uint16Array.of(0x3e00), shape: [1], dtype: "f2" };
  assert.equal(take({ ...x, fortranOrder: false }, 0).toArray(), 1.5);
  assert.throws(() => take(x, 0), /unknown dtype "f2"/);
  assert.throws(() => take({ ...x, fortranOrder: false, dtype: "i8" }, 0), /needs a BigInt64Array/);
});

for (const [field, x] of [
  ["order", byColumns({ order: "F" })],
  ["order", byColumns({ order: "column-major" })],
  ["layout", byColumns({ layout: "ColMajor" })],
  ["fortran_order", byColumns({ fortran_order: true })],
  ["byteStrides", byColumns({ byteStrides: [4, 8] })],
  ["byteStrides", byRows({ byteStrides: [-12, -4] })],
  ["storage.strides", byColumns({ storage: { strides: [1, 2] } })],
  ["layout.order", byColumns({ layout: { order: "F" } })],
  ["byteOffset", late({ byteOffset: 4 })],
  ["_offset", late({ _offset: 1 })],
  ["storageOffset", late({ storageOffset: 1 })],
  ["storage_offset", late({ storage_offset: 1 })],
  ["storage.offset", late({ storage: { offset: 1 } })],
  ["layout.offset", late({ layout: { offset: 1 } })],
  ["nullCount", byRows({ nullCount: 1 })],
  ["nullBitmap", byRows({ nullBitmap: Uint8Array.of(0b111101) })],
  ["validity", early({ offset: 0, validity: Uint8Array.of(0b111101) })],
]) {
  test(`a layout in ${field} is refused: ${JSON.stringify({ ...x, data: undefined })}`, () => {
    const before = x.data.slice();
    assertRefusedEverywhere(x, new RegExp(`has ${field}, which is not read`));
    assert.deepEqual(x.data, before);
  });
}

test("fields that can make no difference are ignored", () => {
  for (const fields of [
    { order: "C", layout: "NCHW", storage: "cpu", fortran_order: false },
    { byteOffset: 4096, storage: { offset: 128, strides: [3, 1] } },
    { strides: [3, 1], byteOffset: 4096 },
    { byteStrides: [12, 4] },
    { dataSync() {}, getChildAt() {} },
    { nullCount: 0, nullBitmap: Uint8Array.of(255) },
    { mask: [1, 0], meta: { offset: 3, order: "F" } },
  ])
    assertRightEverywhere(() => byRows(fields), rowsAt(0, 3, 1));
  assertRightEverywhere(() => early({ offset: 0, byteOffset: 4 }), rowsAt(0, 3, 1));
  assertRightEverywhere(() => byColumns({ strides: [1, 2], order: "F" }), rowsAt(0, 1, 2));
  const subarray = () => Int32Array.of(9, ...MATRIX.flat(), 9).subarray(1);
  assertRightEverywhere(() => early({ data: subarray(), byteOffset: 4 }), rowsAt(0, 3, 1));
  assert.equal(take(byRows({ shape: [6, 1], order: "F" }), 2).toArray(), 3);
});

test("a table in a stored format is held to the same rules", () => {
  const table = { data: Uint8Array.of(0x21, 0x43), shape: [2, 2], dtype: "uint4" };
  assert.deepEqual(embedding(table, 1).toArray(), [3, 4]);
  assert.throws(() => embedding({ ...table, fortranOrder: true }, 1), /has fortranOrder/);
  assert.throws(() => embedding({ ...table, order: "F" }, 1), /has order/);
});

test("an out of strings keeps a layout that it inherits", () => {
  const out = Object.assign(Object.create({ strides: [-1], offset: 1 }), {
    data: ["", ""],
    shape: [2],
  });
  take(["a", "b"], [0, 1], { out });
  assert.deepEqual(out.data, ["b", "a"]);
});

test("a tensor that exposes no array is named", () => {
  const hidden = { shape, dtype: "int32", data() {}, dataSync() {} };
  assertRefusedEverywhere(hidden, /is a TensorFlow.js tensor.* t\.dataSync\(\)/);
  assertRefusedEverywhere({ ...hidden, ref: hidden }, /is a jax-js array.* t\.ref\.dataSync\(\)/);
  const vector = { data: [{}], type: { typeId: 2 }, stride: 1, getChildAt() {} };
  assertRefusedEverywhere(vector, /is an Arrow vector.* t\.toArray\(\)$/);
  assertRefusedEverywhere({ ...vector, nullCount: 1 }, /is an Arrow vector.* Array\.from\(t\)/);
});
