// The cases of the sweep, on any host. Each family varies one thing at a time, and is its own
// runner. Its `listContenders(spec)` gives ndgather and the loop when plain, then when resident.

import { raceOrThrow } from "../race.js";
import * as dots from "./dots.js";
import * as rankings from "./rankings.js";
import * as reads from "./reads.js";
import * as writes from "./writes.js";

const EFFORT = 0.3;

const CASES = new Map(
  Object.entries({ take: reads, put: writes, embeddingDot: dots, topK: rankings }).flatMap(
    ([name, family]) =>
      family.CASES.map((spec) => [
        [name, ...Object.entries(spec).flat()].join(" "),
        () => family.listContenders(spec),
      ]),
  ),
);

/** Each starts with the name of its function. */
export const LABELS = [...CASES.keys()];

/** Returns `{ medianMs, ratio }` for plain tensors, then for resident ones. */
export async function measureCase(label) {
  const times = await raceOrThrow(CASES.get(label)(), EFFORT);
  return [0, 2].map((i) => ({ medianMs: times[i], ratio: times[i + 1] / times[i] }));
}
