// Files that numpy, safetensors and gguf wrote, whole and damaged, from every local source.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { allocate, embedding, embeddingBag, memoryUsage } from "ndgather";
import * as files from "ndgather/files";
import { between, check } from "../support/arbitraries.js";
import { safetensorsHeader, serveDuring } from "../support/server.js";
import { allRows, digests } from "../support/tables.js";
import { range } from "../support/tensors.js";

const { openTable } = files;
const urlOf = (file) => new URL(`../fixtures/files/${file}`, import.meta.url);
const bytesOf = (file) => fs.readFileSync(urlOf(file));
const CASES = JSON.parse(bytesOf("expected.json"));
const GLOVE = new URL("../../examples/glove/vectors.safetensors", import.meta.url);

const edited = (file, from, to) =>
  Buffer.from(bytesOf(file).latin1Slice().replace(from, to), "latin1");
const openHandles = () =>
  fs.existsSync("/proc/self/fd") ? fs.readdirSync("/proc/self/fd").length : 0;

function temporaryPath(t, bytes) {
  const folder = fs.mkdtempSync(join(tmpdir(), "ndgather-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  fs.writeFileSync(join(folder, "table"), bytes);
  return join(folder, "table");
}

test("the entry has four functions, and require finds them", () => {
  assert.deepEqual(Object.keys(files), ["listTensors", "openTable", "readTensor", "saveTable"]);
  assert.equal(createRequire(import.meta.url)("ndgather/files").openTable, openTable);
});

for (const { file, options, dtype, shape, rows } of CASES) {
  test(`${file} ${JSON.stringify(options)} reads as its writer reads it`, async (t) => {
    const bytes = bytesOf(file);
    // Ranges of 61 bytes split rows and elements alike.
    const server = await serveDuring(t, { file: bytes, maxRange: bytes.length < 2000 ? 61 : 6001 });
    for (const source of [urlOf(file), bytes, new Blob([bytes]), server.url]) {
      const table = await openTable(source, options);
      assert.deepEqual([table.dtype, table.shape], [dtype, shape]);
      const some = [4, 1, 4].filter((id) => id < shape[0]);
      assert.deepEqual(
        digests(await table.embedding(some)),
        some.map((id) => rows[id]),
      );
      assert.deepEqual(await allRows(table), rows);
    }
  });
}

test("a source is any path, URL, Blob or bytes", async () => {
  const { file, rows } = CASES[0];
  const bytes = bytesOf(file);
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length + 1));
  shared.set(bytes, 1);
  const sources = [
    fileURLToPath(urlOf(file)),
    urlOf(file).href,
    `data:application/octet-stream;base64,${bytes.toString("base64")}`,
    new File([bytes], file),
    Uint8Array.from(bytes).buffer,
    new DataView(shared.buffer, 1),
  ];
  for (const source of sources) assert.deepEqual(await allRows(await openTable(source)), rows);
  await assert.rejects(openTable("C:\\missing.npy"), /^Error: openTable: C:\\missing.npy: ENOENT/);
  await assert.rejects(openTable(7), /^TypeError: openTable: the source must be .* not 7/);
});

test("lookups take the core's options, and give its results and errors", async () => {
  const table = await openTable(GLOVE, { scales: "scales" });
  const resident = await table.load();
  const ids = [39999, 7, -1, 7, 40000, 8];
  const { signal } = new AbortController();
  for (const options of [{ mode: "fill", fillValue: 2 }, { mode: "wrap" }, { mode: "clip" }]) {
    assert.deepEqual(
      await table.embedding([ids], { ...options, signal }),
      embedding(resident, [ids], options),
    );
  }
  const bags = { offsets: [0, 2, 2], weights: range(6), ignoreIndex: -1, mode: "clip" };
  assert.deepEqual(await table.embeddingBag(ids, bags), embeddingBag(resident, ids, bags));
  assert.deepEqual((await table.embedding([])).shape, [0, 100]);
  assert.deepEqual((await table.embedding(-1, { mode: "fill" })).toArray(), Array(100).fill(NaN));
  await assert.rejects(table.embedding(ids), { name: "IndexError", index: -1, size: 40000 });
  await assert.rejects(table.embeddingBag(ids, { dim: 0 }), /^TypeError: embeddingBag: unknown/);
  resident.dispose();
});

test("lookups take masks, ragged ids, normalize and dtype, as the core does", async () => {
  const table = await openTable(GLOVE, { scales: "scales" });
  const resident = await table.load();
  const ragged = [[5, 40000, 7], [], Int32Array.of(-1, 39999)];
  const mask = [[1, 0, 1], [], [0, 1]];
  const weights = [[2, 3, 4], [], [5, 6]];
  for (const more of [{}, { normalize: true }, { dtype: "float16" }]) {
    for (const bags of [
      { mask, weights },
      { mask, mode: "wrap" },
      { mask, ignoreIndex: 5 },
      { mode: "clip" },
    ]) {
      const options = { ...bags, ...more };
      assert.deepEqual(
        await table.embeddingBag(ragged, options),
        embeddingBag(resident, ragged, options),
      );
    }
    const options = { mode: "fill", fillValue: 0.1, ...more };
    assert.deepEqual(
      await table.embedding(ragged[0], options),
      embedding(resident, ragged[0], options),
    );
  }
  await assert.rejects(table.embeddingBag(ragged, { mask: [1, 0, 1, 1, 1] }), {
    name: "IndexError",
    index: -1,
  });
  resident.dispose();
});

