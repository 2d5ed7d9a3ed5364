// Asking a table for less, or in another way, must not cost more. It runs on any host.

import { embeddingDot, flatNonzero, nearest, upload } from "../../../js/index.js";
import { formatRatio, formatTime } from "../format.js";
import { floats, seededRandom } from "../inputs.js";
import { scaledBytes } from "../jobs/inputs.js";
import { timeInterleaved } from "../timing.js";

const ROWS = 100_000;
const random = seededRandom();
const keeping = (share) => Uint8Array.from({ length: ROWS }, () => random(100) < 100 * share);
const codes = upload(scaledBytes([ROWS, 256])(random));
const [query, out] = [floats([256])(random), upload(new Float32Array(ROWS))];

// Each case gives the call that is the yardstick, and then the call in question.

function filtered(share) {
  const mask = keeping(share);
  return [() => nearest(codes, query, 10), () => nearest(codes, query, 10, { mask })];
}

function batched(table, count, call) {
  const width = table.shape[1];
  const queries = floats([count, width])(random);
  const singles = Array.from({ length: count }, (_, i) =>
    queries.data.slice(i * width, (i + 1) * width),
  );
  return [() => singles.map((each) => call(table, each)), () => call(table, queries)];
}

function mostRows() {
  const ids = flatNonzero(keeping(0.9));
  return [() => embeddingDot(codes, query), () => embeddingDot(codes, query, { ids })];
}

const narrow = (build) =>
  [16, 15].map((width) => {
    const [table, vector] = [upload(build([ROWS, width])(random)), floats([width])(random)];
    return () => embeddingDot(table, vector, { out });
  });

const CASES = {
  "nearest, keeping a fifth, against all rows": () => filtered(0.2),
  "nearest, keeping 95%, against all rows": () => filtered(0.95),
  "nearest, 16 float32 queries, against 16 calls": () =>
    batched(upload(floats([30000, 384])(random)), 16, (table, each) => nearest(table, each, 10)),
  "embeddingDot, nine tenths by ids, against all rows": mostRows,
  "embeddingDot, 3 queries, against 3 calls": () => batched(codes, 3, embeddingDot),
  "embeddingDot, 4 queries, against 4 calls": () => batched(codes, 4, embeddingDot),
  "embeddingDot, zeroPoints: 0, against none": () =>
    [codes, { ...codes, zeroPoints: 0 }].map((table) => () => embeddingDot(table, query, { out })),
  "embeddingDot, 15 int8 columns, against 16": () => narrow(scaledBytes),
  "embeddingDot, 15 float32 columns, against 16": () => narrow(floats),
};

export async function run(isWanted) {
  const table = [["Call", "Time", "Multiple"]];
  for (const name of Object.keys(CASES).filter(isWanted ?? Boolean)) {
    const [yardstick, ours] = await timeInterleaved(
      CASES[name]().map((run) => ({ run })),
      2,
    );
    table.push([name, formatTime(ours.medianMs), formatRatio(ours.medianMs / yardstick.medianMs)]);
  }
  return table;
}
