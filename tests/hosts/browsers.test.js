// The installed package in pages with no bundler.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { FRAMEWORKS } from "../support/fixtures.js";
import { BROWSER_NAMES, browserForSuite } from "./browser.js";
import { ANSWER, ANSWERS, ENTRY_FILES, createProject, inCheckout, tool } from "./project.js";
import { POLICY, RECORDER, pageWith, recordOf, reportOf, serveFolder } from "./site.js";

const project = await createProject();
project.copyIn("tests/fixtures", "fixtures");
project.copyIn("tests/support/fixtures.js", "fixtures/replay.js");

const casesIn = (name) => project.read(`fixtures/${name}.jsonl`).trim().split("\n").length - 1;
const ALL_PASS = Object.fromEntries(
  FRAMEWORKS.map((name) => [name, { count: casesIn(name), failures: [] }]),
);

/** Each turns using.ts into using.js. */
const COMPILERS = {
  esbuild: [tool("esbuild"), "--target=es2022 --outfile=using.js"],
  tsc: [inCheckout("node_modules/.bin/tsc"), "--target es2022 --module preserve --noCheck"],
};
const DISPOSED = {
  inside: { values: [ANSWER, ANSWER], held: true },
  held: false,
  lookup: "closed",
};

for (const name of BROWSER_NAMES) {
  describe(name, () => {
    const browser = browserForSuite(name);
    const [prologue, read] = name === "webkit" ? [RECORDER, recordOf] : ["", reportOf];

    async function open(t, page, headers) {
      project.write("index.html", prologue + page);
      return read(browser(), await serveFolder(t, project.folder, headers));
    }

    test("every entry runs through an import map", async (t) => {
      t.diagnostic(await browser().version());
      const page = pageWith("src/index.js", { imports: ENTRY_FILES });
      assert.deepEqual(await open(t, page), ANSWERS);
    });

    test("the fixtures pass in a page, under the policy", async (t) => {
      assert.deepEqual(await open(t, pageWith("src/replay.js"), POLICY), ALL_PASS);
    });

    test("the fixtures pass in a Worker, under the policy", async (t) => {
      assert.deepEqual(await open(t, pageWith("src/replay-in-worker.js"), POLICY), ALL_PASS);
    });

    test("a table is read from a URL, under the policy", async (t) => {
      const report = await open(t, pageWith("src/without-import-map.js"), POLICY);
      assert.deepEqual(report, { ndgather: ANSWER, "ndgather/files": ANSWER });
    });

    test("a view of a resident tensor outlives other allocations", async (t) => {
      const report = await open(t, pageWith("src/lasting-view.js", { imports: ENTRY_FILES }));
      assert.deepEqual(report, { grew: true, view: [10, 20, 30], taken: ANSWER });
    });

    test("the core runs in an AudioWorklet, under the policy", async (t) => {
      assert.deepEqual(await open(t, pageWith("src/audio.js"), POLICY), [30, 10, 20, 30, 10]);
    });

    // The others have Symbol.dispose.
    if (name === "webkit") {
      async function compiled(compiler) {
        const [command, options] = COMPILERS[compiler];
        await project.run(command, "using.ts", ...options.split(" "));
        return pageWith("using.js", { imports: ENTRY_FILES });
      }

      test("`using` frees a tensor and closes a table, as esbuild compiles it", async (t) => {
        assert.deepEqual(await open(t, await compiled("esbuild")), DISPOSED);
      });

      test("and as tsc does, once the symbol is defined, even after the imports", async (t) => {
        const page = await compiled("tsc");
        assert.equal(await open(t, page), "TypeError: Symbol.dispose is not defined.");
        const line = 'Symbol.dispose ??= Symbol.for("Symbol.dispose");\n';
        project.write("using.js", line + project.read("using.js"));
        assert.deepEqual(await open(t, page), DISPOSED);
      });
    }

    // Chromium gives a page only about 120 memories at a time.
    if (name === "chromium") {
      test("200 tables of 300 MB come and go", async (t) => {
        const report = await open(t, pageWith("src/large-tables.js", { imports: ENTRY_FILES }));
        assert.deepEqual(report, { right: 200, arenas: 200, keptBytes: 0 });
      });
    }

    test("a policy that forbids WebAssembly is named, with what to add", async (t) => {
      const strict = { "content-security-policy": "script-src 'self'" };
      const report = await open(t, pageWith("src/without-import-map.js"), strict);
      const advice = /^Error: \w+: this host forbids .* add 'wasm-unsafe-eval' to the script-src/;
      assert.match(report.ndgather, advice);
      assert.match(report["ndgather/files"], advice);
    });
  });
}
