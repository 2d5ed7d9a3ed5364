// Slips that JavaScript would let pass with a wrong answer.
import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "node:util";
import * as nd from "ndgather";
import * as torch from "ndgather/torch";

const { allocate, asTensor, assign, explain, index, put, take, takeEach, upload } = nd;

test("a tensor is not taken for an array or a number", () => {
  const [list, one] = [take([1, 2], [1, 0]), take([1, 2], 1)];
  for (const use of [
    () => new Float64Array(2).set(list),
    () => Array.prototype.slice.call(list),
    () => 0 < list.length,
    () => list[0] + 1,
    () => Reflect.set(list, 0, 9),
    () => one > 1,
    () => one + 1,
    () => Math.max(one, 0),
    () => Float64Array.of(one),
    () => Buffer.from(list),
  ])
    assert.throws(use, { name: "TypeError", message: /\.data/ }, String(use));
});

test("a tensor can still be printed, compared, copied and spread", () => {
  const list = take([1, 2], [1, 0]);
  assert.equal(`${list}`, "[object Object]");
  assert.equal(format("%o", list), "Tensor float64 [2] [2, 1]");
  assert.deepEqual(list, take([2, 1], [0, 1]));
  assert.deepEqual(structuredClone(list), {
    data: Float64Array.of(2, 1),
    shape: [2],
    dtype: "float64",
  });
  assert.deepEqual(
    [Array.from(list), [...new Int8Array(list)]],
    [
      [2, 1],
      [2, 1],
    ],
  );
});

test("an item that may be flags or indices must say which", () => {
  const x = Float64Array.of(10, 20, 30);
  const bytes = Uint8Array.of(0, 1, 1);
  for (const flags of [
    bytes,
    Uint8ClampedArray.from(bytes),
    x.map((v) => v > 15),
    Float32Array.from(bytes),
    { data: bytes, shape: [3] },
  ]) {
    assert.throws(() => index(x, [flags]), /^TypeError: index: items\[0\] .*dtype: "bool"/);
    assert.throws(() => assign(x, [flags], 0), /^TypeError: assign: items\[0\] .*dtype: "bool"/);
  }
  assert.deepEqual(index(x, [{ data: bytes, shape: [3], dtype: "bool" }]).toArray(), [20, 30]);
  assert.deepEqual(index(x, [{ data: bytes, shape: [3], dtype: "uint8" }]).toArray(), [10, 20, 20]);
  assert.deepEqual(index(x, [[0, 1, 1]]).toArray(), [10, 20, 20]);
  assert.deepEqual(torch.index(x, [bytes]).toArray(), [20, 30]);
});

test("a Uint16Array beside 16-bit floats must say whether it holds bits", () => {
  const bits = Uint16Array.of(0x3c00);
  for (const dtype of ["float16", "bfloat16"]) {
    const x = allocate([1, 1], dtype);
    assert.throws(() => assign(x, [], bits), /values is a Uint16Array.*dtype/);
    assert.throws(() => put(x, [0], { data: bits, shape: [1] }), /values is a Uint16Array/);
    assert.throws(() => nd.embeddingBag(x, [0], { weights: bits }), /weights is a Uint16Array/);
    assert.throws(() => nd.embeddingDot(x, bits), /query is a Uint16Array/);
    assert.deepEqual(assign(x, [], { data: bits, shape: [1], dtype: "uint16" }).toArray(), [
      [15360],
    ]);
    for (const numbers of [[1.5], Float32Array.of(1)])
      assert.throws(() => x.data.set(numbers), /^TypeError: set: .*assign/);
    x.data.set(Uint16Array.of(0x4000));
    assert.deepEqual([x.data, x.toArray()], [Uint16Array.of(0x4000), [[2]]]);
    x.dispose();
  }
});

