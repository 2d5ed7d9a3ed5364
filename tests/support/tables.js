// Random embedding tables, their values and bags by the definition, and checks of what is read.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { embedding } from "ndgather";
import { FORMAT_TABLE } from "../../js/generated/boundary.js";
import { valuesOf } from "./numbers.js";
import { guardedOut, range, seeded, tensor } from "./tensors.js";

const { fround } = Math;
export const PLAIN = [
  "bool",
  "int16",
  "uint16",
  "int32",
  "uint32",
  "int64",
  "uint64",
  "float32",
  "float64",
];
export const SCALED = ["int8", "uint8", "int4", "uint4", "int2", "uint2"];

/** How many values of a packed dtype share a byte; 1 for any other. */
export const perByte = (dtype) => (/int[24]$/.test(dtype) ? 8 / dtype.at(-1) : 1);

/** A random table, and `valueAt(row, column)` by the definition. `store` lays out each tensor. */
export function makeTable([rows, columns], dtype, random, store = (each) => each) {
  const bits = dtype === "bool" ? 1 : Math.min(Number(/\d+/.exec(dtype)), 30);
  const lowest = /^(int|float)/.test(dtype) ? -(2 ** (bits - 1)) : 0;
  const q = range(
    rows * columns,
    () => (lowest + random(2 ** bits)) / (dtype === "float64" ? 7 : 1),
  );
  const packed = perByte(dtype);
  const byteAt = (i) =>
    q
      .slice(packed * i, packed * (i + 1))
      .reduceRight((byte, each) => (byte << bits) | (each & (2 ** bits - 1)), 0);
  const table =
    packed > 1
      ? { data: Uint8Array.from(range(q.length / packed, byteAt)), shape: [rows, columns], dtype }
      : store(tensor(dtype, q, [rows, columns]));
  if (!SCALED.includes(dtype)) return { table, valueAt: (r, c) => fround(q[r * columns + c]) };

  const blockSize = (table.blockSize = [1, 3, 16, 100, 8191, 9000][random(6)]);
  const blocks = Math.ceil(columns / blockSize);
  const factor = (name, absent, dtypes, draw) => {
    const shape = [null, [], [rows], [rows, blocks], [rows, blocks]][random(5)];
    if (!shape) return () => absent;
    const given = tensor(
      dtypes[random(2)],
      range(
        shape.reduce((a, b) => a * b, 1),
        draw,
      ),
      shape,
    );
    table[name] = store(given);
    return (r, c) =>
      fround(given.data[[0, r, r * blocks + Math.floor(c / blockSize)][shape.length]]);
  };
  const zeroAt = factor("zeroPoints", 0, ["int8", "float32"], () => random(99) - 50);
  const scaleAt = factor("scales", 1, ["float32", "float64"], () => (random(999) - 500) / 77);
  const biasAt = factor("biases", -0, ["float32", "float64"], () => (random(999) - 500) / 33);
  const scaled = (r, c) => fround((q[r * columns + c] - zeroAt(r, c)) * scaleAt(r, c));
  return { table, valueAt: (r, c) => fround(scaled(r, c) + biasAt(r, c)) };
}

export const FORMATS = FORMAT_TABLE.map(([name]) => name);

/** The same for any format. The fixtures vouch for what `embedding` makes of blocks. */
export function anyTable(rows, columns, dtype, random, store = (x) => x) {
  if (PLAIN.includes(dtype) || SCALED.includes(dtype))
    return makeTable([rows, columns - (columns % perByte(dtype))], dtype, random, store);
  if (dtype.endsWith("float16")) {
    const bits = range(rows * columns, () => random(65536) & 0xbfff);
    const x = tensor(dtype, bits, [rows, columns]);
    const values = valuesOf(x);
    return { table: store(x), valueAt: (r, c) => values[r * columns + c] };
  }
  const [, length, bytes] = FORMAT_TABLE.find(([name]) => name === dtype);
  const blocks = Math.ceil(columns / length);
  // None of these bytes make a float that is not finite.
  const data = Uint8Array.from(range(rows * blocks * bytes, () => random(256) & 0xbf));
  const table = { data, shape: [rows, blocks * length], dtype };
  const decoded = embedding(table, range(rows)).toArray();
  return { table, valueAt: (r, c) => decoded[r][c] };
}

/** Three rows in each format, and with each shape of factor. */
export function sampleTables() {
  const random = seeded();
  const bare = (dtype) => {
    const { data, shape } = anyTable(3, 8, dtype, random).table;
    return { data, shape, dtype };
  };
  const eighths = (shape) =>
    tensor(
      "float32",
      range(shape[0] * (shape[1] ?? 1), () => (1 + random(99)) / 8),
      shape,
    );
  return {
    ...Object.fromEntries(FORMATS.map((dtype) => [dtype, bare(dtype)])),
    "int8-by-row": { ...bare("int8"), scales: eighths([3]) },
    "uint8-zero-point": { ...bare("uint8"), scales: 0.25, zeroPoints: 128 },
    "uint8-no-zero-point": {
      ...bare("uint8"),
      scales: tensor("float16", [0x3c00, 0x4000, 0xb800]),
    },
    "uint4-by-block": {
      ...bare("uint4"),
      scales: eighths([3, 3]),
      biases: eighths([9]),
      blockSize: 3,
    },
    "float8-by-row": { ...bare("float8e4m3fn"), scales: eighths([3, 1]) },
  };
}

/** One column of one bag, by the definition. */
export function reduced(values, weights, reduce) {
  if (values.length === 0) return 0;
  if (reduce === "max") return values.reduce((a, b) => Math.max(a, b));
  let [carried, stretch] = [0, 0];
  for (const [i, value] of values.entries()) {
    if (i % 4096 === 0) [carried, stretch] = [carried + stretch, 0];
    stretch = fround(stretch + fround(value * weights[i]));
  }
  const sum = carried + stretch;
  return reduce === "sum" ? sum : sum / values.length;
}

export function assertFloats(call, shape, values, place, owned) {
  const guarded = place && guardedOut(shape, "float32", place, owned);
  const result = call(guarded?.out);
  assert.deepEqual([result.shape, result.dtype], [shape, "float32"]);
  const wrong = values.findIndex((value, i) => !Object.is(fround(value), result.data[i]));
  assert.equal(wrong, -1, `${result.data[wrong]} is not ${values[wrong]}`);
  guarded?.checkSentinels();
}

/** A vector scaled to length 1, or zeros as they are. */
export function unit(vector) {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  return vector.map((value) => value / (length || 1));
}

/** A digest of each row, as tests/oracles/write_files.py takes them. */
export function digests({ data, shape: [rows, columns] }) {
  const rowAt = (i) => data.subarray(i * columns, (i + 1) * columns).map((value) => value + 0);
  return range(rows).map((i) => createHash("sha256").update(rowAt(i)).digest("hex").slice(0, 12));
}

/** Every row, read from the file and from a loaded table, which must agree. */
export async function allRows(table) {
  const resident = await table.load();
  try {
    const ids = range(table.shape[0]);
    const rows = digests(await table.embedding(ids));
    assert.deepEqual(digests(embedding(resident, ids)), rows);
    return rows;
  } finally {
    resident.dispose();
  }
}