test("memory may grow, and ids may change, while a call waits", async () => {
  const table = await openTable(GLOVE, { scales: "scales" });
  const out = allocate([2, 100], "float32");
  const ids = Int32Array.of(5, 30000);
  const growth = [];
  const grow = () => growth.push(allocate([memoryUsage().heapBytes], "uint8"));
  const pending = table.embedding(ids, { out });
  ids.fill(0);
  grow();
  assert.equal(await pending, out);
  const resident = await table.load({ onProgress: ({ loaded }) => loaded === 2 ** 20 && grow() });
  assert.equal(growth.length, 2);
  assert.deepEqual(embedding(resident, [5, 30000]).data, out.data);
  for (const tensor of [out, resident, ...growth]) tensor.dispose();
});

test("load reports progress, and frees its memory however it ends", async () => {
  const table = await openTable(GLOVE, { scales: "scales" });
  const before = memoryUsage().residentBytes;
  const reports = [];
  const resident = await table.load({ onProgress: (report) => reports.push(report) });
  const total = 40000 * 104;
  assert.equal(memoryUsage().residentBytes, before + total);
  assert.deepEqual(
    [reports[0], reports.at(-1)],
    [
      { loaded: 0, total },
      { loaded: total, total },
    ],
  );
  assert.ok(reports.length > 3);
  resident.dispose();

  const controller = new AbortController();
  const midway = (act) => ({ onProgress: ({ loaded }) => loaded > 0 && act() });
  const aborted = table.load({ ...midway(() => controller.abort()), signal: controller.signal });
  await assert.rejects(aborted, { name: "AbortError" });
  await assert.rejects(table.load(midway(() => assert.fail("listener"))), /listener/);
  await assert.rejects(table.load(midway(() => table.close())), /^TypeError: load: .* been closed/);
  table[Symbol.dispose]();
  await assert.rejects(table.embedding([0]), /^TypeError: embedding: file:.* has been closed$/);
  assert.equal(memoryUsage().residentBytes, before);
});

test("a file on disk that changes, is replaced or goes is an error", async (t) => {
  const bytes = bytesOf("plain.npy");
  const changes = [
    [(path) => fs.utimesSync(path, 0, 0), /has changed/],
    [(path) => fs.truncateSync(path, 140), /has changed/],
    [(path) => fs.renameSync(temporaryPath(t, bytes), path), /has changed/],
    [(path) => fs.rmSync(path), /ENOENT/],
  ];
  for (const [change, message] of changes) {
    const path = temporaryPath(t, bytes);
    const table = await openTable(path);
    change(path);
    await assert.rejects(table.embedding([0]), message);
    await assert.rejects(table.load(), message);
  }
});

const SCALED = bytesOf("scaled.safetensors");
const lying = (shape, bytes) =>
  Buffer.concat([safetensorsHeader("F32", shape, bytes), Buffer.alloc(16)]);

