// Models as they are published, which tests/oracles/write_layouts.py had the real tools write.
import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Tensor, take } from "ndgather";
import { listTensors, openTable, readTensor } from "ndgather/files";
import { serveDuring } from "../support/server.js";
import { allRows } from "../support/tables.js";

const FOLDER = new URL("../fixtures/files/layouts/", import.meta.url);
const urlOf = (file) => new URL(file, FOLDER);
const pathOf = (file) => fileURLToPath(urlOf(file));
const bytesOf = (file) => fs.readFileSync(urlOf(file));
const { tables, tensors, model2vec } = JSON.parse(bytesOf("expected.json"));

const INDEX = "model.safetensors.index.json";
const SHARDS = [1, 2].map((n) => `model-0000${n}-of-00002.safetensors`);
const PARTS = [1, 2].map((n) => `split-0000${n}-of-00002.gguf`);
const [EMBED, SCALES, BIASES] = ["weight", "scales", "biases"].map(
  (last) => `model.embed_tokens.${last}`,
);
const MLX = { name: EMBED, dtype: "uint4", scales: SCALES, biases: BIASES };

/** Serves the folder, and lists the files that are asked for. */
async function serveFolder(t) {
  const asked = [];
  const server = await serveDuring(t, {
    intercept(request) {
      asked.push(decodeURIComponent(request.url.slice(1)));
      server.file = bytesOf(request.url.slice(1));
    },
  });
  return { urlFor: (file) => new URL(file, server.url), asked };
}

/** A folder with these contents by name, and a function that gives a path in it. */
function folderOf(t, contents) {
  const folder = fs.mkdtempSync(join(tmpdir(), "ndgather-"));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [file, bytes] of Object.entries(contents)) fs.writeFileSync(join(folder, file), bytes);
  return (file) => join(folder, file);
}

for (const { file, options, name, dtype, shape, rows } of tables) {
  test(`${file} ${JSON.stringify(options)} reads as its writer reads it`, async (t) => {
    const { urlFor } = await serveFolder(t);
    for (const source of [pathOf(file), urlOf(file), urlFor(file)]) {
      const table = await openTable(source, options);
      assert.deepEqual([table.name, table.dtype, table.shape], [name, dtype, shape]);
      assert.deepEqual(await allRows(table), rows);
    }
  });
}

const byName = (a, b) => (a.name < b.name ? -1 : 1);

for (const [file, expected] of Object.entries(tensors)) {
  test(`the tensors of ${file} are listed and read whole`, async (t) => {
    const { urlFor } = await serveFolder(t);
    for (const source of [pathOf(file), urlFor(file)]) {
      const found = [];
      for (const listed of await listTensors(source)) {
        const tensor = await readTensor(source, { name: listed.name, asStored: true });
        assert.ok(tensor instanceof Tensor);
        assert.deepEqual([tensor.dtype, tensor.shape], [listed.dtype, listed.shape]);
        const { buffer, byteOffset, byteLength } = tensor.data;
        found.push({ ...listed, bytes: Buffer.from(buffer, byteOffset, byteLength).hexSlice() });
      }
      assert.deepEqual(found.sort(byName), expected.toSorted(byName));
    }
  });
}

test("model2vec's mapping and weights give its sentence vector", async () => {
  const source = pathOf(model2vec.file);
  const [rows, weights] = await Promise.all(
    ["mapping", "weights"].map(async (name) =>
      take(await readTensor(source, { name }), model2vec.ids),
    ),
  );
  const table = await openTable(source, { asStored: true });
  const { data } = await table.embeddingBag(rows, { weights, normalize: true });
  assert.equal(data.length, model2vec.vector.length);
  model2vec.vector.forEach((value, i) => assert.ok(Math.abs(data[i] - value) < 1e-6));
});

test("only the shards that are needed are read, and each header once", async (t) => {
  for (const [file, options, expected] of [
    [INDEX, { name: "lm_head.weight" }, [INDEX, SHARDS[1]]],
    [SHARDS[0], { name: EMBED }, [SHARDS[0]]],
    [PARTS[1], {}, [PARTS[1]]],
    [PARTS[0], {}, PARTS],
  ]) {
    const { urlFor, asked } = await serveFolder(t);
    await openTable(urlFor(file), options);
    assert.deepEqual(asked, expected);
  }
});

test("listing reads only headers, one at a time if asked", async (t) => {
  const file = fs.readFileSync(
    new URL("../../examples/glove/vectors.safetensors", import.meta.url),
  );
  const server = await serveDuring(t, { file });
  assert.equal((await listTensors(server.url)).length, 2);
  assert.ok(server.sentBytes < file.length / 100);
  assert.equal((await listTensors(pathOf(INDEX), { concurrency: 1 })).length, 3);
});

