// The core and the dialects where there is nothing but ES2022 and WebAssembly.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { createContext, runInContext } from "node:vm";
import { buildSync } from "esbuild";
import globals from "globals";
import { FRAMEWORKS } from "../support/fixtures.js";
import { ROOT } from "../support/manual.js";

const read = (path) => readFileSync(new URL(path, ROOT), "utf8");

/** By TypeScript's declarations of these editions, the members that each class has. */
function membersIn(editions) {
  const folder = "node_modules/typescript/lib/";
  const text = readdirSync(new URL(folder, ROOT))
    .filter((name) => editions.test(name))
    .map((name) => read(folder + name))
    .join("\n");
  const members = {};
  for (const [, name, body] of text.matchAll(/^interface (\w+).*\{\r?\n([^]*?)^\}/gm)) {
    const found = body.matchAll(/^ {4}(?:readonly |get )?(\w+)/gm);
    (members[name] ??= []).push(...Array.from(found, ([, member]) => member));
  }
  return members;
}

/** Runs in the context. Whatever is not listed goes, so a newer Node's additions go too. */
function keepOnly(names, members) {
  const TypedArray = Object.getPrototypeOf(Int8Array);
  const owners = { Int8Array: TypedArray.prototype, Int8ArrayConstructor: TypedArray };
  function prune(owner, kept) {
    const always = ["constructor", "prototype", "name", "length", "toString", "valueOf"];
    for (const key of Object.getOwnPropertyNames(owner))
      if (![...always, ...kept].includes(key)) Reflect.deleteProperty(owner, key);
  }
  prune(globalThis, names);
  for (const [name, owner] of Object.entries(owners)) prune(owner, members[name]);
  for (const name of names.filter((each) => members[each])) {
    const value = globalThis[name];
    if (value?.prototype) prune(value.prototype, members[name]);
    if (value) prune(value, members[`${name}Constructor`] ?? members[name]);
  }
  prune(Object.getPrototypeOf(Object.getPrototypeOf([].keys())), []);
}

const context = createContext();
const names = [...Object.keys(globals.es2022), "WebAssembly"];
const members = membersIn(/^lib\.es(5|201\d|202[0-2])\./);
runInContext(`(${keepOnly})(...${JSON.stringify([names, members])})`, context);

const dialects = Object.keys(JSON.parse(read("package.json")).exports)
  .map((path) => path.slice(2))
  .filter((name) => name && name !== "files");
const contents = `
  import { replay } from "./tests/support/fixtures.js";
  import * as core from "ndgather";
  ${dialects.map((name) => `import * as ${name} from "ndgather/${name}";`).join("")}
  const entries = { "": core, ${dialects} };
  globalThis.replay = async (text) => JSON.stringify(await replay(text, (name) => entries[name]));`;
const stdin = { contents, resolveDir: fileURLToPath(ROOT) };

test("the context lacks what came later, and what hosts add", () => {
  const later = `[[].toSpliced, [].findLast, Int8Array.of().with, "".isWellFormed, Object.groupBy,
    Symbol.dispose, ArrayBuffer.prototype.resize, globalThis.console, globalThis.TextEncoder]`;
  assert.deepEqual([...runInContext(later, context)], Array(9).fill(undefined));
});

test("the fixtures pass in it", async () => {
  runInContext(buildSync({ stdin, bundle: true, write: false }).outputFiles[0].text, context);
  for (const name of FRAMEWORKS) {
    const text = read(`tests/fixtures/${name}.jsonl`);
    const count = text.trim().split("\n").length - 1;
    assert.deepEqual(JSON.parse(await context.replay(text)), { count, failures: [] });
  }
});
