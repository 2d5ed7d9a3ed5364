// Builds with no configuration, run in a browser.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { createServer } from "vite";
import { launchBrowser } from "./browser.js";
import { ANSWER, ANSWERS, createProject, tool } from "./project.js";
import { POLICY, pageWith, reportOf, serveFolder } from "./site.js";

const browser = await launchBrowser("chromium");
after(() => browser.close());

/** Each builds a script into dist/. */
const BUNDLERS = {
  vite({ run, write }, script) {
    write("index.html", pageWith(script));
    return run(tool("vite"), "build");
  },
  webpack: ({ run }, script) => run(tool("webpack"), "--mode=production", script),
  esbuild: ({ run }, script) =>
    run(tool("esbuild"), script, "--bundle", "--minify", "--outdir=dist"),
};

/** Words that only the dialects and the file readers hold. */
const OPTIONAL_PARTS = [
  "safetensors",
  "token_embd",
  "tuple of sizes",
  "content-range",
  "take_along_axis",
  "GatherBlockQuantized",
  "masked_select",
  "index_tensor",
  "index_hacked_twin",
  "promise_in_bounds",
  "batch_dims",
];
const optionalPartsIn = (code) => OPTIONAL_PARTS.filter((word) => code.includes(word));

async function buildAndRun(t, bundle, script) {
  const project = await createProject();
  await bundle(project, script);
  const built = readdirSync(project.path("dist"), { recursive: true });
  const [file, ...others] = built.filter((name) => /\.(js|wasm)$/.test(name));
  assert.deepEqual(others, [], "one script is all that there is to deploy");

  project.write("dist/index.html", pageWith(file));
  project.copyIn("tests/hosts/consumer/table.npy", "dist/table.npy");
  const report = await reportOf(browser, await serveFolder(t, project.path("dist"), POLICY));

  const code = project.read(`dist/${file}`);
  const gzipped = gzipSync(code, { level: 9 }).length;
  t.diagnostic(`${Buffer.byteLength(code)} bytes, ${gzipped} gzipped`);
  return { report, code, gzipped };
}

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`${name} bundles every entry`, async (t) => {
    const { report, code } = await buildAndRun(t, bundle, "./src/index.js");
    assert.deepEqual(report, ANSWERS);
    assert.deepEqual(optionalPartsIn(code), OPTIONAL_PARTS);
  });

  test(`${name} leaves the dialects and file readers out of a bundle of take`, async (t) => {
    const { report, code, gzipped } = await buildAndRun(t, bundle, "./src/take-only.js");
    assert.deepEqual(report, ANSWER);
    assert.deepEqual(optionalPartsIn(code), []);
    assert.ok(gzipped < 86_000);
  });
}

// It prepares dependencies in a way of its own.
test("vite's development server runs every entry", async (t) => {
  const project = await createProject();
  project.write("index.html", pageWith("./src/index.js"));
  const server = await createServer({
    root: project.folder,
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await server.listen();
  assert.deepEqual(await reportOf(browser, server.resolvedUrls.local[0]), ANSWERS);
});