test("no field of a tensor is dropped for another", () => {
  const halves = { data: Uint16Array.of(0x3c00, 0xc000), shape: [2], dtype: "float16" };
  assert.deepEqual(index({ ...halves, stride: [-1], offset: 1 }, []).toArray(), [-2, 1]);
  const x = { data: Int32Array.of(1, 2), shape: [2, 1] };
  assert.throws(() => take({ ...x, dims: [1, 2] }, 0), /x has shape and dims, which differ/);
  assert.throws(() => take({ ...x, strides: [1, 1], stride: [0, 0] }, 0), /strides and stride/);
  assert.throws(() => take({ ...halves, type: "uint16" }, 0), /x has dtype and type/);
  assert.equal(take({ ...x, dims: [2, 1], dtype: "int32", type: "int32" }, 1).toArray(), 2);
});

test("no option is ignored, though Array.map may pass a position", () => {
  const x = Float32Array.of(1);
  assert.throws(
    () => upload(x, { dtype: "float16" }),
    /^TypeError: upload: unknown option "dtype"/,
  );
  assert.throws(() => upload(x, "float16"), /^TypeError: upload: /);
  assert.throws(() => asTensor(x, { dtype: "float16" }), /^TypeError: asTensor: unknown option/);
  assert.throws(() => allocate([1], "int8", { fill: 1 }), /^TypeError: allocate: unknown option/);
  assert.throws(() => take(x, [0], new Map([["axis", 1]])), /options must be an object, not a Map/);
  for (const tensor of [...[x, x].map(upload), ...Array.from([x], upload)]) {
    assert.deepEqual(tensor.toArray(), [1]);
    tensor.dispose();
  }
  assert.deepEqual([x].map(asTensor)[0].shape, [1]);
});

test("a copy of a resident tensor's fields dies with it", () => {
  const resident = upload(Int32Array.of(1, 2));
  const copies = [{ ...resident }, asTensor(resident), resident.data];
  for (const copy of copies) assert.equal(take(copy, 1).toArray(), 2);
  resident.dispose();
  const next = upload(Int32Array.of(7, 8));
  for (const copy of copies) {
    assert.throws(() => put(copy, 0, 9), /^TypeError: put: x has been disposed/);
    assert.throws(() => take(copy, 0), /^TypeError: take: x has been disposed/);
    assert.throws(() => take(Int32Array.of(5), [0, 0], { out: copy }), /out has been disposed/);
  }
  assert.deepEqual(next.toArray(), [7, 8]);
  next.dispose();
});

test("a resident tensor is not cloned with its whole arena", () => {
  const resident = upload({ data: Int8Array.of(1, 2), shape: [1, 2], scales: 2 });
  for (const each of [resident, { ...resident }, asTensor(resident), resident.scales])
    assert.throws(() => structuredClone(each), /send the copy index\(tensor, \[\]\)/);
  assert.deepEqual(nd.embedding(structuredClone(index(resident, [])), 0).toArray(), [2, 4]);
  resident.dispose();
});

test("an out may be the indices, whatever the data holds", () => {
  const indices = Int32Array.of(2, 1);
  const out = new Float32Array(indices.buffer);
  assert.deepEqual(take(Float32Array.of(5, NaN, 0), indices, { out }).toArray(), [0, NaN]);
});

test("an Array that refuses an entry leaves every out as it was", () => {
  const readOnlyLast = () => Object.defineProperty(["x", "y"], 1, { writable: false });
  for (const stubborn of [
    readOnlyLast(),
    { data: readOnlyLast(), shape: [2] },
    { data: Object.freeze(["x", "y"]), shape: [2] },
  ]) {
    const strings = { data: ["p", "q"], shape: [2] };
    const table = { ages: Int32Array.of(1, 2), names: ["a", "b"], strings, stubborn };
    const before = structuredClone(table);
    assert.throws(
      () => takeEach(table, [1, 0], { out: table }),
      /^TypeError: takeEach: .*(frozen|cannot be set)/,
    );
    assert.throws(() => take(["a", "b"], [1, 0], { out: stubborn }), /^TypeError: take: out /);
    assert.deepEqual(table, before);
  }
});

test("explain says that an order depends on the values", () => {
  for (const [operation, ...args] of [[nd.argsort], [nd.topK, 1], [nd.flatNonzero], [nd.argwhere]])
    assert.throws(
      () => explain(operation, [5], ...args),
      /^TypeError: .*depends on the data's values/,
    );
});