test("a long index is read to its end, whether or not the server gives its size", async (t) => {
  const rest = String(bytesOf(INDEX)).slice(1).trimEnd();
  for (const length of [16383, 16384, 16385, 200_000]) {
    const file = Buffer.from("{".padEnd(length - rest.length) + rest);
    for (const headers of [{}, { "content-length": null }]) {
      const server = await serveDuring(t, { file, headers, ranges: false });
      await assert.rejects(openTable(server.url, { name: "x" }), /has "model.embed_tokens.weight"/);
    }
  }
});

test("a shard with no folder lists and opens its own tensors", async () => {
  const namesIn = async (file) => (await listTensors(bytesOf(file))).map(({ name }) => name);
  assert.deepEqual(await namesIn(PARTS[0]), ["output.weight", "output_norm.weight"]);
  assert.deepEqual(await namesIn(SHARDS[1]), ["lm_head.weight"]);
  assert.equal((await openTable(bytesOf(PARTS[1]))).name, "token_embd.weight");
  assert.deepEqual((await openTable(bytesOf(SHARDS[1]), { name: "lm_head.weight" })).shape, [5, 8]);
});

test("an MLX table's words can still be had as they are", async () => {
  const bytes = bytesOf("mlx-4.safetensors");
  assert.deepEqual((await openTable(bytes, { name: EMBED, asStored: true })).shape, [5, 32]);
  assert.equal((await readTensor(bytes, { name: EMBED, asStored: true })).dtype, "uint32");
  await assert.rejects(
    readTensor(pathOf("mlx-4.safetensors"), { name: EMBED }),
    /openTable unpacks/,
  );
});

const rowsOf = (wanted) => tables.find(({ file }) => file === wanted).rows;

test("without config.json, blockSize gives MLX's bits, and dtype alone is a guess", async (t) => {
  for (const [file, blockSize, dtype] of [
    ["mlx-2/model.safetensors", 128, "uint2"],
    ["mlx-4.safetensors", 64, "uint4"],
    ["mlx-8/model.safetensors", 32, "uint8"],
  ]) {
    const bytes = bytesOf(file);
    const empty = '{"quantization": {}}';
    const folders = [{}, { "config.json": "{}" }, { "config.json": "<" }, { "config.json": empty }];
    for (const source of [
      bytes,
      ...folders.map((more) => folderOf(t, { a: bytes, ...more })("a")),
    ]) {
      for (const options of [{ blockSize }, { ...MLX, dtype, blockSize }])
        assert.deepEqual(await allRows(await openTable(source, options)), rowsOf(file));
      await assert.rejects(openTable(source, MLX), /^TypeError: .*config.json.* Give blockSize/);
    }
  }
});

test("a config.json that does not fit MLX's shapes is an error, whatever the options", async (t) => {
  // The table has 32 values of 8 bits in a block.
  const a = bytesOf("mlx-8/model.safetensors");
  const config = '{"quantization": {"bits": 4, "group_size": 32}}';
  const path = folderOf(t, { a, "config.json": config })("a");
  for (const options of [{}, { blockSize: 64 }, { blockSize: 32 }, { ...MLX, blockSize: 64 }])
    await assert.rejects(openTable(path, options), /^ShapeError: .*256 bits.* 32 values of 4 bits/);
});

test("a shard's index is found under each name that writers give it", async (t) => {
  const { rows } = tables.find(({ name }) => name === EMBED);
  for (const [shard, index] of [
    ["model.safetensors-0000#-of-00002.safetensors", INDEX],
    ["model.fp16-0000#-of-00002.safetensors", "model.safetensors.index.fp16.json"],
    ["model-0000#-of-00002.fp16.safetensors", "model.safetensors.index.fp16.json"],
    ["v1.5-0000#-of-00002.safetensors", "v1.5.safetensors.index.json"],
  ]) {
    const [first, second] = [1, 2].map((n) => shard.replace("#", n));
    const pathIn = folderOf(t, {
      [first]: bytesOf(SHARDS[0]),
      [second]: bytesOf(SHARDS[1]),
      [index]: JSON.stringify({ weight_map: { [EMBED]: first, "lm_head.weight": second } }),
    });
    assert.deepEqual(await allRows(await openTable(pathIn(second), { name: EMBED })), rows);
  }
});

