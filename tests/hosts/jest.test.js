// The installed package under Jest with jsdom, whose globals are neither Node's nor a browser's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { safetensorsHeader } from "../support/server.js";
import { createProject, inCheckout, tool } from "./project.js";

test("a user's tests pass under Jest with jsdom", async () => {
  const project = await createProject();
  const values = Buffer.from(Float32Array.of(10, 20, 30).buffer);
  project.write("table.safetensors", Buffer.concat([safetensorsHeader("F32", [3, 1], 12), values]));
  const config = {
    testEnvironment: inCheckout("tests/hosts/node_modules/jest-environment-jsdom"),
    cacheDirectory: project.path(".cache"),
    transform: {},
    watchman: false,
  };
  const jest = [tool("jest"), "--json", "--config", JSON.stringify(config)];
  const printed = await project.run(process.execPath, "--experimental-vm-modules", ...jest);
  assert.equal(JSON.parse(printed).numPassedTests, 4);
});
