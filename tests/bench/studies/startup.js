// The time from before the import to after the first call, in new processes.

import { execFileSync } from "node:child_process";
import { median } from "../timing.js";

const PROGRAM = `
  const start = performance.now();
  const { take } = await import(${JSON.stringify(import.meta.resolve("ndgather"))});
  const imported = performance.now();
  take(Float32Array.of(1, 2, 3), [2, 0]);
  const end = performance.now();
  console.log(JSON.stringify([imported - start, end - imported, end - start]));`;

export function run() {
  const samples = Array.from({ length: 21 }, () =>
    JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", PROGRAM])),
  );
  const medians = [0, 1, 2].map((i) => `${median(samples.map((each) => each[i])).toFixed(1)} ms`);
  return [["Import", "First call", "Both"], medians];
}
