// Reads 64 rows of a sparse file of over 4 GiB behind a local server, and prints what that took.
// The reader is a process of its own, so that its peak memory leaves out the server's.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { openTable } from "../../js/files/index.js";
import { safetensorsHeader, serve } from "../support/server.js";

// 4.7 GB.
const [ROWS, COLUMNS] = [262_144, 8960];
const ROW_BYTES = COLUMNS * 2;
const IDS = Array.from({ length: 64 }, (_, i) => ROWS - 1 - i * 4093);

const peakBytes = () => process.resourceUsage().maxRSS * 1024;

/** The nth row asked for holds n + 1; the others are holes. */
function writeSparse(path) {
  const header = safetensorsHeader("I16", [ROWS, COLUMNS], ROWS * ROW_BYTES);
  const file = fs.openSync(path, "w");
  fs.writeSync(file, header);
  for (const [n, id] of IDS.entries()) {
    const row = new Int16Array(COLUMNS).fill(n + 1);
    fs.writeSync(file, row, 0, ROW_BYTES, header.length + id * ROW_BYTES);
  }
  fs.closeSync(file);
}

async function read(source) {
  const before = peakBytes();
  const table = await openTable(source);
  const { data } = await table.embedding(IDS);
  const peak = peakBytes();
  assert.ok(data.every((value, i) => value === Math.floor(i / COLUMNS) + 1));
  console.log(JSON.stringify({ before, peak }));
}

async function measure(source, server) {
  const script = fileURLToPath(import.meta.url);
  const { stdout } = await promisify(execFile)(process.execPath, [script, source]);
  const { before, peak } = JSON.parse(stdout);
  return {
    "MB before": Math.round(before / 1e6),
    "MB at peak": Math.round(peak / 1e6),
    ...(server && { requests: server.requests.length, "bytes sent": server.sentBytes }),
  };
}

async function compare(path) {
  writeSparse(path);
  const file = {
    length: fs.statSync(path).size,
    stream: (start, end) => fs.createReadStream(path, { start, end: end - 1 }),
  };
  console.log(`${file.length} bytes in the file, ${IDS.length * ROW_BYTES} in the rows`);
  const results = { path: await measure(path) };
  for (const ranges of [true, false]) {
    const server = await serve({ file, ranges });
    const name = ranges ? "server" : "server that ignores Range";
    results[name] = await measure(server.url, server).finally(server.close);
  }
  console.table(results);
}

if (process.argv[2]) {
  await read(process.argv[2]);
} else {
  const folder = fs.mkdtempSync(join(tmpdir(), "ndgather-"));
  await compare(join(folder, "table.safetensors")).finally(() =>
    fs.rmSync(folder, { recursive: true }),
  );
}