test("where a server gives no size, it is measured and the rows are checked against it", async (t) => {
  const npy = bytesOf("../plain.npy");
  const narrowed = Buffer.from(npy.latin1Slice().replace("(5, 7)", "(5, 6)"), "latin1");
  // Longer than the first read, which would show the size.
  const long = Buffer.alloc(28_000);
  const raw = (dtype) => ({ dtype, shape: [1000, 7] });
  for (const ranges of [true, false]) {
    const headers = { "content-length": null, "content-range": null };
    const open = async (file, options) =>
      openTable((await serveDuring(t, { file, headers, ranges })).url, options);
    assert.deepEqual((await open(long, raw("float32"))).shape, [1000, 7]);
    await assert.rejects(open(long, raw("float16")), /ends at byte 14000, but the file has 28000/);
    await assert.rejects(open(long, raw("float64")), /cut short/);
    await assert.rejects(open(Buffer.concat([narrowed, long])), /takes 120 bytes, but has 28140/);
  }
});

test("a percent sign in a part's name stays one", async (t) => {
  const server = await serveDuring(t, {
    intercept(request) {
      server.file = bytesOf(decodeURIComponent(request.url).replace("/a%20b", "split"));
    },
  });
  const table = await openTable(new URL("a%2520b-00001-of-00002.gguf", server.url));
  const { rows } = tables.find(({ file }) => file === "split-00001-of-00002.gguf");
  assert.deepEqual(await allRows(table), rows);
});

test("byteOffset reads rows from behind a header", async () => {
  const bytes = bytesOf(SHARDS[1]);
  const options = { dtype: "float32", shape: [5, 8], byteOffset: 8 + bytes.readUInt32LE() };
  const { rows } = tables.find(({ name }) => name === "lm_head.weight");
  assert.deepEqual(await allRows(await openTable(bytes, options)), rows);
});

test("raw rows may start like another format", async () => {
  for (const text of ["<a<b<c<d<e<f", "PK3456789012", '{"a":"bc",{}', "\x08\x09\x12456789012"]) {
    const bytes = Buffer.from(text);
    const table = await openTable(bytes, { dtype: "uint8", shape: [1, 12] });
    assert.deepEqual((await table.embedding(0)).toArray(), [...bytes]);
  }
});

const ROWS = { dtype: "float32", shape: [5, 7] };
const indexOf = (file) => Buffer.from(JSON.stringify({ weight_map: { table: file } }));
const named = (file) => new File([bytesOf(file)], file);

