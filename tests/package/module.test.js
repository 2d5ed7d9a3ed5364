import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { embeddedBytes } from "../../js/core/binding/module.js";

const bytes = readFileSync(new URL("../../wasm/ndgather.wasm", import.meta.url));

test("the embedded module is the committed .wasm file", () => {
  assert.ok(bytes.equals(embeddedBytes()));
});

test("the module imports only its memory", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), [
    { module: "env", name: "memory", kind: "memory" },
  ]);
});

test("the module is within 60 KB gzipped", () => {
  const size = gzipSync(bytes, { level: 9 }).length;
  assert.ok(size <= 60000, `${size} bytes`);
});

test("the declarations accept right calls and refuse wrong ones", () => {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const project = fileURLToPath(new URL("types", import.meta.url));
  assert.equal(execFileSync(process.execPath, [tsc, "-p", project], { encoding: "utf8" }), "");
});
