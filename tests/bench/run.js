// The benchmark's command line. Tables go to stdout, and progress to stderr.

import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { drawChart } from "./chart.js";
import { NATIVES, PEERS } from "./contenders.js";
import { formatReport, listProblems } from "./report.js";
import { selectWorkloads } from "./workloads.js";

const USAGE =
  "usage: node tests/bench/run.js [names or sets...] [--no-peers] [--apart] [--python PATH] [--chart FILE]";

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        "no-peers": { type: "boolean" },
        apart: { type: "boolean" },
        python: { type: "string" },
        chart: { type: "string" },
      },
    });
    const workloads = selectWorkloads(positionals);
    return {
      workloads,
      peers: !values["no-peers"],
      apart: values.apart,
      python: values.python,
      chartFile: values.chart,
    };
  } catch (error) {
    console.error(`${error.message}\n${USAGE}`);
    process.exit(2);
  }
}

/** Returns nothing if the child dies before it reports. */
async function measureInChild(name, rivals) {
  const child = fork(new URL("child.js", import.meta.url), [JSON.stringify({ name, ...rivals })], {
    // Whatever a peer prints stays out of the tables.
    stdio: ["ignore", process.stderr, process.stderr, "ipc"],
  });
  let result;
  child.on("message", (message) => (result = message));
  await once(child, "close");
  return result;
}

const { workloads, peers, apart, python, chartFile } = readArguments();
const report = {
  host: `Node ${process.version}`,
  cpu: cpus()[0]?.model.trim() ?? "an unknown CPU",
  peers: peers ? PEERS : [],
  natives: python ? NATIVES : [],
  results: [],
  skipped: [],
};

for (const { name } of workloads) {
  console.error(`measuring ${name}`);
  const result = await measureInChild(name, { peers, apart, python });
  if (result) {
    report.results.push(result);
  } else {
    report.skipped.push({ name, reason: "its process crashed" });
    process.exitCode = 1;
  }
}

console.log(formatReport(report));
if (chartFile) writeFileSync(chartFile, drawChart(report.results));
// A peer's fault is worth a note; only one of ours fails the run.
if (listProblems(report.results).some(({ name }) => ![...PEERS, ...NATIVES].includes(name)))
  process.exitCode = 1;
