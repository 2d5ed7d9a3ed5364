// A quantised table stands for its decoded values, in every call that is given one.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspect } from "node:util";
import fc from "fast-check";
import * as nd from "ndgather";
import * as jax from "ndgather/jax";
import * as numpy from "ndgather/numpy";
import * as onnx from "ndgather/onnx";
import * as torch from "ndgather/torch";
import { check } from "../support/arbitraries.js";
import { SCALED, makeTable, perByte } from "../support/tables.js";
import { range, seeded } from "../support/tensors.js";

const { asTensor, compress, embedding, index, put, take, takeEach, upload } = nd;

const scaled = () => ({
  data: Int8Array.of(1, 2, 3, 4),
  shape: [2, 2],
  scales: Float32Array.of(0.5, 10),
});
/** Two blocks of q8_0, with the scales 1 and 2, whose codes count from 0. */
const blocks = () => ({
  data: Uint8Array.of(0, 0x3c, ...range(32), 0, 0x40, ...range(32)),
  shape: [2, 32],
  dtype: "q8_0",
});
const onRows = { axis: 0 };

test("each way to pick rows gives a table of those rows, in every format and shape of factors", () => {
  const property = fc.property(
    fc.constantFrom(...SCALED),
    fc.nat(),
    fc.boolean(),
    (dtype, seed, isResident) => {
      const random = seeded(seed);
      const [rows, columns] = [1 + random(6), perByte(dtype) * (1 + random(9))];
      const { table: plain, valueAt } = makeTable([rows, columns], dtype, random);
      const table = isResident ? upload(plain) : plain;
      const ids = range(1 + random(40), () => random(rows));
      const mask = range(rows, (row) => row === 0 || random(2) === 1);
      const kept = range(rows).filter((row) => mask[row]);
      for (const [result, wanted] of [
        [take(table, ids, onRows), ids],
        [take(table, ids, { axis: -2, mode: "fill" }), ids],
        [onnx.Gather(table, ids), ids],
        [index(table, [ids, ":"]), ids],
        [index(table, ["::-1", "..."]), range(rows).reverse()],
        [index(table, [mask]), kept],
        [index(table, []), range(rows)],
        [asTensor(table), range(rows)],
        [compress(table, mask, onRows), kept],
        [takeEach({ table, other: range(rows) }, ids).table, ids],
      ]) {
        assert.deepEqual([result.dtype, result.shape], [dtype, [wanted.length, columns]]);
        const values = wanted.map((row) => range(columns, (column) => valueAt(row, column)));
        assert.deepEqual(embedding(result, range(wanted.length)).toArray(), values);
        if (result.toArray) assert.deepEqual(result.toArray(), values);
      }
      table.dispose?.();
    },
  );
  check(property, 150);
});

test("a result keeps its codes, and its factors go with their rows", () => {
  const { data, scales } = take(scaled(), [1, 1, 0], onRows);
  assert.deepEqual(
    [data, scales.data],
    [Int8Array.of(3, 4, 3, 4, 1, 2), Float32Array.of(10, 10, 0.5)],
  );
  assert.deepEqual(take(blocks(), [1], onRows).data, blocks().data.slice(34));
  const flat = { ...scaled(), scales: [1, 2, 3, 4], blockSize: 1 };
  assert.deepEqual(take(flat, [1], onRows).toArray(), [[9, 16]]);
});

test("indices of any shape give a table, which can be read and copied in turn", () => {
  assert.deepEqual(take(scaled(), 1, onRows).toArray(), [30, 40]);
  assert.deepEqual(
    [...index(blocks(), [1])],
    range(32, (i) => 2 * i),
  );
  const cube = take(scaled(), [[0], [1]], onRows);
  assert.deepEqual(cube.toArray(), [[[0.5, 1]], [[30, 40]]]);
  assert.deepEqual(index(cube, [1]).toArray(), [[30, 40]]);
  assert.deepEqual(index(take(scaled(), 1, onRows), []).toArray(), [30, 40]);
  assert.throws(() => take(take(scaled(), 1, onRows), [0], onRows), /only its whole rows/);
});

test("a resident table prints, iterates and nests its decoded values", () => {
  const table = upload(scaled());
  assert.deepEqual([table.toArray().flat(), [...table]], Array(2).fill([0.5, 1, 30, 40]));
  assert.equal(inspect(table), "Tensor int8 [2, 2], quantised\n[[0.5, 1],\n [30, 40]]");
  table.dispose();
  const long = { data: new Int8Array(9000).fill(2), shape: [3000, 3], scales: range(3000) };
  assert.deepEqual(
    [...index(long, [])],
    range(9000, (i) => 2 * Math.floor(i / 3)),
  );
});

