// The package as npm delivers it: its installs, its size, its manifest and its types.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ANSWERS, ENTRIES, NODES, createProject, inCheckout, tarball, tool } from "./project.js";

const project = await createProject();
const INSTALLS = {
  tarball: project,
  // This is the last commit, without any changes since.
  "git URL": await createProject(`git+${pathToFileURL(inCheckout(""))}`),
};

for (const [source, { read, run }] of Object.entries(INSTALLS)) {
  test(`the ${source} installs with no script and no other package`, () => {
    const { packages } = JSON.parse(read("package-lock.json"));
    assert.deepEqual(Object.keys(packages), ["", "node_modules/ndgather"]);
    assert.equal(packages["node_modules/ndgather"].hasInstallScript, undefined);
    // For a git URL, even a script named `build` makes npm install the development tools.
    assert.equal(JSON.parse(read("node_modules/ndgather/package.json")).scripts, undefined);
  });

  for (const [name, node] of Object.entries(NODES)) {
    test(`every entry from the ${source} runs by import and by require on ${name}`, async (t) => {
      t.diagnostic((await run(node, "--version")).trim());
      assert.deepEqual(JSON.parse(await run(node, "src/index.js")), ANSWERS);
      assert.deepEqual(JSON.parse(await run(node, "src/require.cjs", ...ENTRIES)), ANSWERS);
    });
  }
}

test("the package is under 500 KB", (t) => {
  t.diagnostic(`${tarball.size} bytes, ${tarball.unpackedSize} unpacked`);
  assert.ok(tarball.size < 500_000);
});

test("publint has nothing to say", async () => {
  assert.match(await project.run(tool("publint"), "run", tarball.path, "--strict"), /All good/);
});

// This is the ESM-only profile, except that it also checks resolution without `exports`.
test("attw finds the types of every entry", async () => {
  const options = ["--no-definitely-typed", "--ignore-rules", "cjs-resolves-to-esm"];
  assert.match(await project.run(tool("attw"), tarball.path, ...options), /No problems found/);
});

for (const [module, resolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`strict TypeScript takes right calls and refuses wrong ones, as ${resolution}`, async () => {
    project.copyIn("tests/package/types", ".");
    const tsc = inCheckout("node_modules/.bin/tsc");
    assert.equal(await project.run(tsc, "--module", module, "--moduleResolution", resolution), "");
  });
}

test("the declarations need no DOM types where Node's are there", async () => {
  project.copyIn("tests/package/types", ".");
  const types = [
    "--lib",
    "es2022",
    "--types",
    "node",
    "--typeRoots",
    inCheckout("node_modules/@types"),
  ];
  assert.equal(await project.run(inCheckout("node_modules/.bin/tsc"), ...types), "");
});
