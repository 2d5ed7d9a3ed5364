// Asking for less, or saying the same thing another way, must not cost more. It runs on any host.

import { CALLS } from "../cliffs/calls.js";
import { PAIRS } from "../cliffs/pairs.js";
import { steepestStep, variationsOf } from "../cliffs/variations.js";
import { formatRatio, formatTime } from "../format.js";
import { timeInterleaved } from "../timing.js";

async function timePair(calls, effort) {
  const contenders = calls.map((run) => ({ run }));
  const [yardstick, ours] = await timeInterleaved(contenders, effort);
  return { ms: ours.medianMs, multiple: ours.medianMs / yardstick.medianMs };
}

/** A quick look is enough for a call that is well within what it is allowed. */
async function rowFor(label, most, ...calls) {
  let timed = await timePair(calls, 0.1);
  if (timed.multiple > 0.9 * most) timed = await timePair(calls, 1);
  const { ms, multiple } = timed;
  return [label, formatTime(ms), formatRatio(multiple), `${most}`, multiple > most ? "over" : ""];
}

export async function run(isWanted) {
  const table = [["Call", "Time", "Multiple", "Allowed", ""]];
  const wanted = (cases) => Object.keys(cases).filter(isWanted ?? Boolean);
  for (const name of wanted(PAIRS)) {
    const [most, build] = PAIRS[name];
    table.push(await rowFor(name, most, ...build()));
  }
  for (const name of wanted(CALLS)) {
    for (const [label, ...rest] of [...variationsOf(name), steepestStep(name)])
      table.push(await rowFor(`${name}, ${label}`, ...rest));
  }
  return table;
}
