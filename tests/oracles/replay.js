// Replays the fixture files named on the command line.
import { readFileSync } from "node:fs";
import { importEntry, replay } from "../support/fixtures.js";

const paths = process.argv.slice(2);
if (paths.length === 0) {
  console.error("usage: node tests/oracles/replay.js <fixture.jsonl>...");
  process.exitCode = 2;
}

for (const path of paths) {
  const { count, failures } = await replay(readFileSync(path, "utf8"), importEntry);
  for (const failure of failures) console.error(failure);
  console.log(`${path}: ${count} cases, ${failures.length} failed`);
  if (count === 0 || failures.length > 0) process.exitCode = 1;
}
