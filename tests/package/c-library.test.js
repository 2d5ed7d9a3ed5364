// What src/ promises to a program that compiles it. `make c-example` runs one, and tests/fuzz/
// checks its results.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { delimiter, posix } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { embeddingBag } from "ndgather";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(root + path, "utf8");
const HEADER = read("src/ndgather.h");
const FILES = readdirSync(`${root}src`, { recursive: true }).filter((path) => /\.[ch]$/.test(path));

const PATH = `${root}.toolchain/emscripten/bin${delimiter}${process.env.PATH}`;
const tool = (name, ...args) =>
  spawnSync(name, args, { cwd: root, env: { ...process.env, PATH }, encoding: "utf8" });
const llvm = tool("em-config", "LLVM_ROOT").stdout?.trim();
const withEmscripten = { skip: !llvm && "needs Emscripten" };

/** The folders that each may include, from the table in the architecture page. */
function allowedIncludes() {
  const section = read("docs/architecture.md").split("## The C\n")[1].split("\n#")[0];
  const allowed = new Map();
  for (const [, folder, uses] of section.matchAll(/^\| `(\w+)\/` +\|.*\|(.*)\|$/gm)) {
    const above = [...allowed.keys()];
    const named = [...uses.matchAll(/`(\w+)\/`/g)].map(([, name]) => name);
    for (const name of named) assert.ok(above.includes(name), `${name}/ is not above ${folder}/`);
    const end = named.length > 0 ? above.indexOf(named[0]) : above.length;
    allowed.set(folder, uses.includes("All above") ? above.slice(0, end) : named);
  }
  return allowed;
}

test("the folders of src/ depend on each other one way", () => {
  const allowed = allowedIncludes();
  for (const path of FILES.filter((each) => each !== "ndgather.h")) {
    const folder = posix.dirname(path);
    assert.ok(allowed.has(folder), `the architecture page has no row for ${folder}/`);
    for (const [, include] of read(`src/${path}`).matchAll(/^\s*#\s*include "(.*)"/gm)) {
      const used = posix.dirname(posix.join(folder, include));
      const mayUse = [".", folder, ...allowed.get(folder)];
      assert.ok(mayUse.includes(used), `src/${path} includes ${include}`);
    }
  }
});

test("no two sources have one name, since `emcc -c` would write both to one object", () => {
  const names = FILES.map((path) => posix.basename(path));
  assert.deepEqual([...new Set(names)], names);
});

test("the header's version is the package's", () => {
  const { version } = JSON.parse(read("package.json"));
  const defined = (suffix) => new RegExp(`^#define NDG_VERSION${suffix} (.*)`, "m").exec(HEADER)[1];
  assert.equal(defined(""), `"${version}"`);
  assert.equal(["_MAJOR", "_MINOR", "_PATCH"].map(defined).join("."), version);
});

test("the objects define the header's functions, and only ndgi_ besides", withEmscripten, () => {
  const sources = FILES.filter((path) => path.endsWith(".c"));
  const objects = sources.map((path) => `build/src/${path.replace(/c$/, "o")}`);
  execFileSync("make", objects, { cwd: root, stdio: "pipe" });
  const listed = tool(`${llvm}/llvm-nm`, "--defined-only", "--extern-only", "-j", ...objects);
  const symbols = listed.stdout.match(/^\w+$/gm).filter((name) => !name.startsWith("ndgi_"));
  const declared = [...HEADER.matchAll(/^(?!typedef)\w[\w ]*[ *](ndg_\w+)\(/gm)];
  assert.deepEqual(symbols.sort(), declared.map(([, name]) => name).sort());
});

test("without SIMD, the compiler's one error names the flag", withEmscripten, () => {
  const { stderr } = tool("emcc", "-c", "src/base/indices.c", "-o", "/dev/null");
  assert.match(stderr, /error: "ndgather needs WebAssembly SIMD: compile it with emcc -msimd128"/);
  assert.match(stderr, /^1 error generated/m);
});

test("the package ships the sources and the example", () => {
  const pack = ["pack", "--dry-run", "--json", "--ignore-scripts"];
  const [{ files }] = JSON.parse(execFileSync("npm", pack, { cwd: root, encoding: "utf8" }));
  const shipped = files.map(({ path }) => path);
  for (const path of [...FILES.map((each) => `src/${each}`), "examples/c/take.c"])
    assert.ok(shipped.includes(path), path);
});

test("the manual shows the example, and what it prints", () => {
  const page = read("docs/c.md");
  assert.ok(page.includes(`\`\`\`c\n${read("examples/c/take.c")}\`\`\``));
  assert.ok(page.includes(`\`\`\`text\n${read("examples/c/output.txt")}\`\`\``));
});

test("a bag of more rows than float32 can count loses none", () => {
  const ones = { data: Float32Array.of(1), shape: [1, 1] };
  const ids = { data: new Uint8Array(2e7), shape: [1, 2e7] };
  assert.deepEqual(embeddingBag(ones, ids, { reduce: "mean" }).data, Float32Array.of(1));
  assert.deepEqual(embeddingBag(ones, ids, { reduce: "sum" }).data, Float32Array.of(2e7));
});