// prettier-ignore
const REFUSALS = [
  [Error, /found an empty file/, ""],
  [Error, /found an HTML or XML page/, "\n<!DOCTYPE html><title>Sign in</title>"],
  [Error, /found a Git LFS pointer/, "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"],
  [Error, /found a zip archive/, "PK\x03\x04"],
  [Error, /found an unsupported format that starts with "the 0.41/, "the 0.418 0.24968"],
  [Error, /big-endian GGUF is not supported/, bytesOf("big-endian.gguf")],
  [Error, /GGUF version 4 is not supported/, edited("model.gguf", "GGUF\x03", "GGUF\x04")],
  [Error, /cut short.* byte 128, which the header needs/, bytesOf("plain.npy").subarray(0, 100)],
  [Error, /cut short.* the array \(float32 \[5, 7\]\)/, bytesOf("plain.npy").subarray(0, -1)],
  [Error, /cut short.* the header/, bytesOf("formats.gguf").subarray(0, 20000)],
  [Error, /cut short.* "output.weight"/, bytesOf("model.gguf").subarray(0, -9)],
  [Error, /sizes are wrong.* takes 120 bytes, but has 140/, edited("plain.npy", "(5, 7)", "(5, 6)")],
  [Error, /sizes are wrong.* takes 24 bytes, but has 16/, lying([2, 3], 16)],
  [Error, /sizes are wrong.* takes 8 bytes, but has 16/, lying([2, 1], 8)],
  [Error, /malformed: "table" lacks/, lying([-2, -2], 16)],
  [Error, /malformed: it is not JSON/, edited("scaled.safetensors", ":{", "::")],
  [RangeError, /above the limit of 100000000/, "\0\0\0\0\x01\0\0\0{}"],
  [TypeError, /named "w"; the file has .*"signed" \[5, 7\].*"table_scale" \[\]/, SCALED, { name: "w" }],
  [TypeError, /named "w"; the file has an array without a name/, bytesOf("plain.npy"), { name: "w" }],
  [TypeError, /choose a tensor with name; the file has/, SCALED],
  [TypeError, /named "s"/, SCALED, { name: "signed", scales: "s" }],
  [TypeError, /float32, which takes no scales/, SCALED, { name: "pair_scales", scales: "row_scales" }],
  [TypeError, /unsupported dtype iq2_xxs/, bytesOf("formats.gguf"), { name: "iq2_xxs" }],
  [TypeError, /unsupported dtype complex64/, bytesOf("complex.npy")],
  [TypeError, /unsupported dtype structured/, bytesOf("structured.npy")],
  [RangeError, /has shape \[3\], not \[rows, columns\]/, bytesOf("vector.npy")],
];

for (const [Class, cause, content, options] of REFUSALS) {
  test(`the error ${cause} names the source and leaks no handle`, async (t) => {
    const path = temporaryPath(t, content);
    const handles = openHandles();
    const error = await openTable(path, options).catch((error) => error);
    assert.ok(error instanceof Class);
    assert.match(error.message, cause);
    assert.ok(error.message.startsWith(`openTable: ${path}: `));
    assert.ok(openHandles() <= handles);
  });
}

test("options are checked, and a block size is not guessed", async () => {
  const refusals = [
    [{ scales: "block_scales" }, /^ShapeError: openTable: the bytes: .*scales .* give blockSize/],
    [{ scales: "block_scales", blockSize: 2 }, /^ShapeError: .* one a block is \[5, 4\]/],
    [{ concurrency: 0 }, /^RangeError: openTable: concurrency must be 1 or more/],
    [{ signal: {} }, /^TypeError: openTable: signal must be an AbortSignal/],
    [{ tensor: "signed" }, /^TypeError: openTable: unknown option "tensor"/],
    [{ signal: AbortSignal.abort() }, { name: "AbortError" }],
  ];
  for (const [options, error] of refusals)
    await assert.rejects(openTable(SCALED, { name: "signed", ...options }), error);
});

const SMALL_CASES = CASES.filter(({ file }) => file !== "formats.gguf");

/** Reads all of a damaged file. Null if it is refused, which must be done cleanly. */
async function outcome(bytes, options) {
  const before = memoryUsage().residentBytes;
  try {
    const table = await openTable(bytes, options);
    return { dtype: table.dtype, shape: table.shape, rows: await allRows(table) };
  } catch (error) {
    assert.match(error.message, /^openTable: (the bytes: |scales |zeroPoints )/);
    return null;
  } finally {
    assert.equal(memoryUsage().residentBytes, before);
  }
}

test("a file cut anywhere is refused, unless it lost only padding", () =>
  check(
    fc.asyncProperty(fc.constantFrom(...CASES), fc.nat(), async ({ file, options, rows }, at) => {
      const bytes = bytesOf(file);
      const read = await outcome(bytes.subarray(0, at % bytes.length), options);
      if (read) assert.deepEqual([file.split(".")[1], read.rows], ["gguf", rows]);
    }),
    300,
  ));

/** The header's length: where the stored bytes of the first tensor start. */
function headerLength(file, bytes) {
  if (file.endsWith(".npy")) return 128;
  if (file.endsWith(".gguf")) return bytes.indexOf("output.weight") + 45;
  return 8 + bytes.readUInt32LE();
}

test("a GGUF offset that lies within the padding before its tensor is refused", async () => {
  const bytes = bytesOf("model.gguf");
  // The name is followed by the rank, two sizes and the type.
  bytes[bytes.indexOf("token_embd.weight") + "token_embd.weight".length + 24] -= 3;
  await assert.rejects(
    openTable(bytes),
    /the offset of "token_embd.weight" is not a multiple of 8/,
  );
});

const anyByte = fc.oneof(between(0, 255), between(0x30, 0x39), between(0, 9));

test("a header with any byte changed is refused, or gives the right rows", () =>
  check(
    fc.asyncProperty(
      fc.constantFrom(...SMALL_CASES),
      fc.noBias(fc.nat()),
      anyByte,
      async ({ file, options, dtype, shape, rows }, place, byte) => {
        const bytes = bytesOf(file);
        const at = place % headerLength(file, bytes);
        // Another byte order, dtype of the same size or shape of no elements is a valid file.
        fc.pre(!"<>".includes(String.fromCharCode(bytes[at])) && rows.length > 0);
        const dtypesOf = () =>
          bytes
            .latin1Slice()
            .match(/"dtype":"\w+"/g)
            ?.join();
        const dtypes = dtypesOf();
        bytes[at] = byte;
        const read = await outcome(bytes, options);
        if (read?.dtype === dtype && dtypesOf() === dtypes)
          assert.deepEqual(read, { dtype, shape, rows });
      },
    ),
    1500,
  ));
