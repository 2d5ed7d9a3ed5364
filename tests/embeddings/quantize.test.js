// Making compact tables, and storing rows in them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import {
  allocate,
  embedding,
  index,
  memoryUsage,
  putEmbedding,
  quantize,
  take,
  upload,
} from "ndgather";
import { check, layoutFor, storage } from "../support/arbitraries.js";
import { REAL_DTYPES } from "../support/numbers.js";
import { bytesOf, owning, range, relaid, seeded, tensor } from "../support/tensors.js";

const fixture = JSON.parse(fs.readFileSync(new URL("../fixtures/encodings.json", import.meta.url)));
const floats = new Float32Array(Uint8Array.from(Buffer.from(fixture.rows, "hex")).buffer);
const known = { data: floats, shape: fixture.shape, dtype: "float32" };
const [ROWS, COLUMNS] = fixture.shape;
const DTYPES = Object.keys(fixture.answers);

const hex = (data) => Buffer.from(bytesOf(data)).toString("hex");
const storedIn = ({ data, scales }) => ({
  data: hex(data),
  ...(scales && { scales: hex(scales.data) }),
});

/** The bytes of a table that has these rows of the fixture; -1 is a row of zero bytes. */
function answerFor(dtype, rows) {
  const pick = (text, width = text.length / ROWS) =>
    rows.map((row) => (row < 0 ? "0".repeat(width) : text.substr(row * width, width))).join("");
  const fields = Object.entries(fixture.answers[dtype]);
  return Object.fromEntries(fields.map(([name, text]) => [name, pick(text)]));
}

const emptyTable = (rows, dtype) => allocate([rows, COLUMNS], dtype, { scales: dtype === "int8" });

test("quantize gives the bytes of gguf and NumPy, from any layout and place", () => {
  const property = fc.property(fc.constantFrom(...DTYPES), storage, (dtype, how) =>
    owning((owned) => {
      const random = seeded(how.seed);
      const rows = range([0, 1, 16, 300][random(4)], () => random(ROWS));
      const x = take(known, rows, { axis: 0, dtype: random(2) ? "float32" : "float64" });
      const table = quantize(relaid(x, layoutFor(2, how), owned), dtype);
      assert.deepEqual([table.dtype, table.shape], [dtype, [rows.length, COLUMNS]]);
      assert.deepEqual(storedIn(table), answerFor(dtype, rows));
    }),
  );
  check(property, 150);
});

test("int8 follows its definition for any width and dtype", () => {
  const random = seeded();
  const toEven = (q) => (Math.abs(q % 1) === 0.5 ? 2 * Math.round(q / 2) : Math.round(q)) + 0;
  for (const [i, columns] of [...range(20), 70001].entries()) {
    const dtype = REAL_DTYPES.filter((name) => !name.endsWith("float16"))[i % 11];
    const values = range(columns, () => random(dtype === "bool" ? 2 : 120));
    const scale = Math.fround(values.reduce((a, b) => Math.max(a, b), 0) / 127);
    const table = quantize(tensor(dtype, values, [1, columns]), "int8");
    assert.deepEqual([...table.scales.data], [scale]);
    assert.deepEqual(
      [...table.data],
      values.map((v) => scale && toEven(Math.fround(v / scale))),
    );
  }
});

test("a bit is the sign of a float64 that no float32 holds", () => {
  const row = Float64Array.of(1e-300, -1e-300, 1e300, -1e300, 0, -0, 1, -1);
  assert.deepEqual([...quantize([row], "bit").data], [0b1010_0010]);
});

test("putEmbedding stores those bytes in the rows named, and no others", () => {
  const property = fc.property(fc.constantFrom(...DTYPES), fc.nat(), (dtype, seed) =>
    owning((owned) => {
      const random = seeded(seed);
      const resident = owned[owned.push(emptyTable(9, dtype)) - 1];
      const table = random(2) ? resident : index(resident, []);
      const ids = range(random(12), () => random(12));
      const sources = ids.map(() => random(ROWS));
      const rows = take(random(2) ? known : quantize(known, dtype), sources, { axis: 0 });
      assert.equal(putEmbedding(table, ids, rows, { mode: "drop" }), table);
      const wanted = range(9, (row) => sources[ids.lastIndexOf(row)] ?? -1);
      assert.deepEqual(storedIn(table), answerFor(dtype, wanted));
    }),
  );
  check(property, 200);
});

