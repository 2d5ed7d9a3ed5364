// USearch's exact search, which is native code, on one thread. A table's scales do not change a cosine.

import { MetricKind, exactSearch } from "usearch";
import { flattenAnswer } from "../jobs/answer.js";

export function prepare({ operation, x, query, k, mask }) {
  if (operation !== "cosine" || mask) return [];
  return {
    run: () => exactSearch(x.data, query.data, x.shape[1], k, MetricKind.Cos, 1),
    read: ({ keys, distances }) => flattenAnswer([keys, distances.map((distance) => 1 - distance)]),
  };
}
