// What stops the resident bulk reads: where their time goes, and how fast unchecked.c is. Needs `cc`.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { THIS_BUILD, libraryContender, loopContender } from "../contenders.js";
import { NOTHING, formatRatio } from "../format.js";
import { sizeOf } from "../inputs.js";
import { listTasks } from "../measure.js";
import { raceOrThrow } from "../race.js";
import { expectedResult } from "../reference.js";
import { prepare } from "../runners/library.js";
import { geometricMean } from "../statistics.js";
import { selectWorkloads } from "../workloads.js";

const SOURCE = fileURLToPath(new URL("unchecked.c", import.meta.url));
const PROFILE_MS = 500;

/** The others use no offsets, and beat a program that does. */
const usesOffsets = ({ x, operation }) => x.dtype === "float32" && operation !== "compress";

function findRuns(workload) {
  const { x, operation, options } = workload;
  const length = operation === "take" ? sizeOf(x.shape.slice((options.axis ?? 0) + 1)) : 1;
  const { data } = expectedResult({ ...workload, x: { ...x, data: x.data.map((_, i) => i) } });
  const offsets = new Uint32Array(data.length / length).map((_, i) => 4 * data[i * length]);
  return { offsets, width: 4 * length };
}

function startUnchecked(workload) {
  const folder = mkdtempSync(join(tmpdir(), "ndgather-"));
  const [program, ...files] = ["copy", "data", "offsets", "out"].map((name) => join(folder, name));
  const { offsets, width } = findRuns(workload);
  writeFileSync(files[0], workload.x.data);
  writeFileSync(files[1], offsets);
  execFileSync("cc", ["-O3", "-march=native", `-DWIDTH=${width}`, SOURCE, "-o", program]);
  const child = spawn(program, files, { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const timeItself = async (calls) => {
    child.stdin.write(`${calls}\n`);
    return Number((await replies.next()).value);
  };
  const result = async () => {
    await timeItself(0);
    return new Float32Array(new Uint8Array(readFileSync(files[2])).buffer);
  };
  const close = () => {
    child.stdin.end();
    rmSync(folder, { recursive: true });
  };
  return { variants: [{ result, timeItself }], close };
}

/** The share of a call's time that goes to its busiest WebAssembly function, the inner loop. */
async function profileShare(task) {
  const [{ run }] = await prepare({ ...task, entry: THIS_BUILD });
  const repeat = () => {
    for (const end = performance.now() + PROFILE_MS; performance.now() < end;) run();
  };
  const session = new Session();
  session.connect();
  repeat();
  await session.post("Profiler.enable");
  await session.post("Profiler.start");
  repeat();
  const { nodes, samples } = (await session.post("Profiler.stop")).profile;
  session.disconnect();
  const inModule = nodes.filter(({ callFrame }) => callFrame.url.startsWith("wasm:"));
  return Math.max(0, ...inModule.map(({ hitCount }) => hitCount)) / samples.length;
}

export async function run(isWanted) {
  const [rows, ratios, limits] = [[], [], []];
  for (const { name } of selectWorkloads(["bulk"]).filter(({ name }) => isWanted(name))) {
    const task = listTasks(name).find(({ measure }) => measure === "resident");
    const unchecked = { start: () => startUnchecked(task.workload), expected: task.expected.data };
    const [loop, ours, native] = await raceOrThrow([
      loopContender(task),
      libraryContender(task),
      ...(usesOffsets(task.workload) ? [unchecked] : []),
    ]);
    ratios.push(loop / ours);
    limits.push(loop / Math.min(ours, native ?? ours));
    const share = `${Math.round(100 * (await profileShare(task)))}%`;
    rows.push([
      name,
      share,
      formatRatio(loop / ours),
      native ? formatRatio(loop / native) : NOTHING,
    ]);
  }
  return [
    ["Workload", "In the inner loop", "ndgather", "Unchecked C"],
    ...rows,
    [
      "Geometric mean, of the faster on the right",
      "",
      ...[ratios, limits].map((each) => formatRatio(geometricMean(each))),
    ],
  ];
}
