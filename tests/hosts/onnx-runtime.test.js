// Needs `npm ci --prefix examples/onnx-runtime`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const EXAMPLE = fileURLToPath(new URL("../../examples/onnx-runtime/classify.js", import.meta.url));

const classify = (...words) =>
  spawnSync(process.execPath, [EXAMPLE, ...words], { encoding: "utf8" });

test("the model puts each sample word under its topic, with the closest first", () => {
  const { stdout, stderr, status } = classify();
  assert.equal(status, 0, stderr);
  const lines = stdout
    .trim()
    .split("\n")
    .map((line) => line.split(/ +/));
  assert.deepEqual(Object.fromEntries(lines.map(([word, , topic]) => [word, topic])), {
    violin: "music",
    otter: "animals",
    noodles: "food",
    blizzard: "weather",
    ambulance: "transport",
    sweater: "clothing",
    hockey: "sport",
  });
  for (const [word, first, , second] of lines) assert.ok(Number(first) > Number(second), word);
});

test("a word scores alone as it does in a batch", () => {
  const { stdout } = classify("Otter");
  assert.match(stdout, /^otter +0\.\d\d animals/);
  assert.ok(classify().stdout.includes(stdout));
});

test("words that the table lacks are named", () => {
  const { stderr, status } = classify("violin", "zzyzxq");
  assert.equal(status, 1);
  assert.match(stderr, /not among .*: zzyzxq\n/);
});
