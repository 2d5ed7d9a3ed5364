// Folders depend on each other one way.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

// A file may import from its own layer and from those before it. `outside` gives, by layer or for
// all ("*"), what else it may import. With `countsTypes`, imports in JSDoc are held to the same rule.
const FOLDERS = {
  "js/core/": {
    layers: "types/ types.js errors/ tensor/ arguments/ binding/ operations/ index.js",
    outside: { "*": ["js/generated/boundary.js", "js/generated/wasm.js"] },
    // Messages and public types name the classes of later layers.
    countsTypes: false,
  },
  "js/files/": {
    layers: "facade.js common/ http/ source/ formats/ tensor/ model/ table/ index.js",
    outside: { "facade.js": ["js/generated/core.js", "js/core/"] },
    countsTypes: true,
  },
};

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The paths that a file imports. All are from the root. */
function importsOf(path, countsTypes) {
  const text = readFileSync(join(ROOT, path), "utf8");
  const code = countsTypes ? text : text.replace(/\/\*\*.*?\*\//gs, "");
  const found = code.matchAll(/\b(?:from |import |import\()"(\.[^"]+\.js)"/g);
  return Array.from(found, ([, specifier]) => posix.join(path, "..", specifier));
}

for (const [folder, { layers, outside, countsTypes }] of Object.entries(FOLDERS)) {
  test(`each layer of ${folder} imports only from those before it`, () => {
    const names = layers.split(" ");
    const wrong = [];
    for (const file of readdirSync(join(ROOT, folder), { recursive: true })) {
      if (!file.endsWith(".js")) continue;
      const path = folder + file.replaceAll(sep, "/");
      const level = names.findIndex((name) => path.startsWith(folder + name));
      assert.ok(level >= 0, `${path} is in no layer`);
      const allowed = [
        ...names.slice(0, level + 1).map((name) => folder + name),
        ...(outside[names[level]] ?? outside["*"] ?? []),
      ];
      for (const target of importsOf(path, countsTypes))
        if (!allowed.some((start) => target.startsWith(start))) wrong.push(`${path} -> ${target}`);
    }
    assert.deepEqual(wrong, []);
  });
}
