// Checks and times the contenders of one workload, on any host.

import { listContenders } from "./contenders.js";
import { expectedResult, findDifference } from "./reference.js";
import { timeInterleaved } from "./timing.js";
import { withInputs } from "./workloads.js";

/** Returns `{ ready }` for a contender whose result is right, and otherwise `{ outcome }`. */
async function check(contender, workload, expected) {
  try {
    const ready = await contender.prepare(workload, expected);
    if (!ready) return { outcome: { status: "unsupported" } };
    const { run, read = (result) => result } = ready;
    // Twice, since a call that spoils its kept data or its reused output is right the first time.
    for (let call = 0; call < 2; call++) {
      const detail = findDifference(read(await run()), expected.data);
      if (detail) return { outcome: { status: "wrong", detail } };
    }
    return { ready };
  } catch (error) {
    return { outcome: { status: "failed", detail: String(error) } };
  }
}

/**
 * Returns `{ name, set, call, resident }`. The last two map a contender's name to its outcome,
 * whose `status` is "timed", "unsupported", "wrong" or "failed".
 */
export async function measureWorkload(description, library, rivals) {
  const workload = withInputs(description);
  const expected = expectedResult(workload);
  const result = { name: workload.name, set: workload.set, call: {}, resident: {} };
  const correct = [];
  for (const contender of listContenders(library, rivals)) {
    const { ready, outcome } = await check(contender, workload, expected);
    if (ready) correct.push({ ...contender, ...ready });
    else result[contender.group][contender.name] = outcome;
  }
  const timings = await timeInterleaved(correct);
  for (const [i, { group, name }] of correct.entries()) {
    result[group][name] = { status: "timed", ...timings[i] };
  }
  return result;
}
