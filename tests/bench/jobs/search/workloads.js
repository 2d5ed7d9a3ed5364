// The jobs on tables of vectors: each is `[name, operation, inputs, settings]`.

import { floats, integers } from "../../inputs.js";
import { scaledBytes } from "../inputs.js";

/** A mask that keeps this share of the rows. */
const keeping = (rows, share) => (random) =>
  Uint8Array.from({ length: rows }, () => random(100) < 100 * share);

/** The signs of the int8 table `fine`. */
const signs = (_, { fine: { data, shape } }) => {
  const bits = new Uint8Array(data.length / 8);
  for (let i = 0; i < data.length; i++) bits[i >> 3] |= (data[i] > 0) << (7 - (i & 7));
  return { data: bits, shape, dtype: "bit" };
};

export function listSearchJobs(scale) {
  const rows = 100_000 * scale;
  // The query is whole numbers, so that a peer which takes only int8 can be given it too.
  const corpus = { x: scaledBytes([rows, 256]), query: integers("int8", [256], 256) };
  const best = { kept: true, k: 10 };
  return [
    ["search-cosine", "cosine", corpus, best],
    ["search-fifth", "cosine", { ...corpus, mask: keeping(rows, 0.2) }, best],
    ["search-most", "cosine", { ...corpus, mask: keeping(rows, 0.95) }, best],
    ["search-floats", "cosine", { x: floats([rows, 256]), query: floats([256]) }, best],
    ["search-many", "cosine", { x: floats([0.3 * rows, 384]), query: floats([16, 384]) }, best],
    [
      "search-bits",
      "bitsFirst",
      { fine: scaledBytes([2 * rows, 384]), x: signs, query: floats([384]) },
      { ...best, shortlist: 100 },
    ],
    ["ingest", "ingest", { x: floats([0.3 * rows, 384]) }],
  ];
}