test("a table's own rows may be stored in it, but not the codes of another format", () =>
  owning((owned) => {
    const table = owned[owned.push(upload(quantize(known, "int8"))) - 1];
    const reversed = range(ROWS).reverse();
    putEmbedding(table, reversed, table);
    assert.deepEqual(storedIn(table), answerFor("int8", reversed));
    assert.throws(
      () => putEmbedding(table, [0], quantize([range(COLUMNS)], "bit")),
      /decode it with embedding/,
    );
  }));

test("a putEmbedding that fails leaves the values and the scales as they were", () => {
  const two = take(known, [3, 4], { axis: 0 });
  const spoilt = { ...two, data: two.data.with(COLUMNS + 5, NaN) };
  for (const dtype of DTYPES) {
    const table = quantize(known, dtype);
    assert.throws(() => putEmbedding(table, [0, ROWS], two), /^IndexError: putEmbedding: index 16/);
    assert.throws(() => putEmbedding(table, [0, -1], two), /^IndexError/);
    assert.throws(() => putEmbedding(table, [0, 1, 2], two), /^ShapeError/);
    assert.throws(() => putEmbedding(table, [0], [[1]]), /rows must have shape \[1, 64\]/);
    assert.throws(
      () => putEmbedding(table, [0, 1], [range(COLUMNS)]),
      /rows must have shape \[2, 64\]/,
    );
    putEmbedding(table, [], []);
    if (!dtype.endsWith("float16"))
      assert.throws(() => putEmbedding(table, [0, 1], spoilt), /^RangeError: .*row 1/);
    assert.deepEqual(storedIn(table), fixture.answers[dtype]);
  }
});

test("allocate's scales are freed with their table", () => {
  const before = memoryUsage().residentBytes;
  const table = allocate([10, 4], "int8", { scales: true });
  assert.equal(memoryUsage().residentBytes - before, 80);
  table.dispose();
  assert.equal(memoryUsage().residentBytes, before);
});

// The greatest float32 that each format holds, and the next. A float16 rounds to infinity at 65,520.
for (const [dtype, held, refused] of [
  ["q4_0", 524159.96875, 65520 * 8],
  ["q8_0", 8321039.5, 65520 * 127],
  ["int8", 2 ** 128 - 2 ** 105, 2 ** 128 - 2 ** 104],
]) {
  test(`${dtype} refuses a value that would decode to an infinity`, () => {
    const rowsWith = (value) => [Array(32).fill(1), Array(32).fill(-value)];
    const [decoded] = embedding(quantize(rowsWith(held), dtype), [1]).data;
    assert.ok(Math.abs(decoded / -held - 1) < 0.001, `${decoded}`);
    assert.throws(() => quantize(rowsWith(refused), dtype), /^RangeError: .*row 1 .*too large/);
  });
}

const codes = { data: new Int8Array(4), shape: [2, 2] };
const putInto = (table) => () => putEmbedding(table, [0], [[1, 2]]);
const REFUSALS = [
  [() => quantize([[1, 2]], "int4"), /^TypeError: quantize: .*"q8_0"/],
  [() => quantize([[1, 2]], "q8_0"), /^ShapeError: .*a multiple of 32 columns/],
  [() => quantize([[1, 2]], "bit"), /^ShapeError: .*a multiple of 8 columns/],
  [() => quantize(1, "int8"), /^ShapeError: .*must have rows/],
  [() => quantize([[1], [2], [-Infinity]], "int8"), /^RangeError: quantize: .*row 2/],
  [() => quantize([["a"]], "int8"), /^TypeError/],
  [() => allocate([2, 32], "q8_0", { scales: true }), /^TypeError: .*only int8/],
  [putInto(codes), /^TypeError: putEmbedding: .*scales: true/],
  [putInto({ ...codes, scales: 0.5 }), /^TypeError: .*a float32 scale for each row/],
  [putInto({ ...codes, scales: new Float32Array(2), zeroPoints: 1 }), /^TypeError: .*only a/],
  [putInto({ ...codes, scales: [1, 2] }), /^TypeError: .*typed array/],
  [putInto({ data: new Uint8Array(2), shape: [2, 2], dtype: "int4" }), /^TypeError: .*dtype int4/],
];

for (const [call, message] of REFUSALS) {
  test(`refuses with ${message.source}`, () => assert.throws(call, message));
}
