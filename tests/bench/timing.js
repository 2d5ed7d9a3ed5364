// A machine's speed drifts, so contenders take turns: a slow moment then falls on all of them.

import { seededRandom } from "./inputs.js";
import { median } from "./statistics.js";

const WARM_UP_PASSES = 3;
const WARM_UP_PASS_MS = 30;
// V8 optimises a function that has no long loop only after thousands of calls.
const WARM_UP_PASS_CALLS = 4000;
const LONGEST_WARM_UP_PASS_MS = 200;
const SHORT_CALL_MS = 0.2;
const COMPILE_PAUSE_MS = 30;
const ROUNDS = 31;
const SHARE_MS = 250;
const MIN_SAMPLES = 3;
const SLOW_CALL_MS = 100;
const VERY_SLOW_CALL_MS = 500;

// Results are stored here so that the optimiser cannot drop the work.
const sink = { result: undefined };

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function timeSync(run, calls) {
  const start = performance.now();
  for (let i = 0; i < calls; i++) sink.result = run();
  return performance.now() - start;
}

async function timeAsync(run, calls) {
  const start = performance.now();
  for (let i = 0; i < calls; i++) sink.result = await run();
  return performance.now() - start;
}

/** The milliseconds that so many calls take. */
export const timeBatch = ({ run, isAsync, timeItself }, calls) =>
  timeItself ? timeItself(calls) : (isAsync ? timeAsync : timeSync)(run, calls);

/** Runs ever larger batches for a while, and returns the last one's milliseconds per call. */
async function exercise(contender, effort) {
  for (let calls = 1, spent = 0; ; calls *= 2) {
    const elapsed = await timeBatch(contender, calls);
    spent += elapsed;
    const needsMore =
      elapsed / calls < SHORT_CALL_MS &&
      2 * calls < WARM_UP_PASS_CALLS &&
      spent < LONGEST_WARM_UP_PASS_MS;
    if (spent >= WARM_UP_PASS_MS * effort && !needsMore) return elapsed / calls;
  }
}

/** Returns an estimate of each contender's milliseconds per call, once warm. */
async function warmUp(contenders, effort) {
  const estimates = [];
  for (let pass = 0; pass < WARM_UP_PASSES; pass++) {
    for (const [i, contender] of contenders.entries()) {
      if (pass > 0 && estimates[i] > SLOW_CALL_MS) continue;
      estimates[i] = await exercise(contender, effort);
    }
    // Hot code is recompiled on another thread, and only later calls pick it up.
    await pause(COMPILE_PAUSE_MS * effort);
  }
  return estimates;
}

/** Spends a share of the time: short calls are batched, and long ones sit out some rounds. */
function schedule(callMs, shareMs) {
  if (callMs > VERY_SLOW_CALL_MS) return { calls: 1, turns: 1 };
  const calls = Math.max(1, Math.round(shareMs / ROUNDS / callMs));
  // Sitting out spoils the interleaving, so a contender may first overspend a little.
  const affordable = Math.floor((2 * shareMs) / (calls * callMs));
  return { calls, turns: Math.min(ROUNDS, Math.max(MIN_SAMPLES, affordable)) };
}

function shuffled(items, random) {
  const keyed = items.map((item) => ({ item, key: random(2 ** 30) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/**
 * Times each `{ run, isAsync }`, or `{ timeItself(calls) }` for one in another thread or process, and returns
 * its `{ medianMs, samples, callsPerSample }`. `effort` scales the time spent.
 */
export async function timeInterleaved(contenders, effort = 1) {
  const estimates = await warmUp(contenders, effort);
  const entries = contenders.map((contender, i) => ({
    contender,
    times: [],
    ...schedule(estimates[i], SHARE_MS * effort),
  }));
  const random = seededRandom();
  for (let round = 0; round < ROUNDS; round++) {
    // In a fixed order, each would always inherit the same neighbour's garbage and cold cache.
    for (const { contender, times, calls, turns } of shuffled(entries, random)) {
      if (times.length * ROUNDS > round * turns) continue;
      times.push((await timeBatch(contender, calls)) / calls);
    }
  }
  return entries.map(({ times, calls }) => ({
    medianMs: median(times),
    samples: times.length,
    callsPerSample: calls,
  }));
}
