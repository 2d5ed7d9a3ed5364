// The whole jobs, in the form of ../workloads.js. A job's `operation` names its program in each of
// library.js, loop.js and reference.js, and all its operands go to that program as one object.

import { fineFloats, floats, halves, integers } from "../inputs.js";
import { listIndexJobs } from "./indices/workloads.js";
import {
  attentionMask,
  emptyHalves,
  mixedColumns,
  scaledBytes,
  seenByText,
  seenTokens,
  sentences,
  several,
  tokenWeights,
} from "./inputs.js";
import { listSearchJobs } from "./search/workloads.js";

const job = (set, name, operation, inputs, settings) => ({
  set,
  name,
  operation,
  operands: Object.keys(inputs),
  measures: ["job"],
  ...inputs,
  ...settings,
});

/** `scale` multiplies the amount of data, and leaves the width of a row alone. */
export function listJobs(scale = 1) {
  const [rows, words] = [100_000 * scale, 29528 * scale];
  const corpus = { x: scaledBytes([rows, 256]), query: floats([256]) };
  const candidates = { ...corpus, ids: integers("int32", [2000 * scale], rows) };
  const text = {
    x: halves([words, 256]),
    ids: sentences(256 * scale, [5, 60], words),
    weights: tokenWeights,
  };
  const states = { x: floats([32 * scale, 128, 384]), mask: attentionMask([32 * scale, 128]) };
  const logits = { x: halves([1, 8, 151936 * scale]), seen: seenTokens(256 * scale) };
  const step = {
    x: halves([151936, 256]),
    tokens: integers("int32", [4], 151936),
    caches: several(48 * scale, emptyHalves([4, 2, 512, 64])),
    fresh: several(48 * scale, halves([4, 2, 1, 64])),
    logits: halves([4, 1, 151936 * scale]),
    seen: seenByText(256 * scale),
  };
  const decoding = { kept: true, position: 256, k: 50, penalty: 0.75 };
  return [
    job("jobs", "search", "search", corpus, { kept: true, k: 10 }),
    job("jobs", "rescore", "rescore", candidates, { kept: true, k: 10 }),
    job("jobs", "encode", "encode", text, { kept: true }),
    job("jobs", "pool", "pool", states),
    job("jobs", "next-token", "nextToken", logits, { k: 50, penalty: 0.75 }),
    job("decode", "decode-step", "decodeStep", step, { ...decoding, bySlice: false }),
    job("decode", "decode-step-slice", "decodeStep", step, { ...decoding, bySlice: true }),
    job("sorting", "argsort", "argsort", { x: fineFloats([1_000_000 * scale]) }),
    job("sorting", "sort-table", "sortTable", { x: mixedColumns(2 ** 20 * scale) }),
    ...listIndexJobs(scale).map((each) => job("indices", ...each)),
    ...listSearchJobs(scale).map((each) => job("vectors", ...each)),
  ];
}
