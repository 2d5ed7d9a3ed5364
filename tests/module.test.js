import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { base64 } from "../wasm/embedded.js";

const bytes = readFileSync(new URL("../wasm/ndgather.wasm", import.meta.url));

test("the embedded module is the committed .wasm file", () => {
  assert.ok(bytes.equals(Buffer.from(base64, "base64")));
});

test("the module imports nothing", () => {
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(bytes)), []);
});

test("the module is within 30 KB gzipped", () => {
  const size = gzipSync(bytes, { level: 9 }).length;
  assert.ok(size <= 30000, `${size} bytes`);
});

test("the declarations accept right calls and refuse wrong ones", () => {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const project = fileURLToPath(new URL("types", import.meta.url));
  assert.equal(execFileSync(process.execPath, [tsc, "-p", project], { encoding: "utf8" }), "");
});
