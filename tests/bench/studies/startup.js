// The time from before the import to after the first call, in new processes, and what is loaded.
// With BASELINE set to another checkout, the two take turns.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Session } from "node:inspector";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { THIS_BUILD } from "../contenders.js";
import { median } from "../statistics.js";

const PROGRAM = fileURLToPath(new URL("first-call.js", import.meta.url));
const MODULE = new URL("../../../wasm/ndgather.wasm", import.meta.url);

/** The files that importing the core entry loads, as the engine reports them. */
async function listLoadedFiles() {
  const inspector = new Session();
  inspector.connect();
  // This reports the scripts that are already loaded, so the listener comes after it.
  inspector.post("Debugger.enable");
  const urls = [];
  inspector.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  await import("../../../js/index.js");
  inspector.disconnect();
  return urls.filter((url) => url.startsWith("file:")).map((url) => new URL(url));
}

function formatGzipped(files) {
  const sizes = files.map((file) => gzipSync(readFileSync(file), { level: 9 }).length);
  return `${(sizes.reduce((sum, size) => sum + size) / 1000).toFixed(1)} KB`;
}

export async function run() {
  const { BASELINE } = process.env;
  const entries = [
    THIS_BUILD,
    ...(BASELINE ? [pathToFileURL(`${BASELINE}/js/index.js`).href] : []),
  ];
  const rounds = Array.from({ length: 41 }, () =>
    entries.map((entry) => JSON.parse(execFileSync(process.execPath, [PROGRAM, entry]))),
  );
  const [ours, theirs] = entries.map((_, build) =>
    [0, 1, 2].map((i) => `${median(rounds.map((round) => round[build][i])).toFixed(1)} ms`),
  );
  return [
    [
      "Build",
      "Import",
      "First call",
      "Both",
      "Module, gzipped",
      "All that the core entry loads, gzipped",
    ],
    ["This", ...ours, ...[[MODULE], await listLoadedFiles()].map(formatGzipped)],
    ...(theirs ? [["Baseline", ...theirs, "", ""]] : []),
  ];
}