// prettier-ignore
const REFUSALS = [
  [/^Error: .*"\*-00002-of-00002.gguf", is needed to find "token_embd.weight", as this is only part 1 of 2/, bytesOf(PARTS[0])],
  [/^Error: .*"split-00002-of-00002.gguf", is needed/, named(PARTS[0])],
  [/^TypeError: .*no tensor is named "x"; .*"output.weight".*"token_embd.weight"/, pathOf(PARTS[0]), { name: "x" }],
  [/^TypeError: .*one shard .* "model.safetensors.index.json"; .*"lm_head.weight"/, bytesOf(SHARDS[1])],
  [/^TypeError: .*one shard/, pathOf(SHARDS[0])],
  [/^TypeError: .*one shard .* "lone.safetensors.index.json"/, named("lone-00002-of-00002.safetensors")],
  [/^Error: .*"model.safetensors.index.json" is needed to find "model.embed/, named(SHARDS[1]), { name: EMBED }],
  [/^Error: .*"model-00001-of-00002.safetensors" is needed .* a path or a URL/, bytesOf(INDEX), { name: EMBED }],
  [/^TypeError: .*choose a tensor with name; .*"model.embed_tokens.weight" \[5, 8\]/, pathOf(INDEX)],
  [/^TypeError: .*no tensor is named "constructor"; the file has "model.embed/, bytesOf(INDEX), { name: "constructor" }],
  [/^Error: .*found JSON with no weight_map/, Buffer.from('{"error": "Entry not found"}')],
  [/^Error: .*it is not JSON/, bytesOf(INDEX).subarray(0, 100)],
  ...["../a", "/a", "..", "a\\b", "%2e%2e", "", 7].map((file) => [/not the name of a file beside/, indexOf(file)]),

  [/^TypeError: .*holds uint8, not "uint4"/, pathOf("mlx-8/model.safetensors"), MLX],
  [/^TypeError: .*holds uint4, not "int4"/, pathOf("mlx-4.safetensors"), { dtype: "int4" }],
  [/^TypeError: .*holds uint8, not "uint4"/, bytesOf("mlx-8/model.safetensors"), { ...MLX, blockSize: 32 }],
  [/^ShapeError: .*blocks of 32 by config.json, not 64/, pathOf("mlx-8/model.safetensors"), { blockSize: 64 }],
  [/^TypeError: .*its scales are not here/, bytesOf("mlx-00001-of-00002.safetensors"), { name: EMBED }],
  [/^ShapeError: .*3 bits a value; only 2, 4 and 8/, bytesOf("mlx-3.safetensors"), { blockSize: 64 }],
  [/^TypeError: .*not supported: mxfp4/, bytesOf("mlx-mxfp4.safetensors"), { ...MLX, biases: null }],
  [/^ShapeError: .*128 bytes, which is not a multiple of 18/, bytesOf("mlx-4.safetensors"), { dtype: "q4_0", asStored: true }],
  [/^TypeError: .*cannot have dtype "u4"/, bytesOf("../bytes.npy"), { dtype: "u4" }],
  [/^TypeError: .*as float16: this dtype does not convert/, bytesOf("../plain.npy"), { dtype: "float16" }],
  [/^TypeError: .*as int8: this dtype does not convert/, bytesOf("../plain.npy"), { dtype: "int8" }],
  [/^TypeError: .*as float32: this dtype does not convert/, bytesOf("../dtypes.safetensors"), { name: "int32", dtype: "float32" }],
  [/^TypeError: .*model2vec .* "mapping" and "weights".* asStored: true/, bytesOf("model2vec.safetensors")],
  [/^TypeError: .*Fortran order/, bytesOf("../fortran.npy"), { dtype: "uint8" }],

  [/^Error: .*an ONNX model .*external data.* byteOffset/, bytesOf("model.onnx")],
  [/^Error: .*for raw rows, give dtype and shape/, bytesOf("rows.bin")],
  [/^Error: .*cut short.* byte 141/, pathOf("rows.bin"), { ...ROWS, byteOffset: 1 }],
  [/^Error: .*ends at byte 70, but the file has 140; check dtype/, pathOf("rows.bin"), { ...ROWS, dtype: "float16" }],
  [/^Error: .*ends at byte 112, but the file has 140/, bytesOf("rows.bin"), { ...ROWS, shape: [4, 7] }],
  [/^Error: .*raw rows, but found a file with a header/, bytesOf(SHARDS[0]), ROWS],
  [/^Error: .*raw rows, but found a zip/, Buffer.from("PK\x03\x04".padEnd(200)), ROWS],
  [/^Error: .*raw rows, but found an HTML/, Buffer.from("<!DOCTYPE html>".padEnd(200)), { ...ROWS, byteOffset: 4 }],
  [/^TypeError: openTable: shape needs dtype/, bytesOf("rows.bin"), { shape: [5, 7] }],
  [/^TypeError: openTable: byteOffset needs/, bytesOf("rows.bin"), { byteOffset: 4 }],
  [/^TypeError: openTable: scales cannot go with shape/, bytesOf("rows.bin"), { ...ROWS, scales: "s" }],
  [/^RangeError: openTable: byteOffset must be 0 or more/, bytesOf("rows.bin"), { ...ROWS, byteOffset: -4 }],
  [/^ShapeError: .*\[35\], not \[rows, columns\]/, bytesOf("rows.bin"), { ...ROWS, shape: [35] }],
  [/^ShapeError: .*whole blocks of uint4/, bytesOf("rows.bin"), { ...ROWS, dtype: "uint4" }],
];

for (const [error, source, options] of REFUSALS)
  test(`a layout is refused: ${error}`, () => assert.rejects(openTable(source, options), error));

test("a shard that is missing, or of another model, is named", async (t) => {
  const [first, second] = PARTS;
  // prettier-ignore
  const cases = [
    [{ [first]: bytesOf(first) }, /"split-00002-of-00002.gguf" is needed .*ENOENT/],
    [{ [first]: bytesOf(first), [second]: bytesOf("bare first-00003-of-00003.gguf") }, /00002.gguf: this is not part 2/],
    [{ "renamed.gguf": bytesOf(first) }, /under its original name/],
    [{ [INDEX]: bytesOf(INDEX) }, /"model-00001-of-00002.safetensors" is needed .*ENOENT/, { name: EMBED }],
    [{ [INDEX]: indexOf("a"), a: bytesOf(SHARDS[1]) }, /the index puts "table" in "a", which lacks it/, { name: "table" }],
    [{ [INDEX]: indexOf("a"), a: bytesOf(SHARDS[1]) }, /the index puts "table" in "a", which lacks it/],
  ];
  for (const [contents, error, options] of cases)
    await assert.rejects(
      openTable(folderOf(t, contents)(Object.keys(contents)[0]), options),
      error,
    );
});

test("listTensors and readTensor check their arguments, and name themselves", async () => {
  const bytes = bytesOf("ranks.safetensors");
  await assert.rejects(readTensor(bytes), /^TypeError: readTensor: the bytes: choose a tensor/);
  await assert.rejects(
    listTensors(bytes, { name: "x" }),
    /^TypeError: listTensors: unknown option/,
  );
  await assert.rejects(readTensor(bytesOf("../formats.gguf"), { name: "iq2_xxs" }), /unsupported/);
  for (const read of [listTensors, readTensor])
    await assert.rejects(read(bytes, { signal: AbortSignal.abort() }), { name: "AbortError" });
});
