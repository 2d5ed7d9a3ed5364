// Tables whose stored numbers are not their values: each is read rightly, or refused.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { embedding } from "ndgather";
import { listTensors, openTable, readTensor } from "ndgather/files";
import { serveDuring } from "../support/server.js";
import { allRows, digests } from "../support/tables.js";

const bytesOf = (file) =>
  fs.readFileSync(new URL(`../fixtures/files/encoded/${file}`, import.meta.url));
const CASES = JSON.parse(bytesOf("expected.json"));
const rowsOf = (wanted) => CASES.find(({ file }) => file === wanted).rows;

for (const { file, options, dtype, shape, rows } of CASES) {
  test(`${file} reads as its writer reads it`, async () => {
    const table = await openTable(bytesOf(file), options);
    assert.deepEqual([table.dtype, table.shape, await allRows(table)], [dtype, shape, rows]);
  });
}

const ARRAYS = {
  I8: Int8Array,
  U8: Uint8Array,
  I32: Int32Array,
  U32: Uint32Array,
  F32: Float32Array,
};

/** A safetensors file, from `[dtype, shape, values]` by name. */
function fileOf(tensors) {
  const [header, parts] = [{}, []];
  let at = 0;
  for (const [name, [dtype, shape, values]] of Object.entries(tensors)) {
    parts.push(Buffer.from(ARRAYS[dtype].from(values).buffer));
    header[name] = { dtype, shape, data_offsets: [at, (at += parts.at(-1).length)] };
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer),
    json,
    ...parts,
  ]);
}

const codes = (dtype) => [dtype, [2, 3], [1, 2, 3, 4, 5, 6]];
const [I8, U8, F32] = ["I8", "U8", "F32"].map(codes);
const SCALES = ["F32", [2], [0.5, 10]];
const ZEROS = ["I8", [2], [0, 1]];
const secondRow = async (...given) => (await (await openTable(...given)).embedding(1)).toArray();

test("scales are found under each writer's names, by openTable and readTensor", async () => {
  for (const [name, scales] of [
    ["vectors", "scales"],
    ["vectors", "vectors_scale"],
    ["a.weight", "a.weight_scale"],
    ["a.weight", "a.weight_scale_inv"],
    ["a.weight", "a.scale_weight"],
    ["token_embd.weight", "token_embd.scale"],
    ["a.embedding_quantized", "a.embedding_scale"],
    ["a.weight._data", "a.weight._scale"],
    ["a._weight_qdata", "a._weight_scale"],
    ["codebook", "codebook_scale"],
  ]) {
    const file = fileOf({ [name]: I8, [scales]: SCALES });
    assert.deepEqual(await secondRow(file), [40, 50, 60], scales);
    assert.deepEqual(embedding(await readTensor(file, { name }), 1).toArray(), [40, 50, 60]);
    assert.deepEqual(await secondRow(file, { asStored: true }), [4, 5, 6]);
    assert.equal((await readTensor(file, { name, asStored: true })).scales, undefined);
  }
});

test("what belongs to another tensor, or to a layer's input, is left alone", async () => {
  for (const tensors of [
    { t: I8, other: I8, other_scale: SCALES },
    { t: I8, weight: I8, weight_scale: SCALES },
    { t: I8, "a.weight": I8, "a.scales": SCALES },
    { t: I8, other: I8, other_max: SCALES, input_max: SCALES },
    { t: F32, min: SCALES, max: SCALES },
    { t: I8, input_scale: SCALES, bias: SCALES },
    { t: F32, vectors: I8, scales: SCALES },
    { t: F32, biases: SCALES, weights: SCALES, logit_scale: SCALES },
  ])
    assert.deepEqual(await secondRow(fileOf(tensors), { name: "t" }), [4, 5, 6]);
});

test("an option takes the place of only its own kind", async () => {
  const file = fileOf({ t: I8, scales: SCALES, zero_points: ZEROS });
  assert.deepEqual(await secondRow(file, { scales: "scales" }), [30, 40, 50]);
  assert.deepEqual(await secondRow(file, { zeroPoints: "zero_points" }), [30, 40, 50]);
  assert.deepEqual(await secondRow(file, { zeroPoints: 4 }), [0, 10, 20]);
  assert.deepEqual(await secondRow(file, { scales: 2, biases: 1 }), [7, 9, 11]);
  const table = await readTensor(bytesOf("int8.safetensors"), {
    name: "model.embed_tokens.weight",
  });
  assert.deepEqual(digests(embedding(table, [0, 1, 2, 3, 4])), rowsOf("int8.safetensors"));
});

