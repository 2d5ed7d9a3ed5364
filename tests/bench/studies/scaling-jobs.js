// Each job at its own size and at ten times that: how the time grows, beside how the plain
// program's does, and the memory that it needs beyond its inputs and its answer.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { libraryContender, loopContender } from "../contenders.js";
import { formatRatio, formatTime } from "../format.js";
import { listJobs } from "../jobs/workloads.js";
import { raceOrThrow } from "../race.js";
import { expectedResult } from "../reference.js";
import { withInputs } from "../workloads.js";

const MEMORY_PROGRAM = fileURLToPath(new URL("job-memory.js", import.meta.url));
const SCALES = [1, 10];

function formatMemory(name, scale) {
  const bytes = execFileSync(process.execPath, ["--expose-gc", MEMORY_PROGRAM, name, scale]);
  return `${(JSON.parse(bytes) / 1e6).toFixed(1)} MB`;
}

async function measure(name) {
  const contenders = SCALES.flatMap((scale) => {
    const workload = withInputs(listJobs(scale).find((job) => job.name === name));
    const task = { workload, expected: expectedResult(workload), measure: "job" };
    return [libraryContender(task), loopContender(task)];
  });
  const [ours, loop, oursTenfold, loopTenfold] = await raceOrThrow(contenders);
  return [
    name,
    ...[ours, oursTenfold].map(formatTime),
    ...[oursTenfold / ours, loopTenfold / loop].map(formatRatio),
    ...SCALES.map((scale) => formatMemory(name, scale)),
  ];
}

export async function run(isWanted) {
  const rows = [
    [
      "Job",
      "Time",
      "Tenfold",
      "Growth in time",
      "JS loop's growth",
      "Extra memory",
      "At ten times",
    ],
  ];
  for (const { name } of listJobs()) if (isWanted(name)) rows.push(await measure(name));
  return rows;
}
