// Tests run the sources of the core, and users the joined file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

const PROGRAM = `import { take } from "ndgather";
try { take([1], [5]); } catch (error) { console.log(error.stack); }`;

const stackWith = (...flags) =>
  execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", PROGRAM], {
    cwd: new URL("../..", import.meta.url),
    env: { ...process.env, NODE_OPTIONS: "" },
    encoding: "utf8",
  });

test("the package runs the joined file", () => {
  assert.match(stackWith(), /js\/generated\/core\.js/);
});

test("with sources.js, it runs js/core/", () => {
  const stack = stackWith("--import", "./tests/support/sources.js");
  assert.match(stack, /js\/core\//);
  assert.doesNotMatch(stack, /js\/generated\/core\.js/);
});
