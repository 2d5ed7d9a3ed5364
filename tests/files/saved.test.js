// saveTable, and the files that releases have saved.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allocate, embedding, index, quantize, upload } from "ndgather";
import { listTensors, openTable, readTensor, saveTable } from "ndgather/files";
import { FORMATS, allRows, anyTable, sampleTables } from "../support/tables.js";
import { bytesOf, range, seeded } from "../support/tensors.js";

const saved = (file) => new URL(`../fixtures/saved/${file}`, import.meta.url);
const expected = JSON.parse(fs.readFileSync(saved("expected.json")));
const bytesIn = async (blob) => Buffer.from(await blob.arrayBuffer());

test("every saved fixture opens with no options, as Python reads it", async () => {
  const dtypes = new Set();
  for (const [file, { dtype, shape, rows }] of Object.entries(expected)) {
    const table = await openTable(saved(file));
    assert.deepEqual([table.dtype, table.shape, await allRows(table)], [dtype, shape, rows], file);
    dtypes.add(dtype);
  }
  assert.deepEqual([...dtypes].sort(), FORMATS.toSorted());
});

test("saveTable writes the files that Python has read", async () => {
  for (const [name, table] of Object.entries(sampleTables()))
    assert.deepEqual(
      await bytesIn(saveTable(table)),
      fs.readFileSync(saved(`1/${name}.safetensors`)),
    );
});

/** The bytes of a table's codes, and of its decoded values. */
const contentsOf = (table) =>
  [index(table, []), embedding(table, range(table.shape[0]))].map(({ data }) => bytesOf(data));

test("any table comes back with the same bits, plain or resident", async () => {
  const random = seeded();
  for (const dtype of range(6).flatMap(() => FORMATS)) {
    const { table } = anyTable([0, 1, 2, 8][random(4)], [0, 4, 8, 20][random(4)], dtype, random);
    const resident = upload(table);
    const loaded = await (await openTable(saveTable(random(2) ? table : resident))).load();
    assert.deepEqual([loaded.dtype, loaded.shape], [dtype, table.shape]);
    assert.deepEqual(contentsOf(loaded), contentsOf(table), dtype);
    for (const each of [resident, loaded]) each.dispose();
  }
});

test("a strided table is saved as its rows, and later changes do not reach the file", async () => {
  const data = Float32Array.of(1, 2, 3, 4);
  const blob = saveTable({ data, shape: [2, 2], strides: [1, 2] });
  data.fill(0);
  assert.deepEqual((await (await openTable(blob)).embedding([0, 1])).toArray(), [
    [1, 3],
    [2, 4],
  ]);
});

test("readTensor needs no name for a saved table", async () => {
  assert.deepEqual((await readTensor(saveTable(quantize([[254, -128]], "int8")))).toArray(), [
    [254, -128],
  ]);
});

test("a file from a newer format, cut short or mislabelled is refused by name", async () => {
  const bytes = await bytesIn(saveTable(quantize([range(32)], "q8_0")));
  const edited = (from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
  for (const open of [openTable, listTensors])
    await assert.rejects(
      open(edited('format":"1"', 'format":"2"')),
      /saved in format "2".*upgrade/,
    );
  await assert.rejects(openTable(edited("q8_0", "q4_0")), /"q4_0", does not fit/);
  for (const length of [20, bytes.length - 1])
    await assert.rejects(openTable(bytes.subarray(0, length)), /cut short/);
});

test("saveTable refuses what is no table", () => {
  const disposed = allocate([1, 1], "float32");
  disposed.dispose();
  assert.throws(() => saveTable(disposed), /^TypeError: saveTable: .*disposed/);
  assert.throws(() => saveTable([1, 2]), /^ShapeError: saveTable: .*\[rows, columns\]/);
  assert.throws(() => saveTable([[1]], { name: "x" }), /^TypeError: saveTable: .*"name"/);
});