test("what is not certain is refused, with options that open it", async () => {
  // prettier-ignore
  for (const [tensors, row, options] of [
    [{ t: I8, row_scales: SCALES }, [40, 50, 60]],
    [{ "t.weight": I8, scales: SCALES }, [40, 50, 60]],
    [{ t: U8, scales: SCALES }, [40, 50, 60]],
    [{ t: I8, other: I8, scales: SCALES }, [40, 50, 60], { name: "t" }],
    [{ t: ["I8", [2, 2], [1, 2, 3, 4]], scales: SCALES }, [30, 40]],
    [{ t: I8, scales: SCALES, biases: SCALES }, [50, 60, 70], { scales: "scales" }],
    [{ t: I8, scales: SCALES, zeros: ZEROS }, [30, 40, 50]],
    [{ t: I8, row_scales: SCALES, row_zeros: ZEROS }, [30, 40, 50], { scales: "row_scales" }],
  ]) {
    const file = fileOf(tensors);
    const error = await openTable(file, options).catch((error) => error);
    assert.ok(error instanceof TypeError, Object.keys(tensors).join());
    const advised = JSON.parse(/\{.*\}/.exec(error.message)[0].replace(/(\w+):/g, '"$1":'));
    assert.deepEqual(await secondRow(file, advised), row);
    await assert.rejects(readTensor(file, { name: advised.name }), /give openTable \{/);
  }
});

test("a min/max encoding is refused, and no options are advised", async () => {
  for (const [min, max] of [
    ["min", "max"],
    ["v_min", "v_max"],
    ["mins", "maxes"],
    ["min_val", "max_val"],
    ["row_min", "row_max"],
    ["vmin", "ranges"],
  ]) {
    const file = fileOf({ v: U8, [min]: SCALES, [max]: SCALES });
    const error = new RegExp(`^TypeError: [^{]*"${max}" beside it.* min/max encoding[^{]*$`);
    await assert.rejects(openTable(file), error);
    await assert.rejects(openTable(file, { biases: min }), error);
    await assert.rejects(readTensor(file, { name: "v" }), error);
    assert.deepEqual(await secondRow(file, { scales: 2, biases: min }), [18, 20, 22]);
  }
  await assert.rejects(openTable(fileOf({ v: I8, max: SCALES })), /min\/max encoding/);
  const scaled = fileOf({ v: U8, scale: SCALES, min: SCALES, max: SCALES });
  await assert.rejects(openTable(scaled), /"scale" and "min" and "max" beside it/);
});

test("a bias or a zero point with no scale is neither applied nor advised", async () => {
  for (const [beside, options, row] of [
    [{ min: SCALES }, { biases: "min" }, [18, 20, 22]],
    [{ biases: SCALES }, { biases: "biases" }, [18, 20, 22]],
    [{ zero_points: ZEROS }, {}, [6, 8, 10]],
  ]) {
    const file = fileOf({ t: I8, ...beside });
    await assert.rejects(openTable(file), /^TypeError: [^{]*but no scales[^{]*$/);
    assert.deepEqual(await secondRow(file, { ...options, scales: 2 }), row);
  }
});

test("what is not supported is refused, even with scales named", async () => {
  const words =
    "SCB weight.absmax weight.quant_map qzeros g_idx weight_g_idx weight_global_scale weight_scale_2 codebooks nbits weight._shift comfy_quant bitmask";
  for (const word of words.split(" ")) {
    const file = fileOf({ "a.weight": I8, [`a.${word}`]: SCALES });
    const error = new RegExp(`^TypeError: .*"a.${word}", in a way that is not supported`);
    await assert.rejects(openTable(file), error);
    await assert.rejects(openTable(file, { scales: `a.${word}` }), error);
    await assert.rejects(readTensor(file, { name: "a.weight" }), error);
    assert.deepEqual(await secondRow(file, { asStored: true }), [4, 5, 6]);
  }
});

test("shifted values open with the options that say so", async () => {
  const options = { dtype: "uint4", scales: "model.embed_tokens.weight_scale", zeroPoints: 8 };
  const table = await openTable(bytesOf("packed-4.safetensors"), options);
  assert.deepEqual(await allRows(table), rowsOf("packed-4.safetensors"));
  const linear = fileOf({ weight: ["U8", [2, 1], [0, 0x97]], weight_scale: SCALES });
  assert.deepEqual(await secondRow(linear, { dtype: "uint4", zeroPoints: 8 }), [-10, 10]);
});

const packedIn = (words, columns) =>
  fileOf({
    weight_packed: ["I32", [2, words], Array(2 * words).fill(0)],
    weight_scale: SCALES,
    weight_shape: ["I32", [2], [2, columns]],
  });

test("rows too short to show their bits open with dtype, and longer ones without", async () => {
  assert.deepEqual(await secondRow(packedIn(1, 8), { dtype: "uint4" }), Array(8).fill(-80));
  assert.deepEqual(await secondRow(packedIn(4, 32)), Array(32).fill(-80));
});

const shard = (tensors) => new File([fileOf(tensors)], "model-00001-of-00002.safetensors");

// prettier-ignore
const REFUSALS = [
  [/holds uint4, not "int4"/, bytesOf("packed-4.safetensors"), { dtype: "int4" }],
  [/holds uint4, not "uint8"/, bytesOf("packed-4.safetensors"), { dtype: "uint8" }],
  [/has the zero point 8, not 0/, bytesOf("packed-4.safetensors"), { zeroPoints: 0 }],
  [/has packed zero points/, bytesOf("packed-zeros.safetensors")],
  [/3 bits a value/, packedIn(3, 32)],
  [/end within a word/, packedIn(5, 36)],
  [/may have 1 to 4 bits. If .* is 4, give openTable \{ dtype: "uint4" \}/, packedIn(1, 8)],
  [/may have 1 to 8 bits/, packedIn(1, 4), { dtype: "uint4" }],
  [/packed floats/, fileOf({ weight_packed: U8, weight_scale: SCALES })],
  [/give openTable \{ dtype: "uint2", zeroPoints: 2 \} or/, bytesOf("gemma-4.safetensors"), { dtype: "int4" }],
  [/does not say how it is encoded/, fileOf({ weight: U8, weight_scale: SCALES }), { dtype: "int4", scales: "weight_scale" }],
  [/does not say how it is encoded/, fileOf({ "a.weight": codes("U32"), "a.scales": SCALES }), { dtype: "uint4", scales: "a.scales" }],
  [/bytes for scales/, fileOf({ weight: I8, weight_scale: ["U8", [2], [127, 128]] })],
  [/float32, which takes no scales "a.scale".* asStored/, fileOf({ "a.weight": F32, "a.scale": SCALES })],
  [/does not fit scales "scales"/, fileOf({ t: I8, scales: ["F32", [3], [1, 2, 3]] })],
  [/without "weights"/, fileOf({ "embedding.weight": F32, weights: SCALES })],
  [/its scales are not here/, fileOf({ "model.embed_tokens.weight": I8 })],
  [/its scales are not here/, shard({ t: I8 }), { name: "t" }],
  [/give openTable \{ name: "t", scales: "scales" \}/, shard({ t: I8, scales: SCALES }), { name: "t" }],
  [/one shard of a model/, fileOf({ "model.layers.31.mlp.down_proj.weight": F32 })],
  [/no scales, zeroPoints or biases for blockSize/, fileOf({ t: I8 }), { blockSize: 2 }],
  [/scales cannot go with asStored/, fileOf({ t: I8 }), { scales: 2, asStored: true }],
  [/asStored must be true or false/, fileOf({ t: I8 }), { asStored: "no" }],
  [/zeroPoints must be a tensor's name or a finite number/, fileOf({ t: I8 }), { zeroPoints: NaN }],
  [/unsupported dtype '<V2'; if it holds "bfloat16"/, bytesOf("bfloat16-C.npy")],
  [/unsupported dtype '<V2'/, bytesOf("bfloat16-C.npy"), { dtype: "float16" }],
  [/cut short/, bytesOf("bfloat16-C.npy").subarray(0, -1), { dtype: "bfloat16" }],
  [/unsupported dtype q2_0 in a fork's blocks of 128/, bytesOf("q2_0-fork.gguf")],
  [/unsupported dtype q2_0 in a fork's blocks of 128/, bytesOf("q2_0-small-fork.gguf")],
];

for (const [error, source, options] of REFUSALS)
  test(`a table is refused: ${error}`, () => assert.rejects(openTable(source, options), error));

test("readTensor refuses scales on a tensor that is not a table", async () => {
  const file = fileOf({ experts: ["I8", [2, 1, 1], [1, 2]], experts_scale: SCALES });
  await assert.rejects(readTensor(file, { name: "experts" }), /only a 2-D table/);
});

test("the other tensors of a fork's file can be read", async () => {
  const file = bytesOf("q2_0-fork.gguf");
  assert.equal((await listTensors(file)).length, 2);
  assert.deepEqual(await secondRow(file, { name: "output.weight" }), [1, 1, 1, 1]);
});

test("zero points in another shard are found, and a failing index is not passed over", async (t) => {
  const [first, second] = [1, 2].map((n) => `m-${n}-of-2.safetensors`);
  const index = { weight_map: { t: first, scales: first, zero_points: second } };
  const files = {
    [first]: fileOf({ t: I8, scales: SCALES }),
    [second]: fileOf({ zero_points: ZEROS }),
    "m.safetensors.index.json": Buffer.from(JSON.stringify(index)),
  };
  const server = await serveDuring(t, {
    intercept: (request) => void (server.file = files[request.url.slice(1)]),
  });
  const [url, options] = [new URL(first, server.url), { name: "t", scales: "scales", retries: 0 }];
  assert.deepEqual(await secondRow(url, options), [30, 40, 50]);
  const answering = (status) => (address, init) =>
    address.endsWith(".json") ? new Response(null, { status }) : fetch(address, init);
  await assert.rejects(openTable(url, { ...options, fetch: answering(500) }), /HTTP 500/);
  assert.deepEqual(await secondRow(url, { ...options, fetch: answering(404) }), [40, 50, 60]);
});