test("a filled row decodes to the fill value, which is NaN as for embedding", () => {
  const fill = (table, fillValue) =>
    take(table, [9, 1], { axis: 0, mode: "fill", fillValue }).toArray();
  const shifted = { ...scaled(), scales: Int8Array.of(2), zeroPoints: 1, biases: [5, 6] };
  assert.deepEqual(fill(scaled()), [
    [NaN, NaN],
    [30, 40],
  ]);
  assert.deepEqual(fill(shifted), [
    [NaN, NaN],
    [10, 12],
  ]);
  assert.deepEqual(fill(shifted, -7), [
    [-7, -7],
    [10, 12],
  ]);
  assert.deepEqual(fill(blocks())[0], Array(32).fill(NaN));
  assert.deepEqual(fill(blocks(), 0)[0], Array(32).fill(0));
  assert.deepEqual(fill({ data: Uint8Array.of(0x21, 0x43), shape: [2, 2], dtype: "int4" }), [
    [0, 0],
    [3, 4],
  ]);
  assert.throws(() => fill(blocks(), 1), /fillValue must be 0 or NaN; embedding/);
});

test("an out takes the codes, and one that is a table takes the factors too", () => {
  const out = new nd.Tensor(new Int8Array(2), [1, 2], "int8");
  assert.deepEqual(take(scaled(), [1], { axis: 0, out }).toArray(), [[30, 40]]);
  assert.deepEqual(out.data, Int8Array.of(3, 4));

  for (const table of [scaled(), upload(scaled()), { ...scaled(), scales: 3 }, blocks()]) {
    const [first, second] = embedding(table, [0, 1]).toArray();
    take(table, [1, 0], { axis: 0, out: table });
    assert.deepEqual(embedding(table, [0, 1]).toArray(), [second, first]);
    takeEach({ table }, [1, 1], { out: { table } });
    assert.deepEqual(embedding(table, [0, 1]).toArray(), [first, first]);
    table.dispose?.();
  }
  const own = scaled();
  assert.throws(() => take(own, [1, 0], { axis: 0, out: own.data }), /pass the table as out/);
  for (const unlike of [{ scales: 3 }, { scales: [1, 2] }, { biases: new Float32Array(2) }]) {
    const other = { ...scaled(), ...unlike };
    assert.throws(
      () => take(scaled(), [1, 0], { axis: 0, out: other }),
      /out must be a table like x/,
    );
    assert.deepEqual(other.data, scaled().data);
  }
});

test("every other use of a table is refused, and names embedding", () => {
  const [bytes, floats] = [new Int8Array(4), { data: new Float32Array(4), shape: [2, 2] }];
  const packed = { data: Uint8Array.of(1, 0), shape: [2, 2], dtype: "int4" };
  for (const use of [
    (q) => take(q, [0]),
    (q) => take(q, [0], { axis: 1 }),
    (q) => take(q, [0], { axis: 0, dtype: "float32" }),
    (q) => index(q, [0, 1]),
    (q) => index(q, [":", "1:"]),
    (q) => index(q, [null]),
    (q) =>
      index(q, [
        [
          [true, false],
          [true, true],
        ],
      ]),
    (q) => compress(q, [1]),
    (q) => takeEach([q], [0], { axis: 1 }),
    (q) => nd.takeAlongAxis(q, [[0]]),
    (q) => nd.gatherND(q, [[0]]),
    (q) => nd.asStrided(q, { shape: [1], strides: [1] }),
    (q) => nd.argsort(q),
    (q) => nd.flatNonzero(q),
    (q) => put(q, [0], 1),
    (q) => put(q, [0], 1, { copy: true }),
    (q) => nd.assign(floats, [], q),
    (q) => nd.assign({ ...floats, data: bytes }, [], q),
    (q) => take(bytes, q),
    (q) =>
      take(
        bytes,
        [
          [0, 1],
          [2, 3],
        ],
        { out: q },
      ),
    (q) => nd.embeddingDot(floats, q),
    (q) => embedding({ ...scaled(), scales: q, blockSize: 1 }, 0),
    (q) => numpy.take(q, [0], onRows),
    (q) => torch.index_select(q, 0, [0]),
    (q) => jax.at(floats, []).set(q),
  ]) {
    for (const table of [scaled(), packed, { ...floats, data: bytes, zeroPoints: 1 }])
      assert.throws(() => use(table), { name: "TypeError", message: /embedding/ }, String(use));
  }
  const attributes = { block_size: 16 };
  assert.throws(
    () => onnx.GatherBlockQuantized({ ...packed, scales: 2 }, [0], [[1], [1]], attributes),
    /embedding/,
  );
  assert.throws(() => index(scaled(), [0, ":", ":"]), /too many indices/);
});

test("a factor that is misspelt, or that the dtype cannot have, is refused by every call", () => {
  const { data, shape } = scaled();
  assert.throws(() => take({ data, shape, scale: 2 }, [0], onRows), /x has scale; the fields are/);
  assert.throws(
    () => take({ data: [1], shape: [1, 1], scales: 2 }, [0], onRows),
    /float64, and only/,
  );
  assert.throws(
    () => embedding({ data, shape, scales: Uint16Array.of(0x3c00) }, 0),
    /bits of floats/,
  );
});

test("float8 takes scales", () => {
  // 0x38 is 1 and 0xc4 is -3 in E4M3.
  const table = {
    data: Uint8Array.of(0x38, 0xc4),
    shape: [1, 2],
    dtype: "float8e4m3fn",
    scales: 0.25,
  };
  assert.deepEqual(embedding(table, 0).toArray(), [0.25, -0.75]);
  assert.deepEqual(nd.embeddingDot(table, [4, 8]).toArray(), [-5]);
});
