// The jobs as a user of ndgather would write them. Each sets up what it reuses, and returns the
// timed part.

import { flattenAnswer } from "./answer.js";
import { INDEX_PROGRAMS } from "./indices/library.js";
import { SEARCH_PROGRAMS, rankingOf } from "./search/library.js";

const ranking = ({ indices, values }) => ({ ids: indices.data, scores: values.data });

export const PROGRAMS = {
  ...INDEX_PROGRAMS,
  ...SEARCH_PROGRAMS,

  search({ nearest }, { x, query, k }) {
    return () => rankingOf(nearest(x, query.data, k, { metric: "dot" }));
  },

  rescore({ nearest }, { x, query, ids, k }) {
    return () => rankingOf(nearest(x, query.data, k, { metric: "dot", ids: ids.data }));
  },

  encode({ embeddingBag }, { x, ids, weights }) {
    return () => embeddingBag(x, ids, { weights, normalize: true }).data;
  },
  pool({ embeddingBag }, { x, mask }) {
    return () => embeddingBag(x, null, { mask, normalize: true }).data;
  },
  nextToken({ allocate, index, put, topK }, { x, seen, penalty, k }) {
    const out = allocate([x.shape[2]], "float32");
    return () => {
      index(x, [0, -1], { dtype: "float32", out });
      put(out, seen.data, penalty, { reduce: "prod" });
      return ranking(topK(out, k));
    };
  },
  decodeStep({ allocate, assign, embedding, index, put, topK }, job) {
    const { x, tokens, caches, fresh, logits, seen, position, penalty, k, bySlice } = job;
    const out = allocate([logits.shape[2]], "float32");
    return () => {
      const rows = embedding(x, tokens.data).data;
      for (const [i, cache] of caches.entries()) {
        if (bySlice) assign(cache, [":", ":", `${position}:${position + 1}`], fresh[i]);
        else put(cache, [position], fresh[i], { axis: 2 });
      }
      const best = seen.map((ids, text) => {
        index(logits, [text, -1], { dtype: "float32", out });
        put(out, ids, penalty, { reduce: "prod" });
        return ranking(topK(out, k));
      });
      return { rows, caches, best };
    };
  },
  argsort({ argsort }, { x }) {
    return () => argsort(x.data).data;
  },
  sortTable({ argsort, takeEach }, { x }) {
    return () => takeEach(x, argsort(x[0]));
  },
};

export const withKeptResident = ({ upload }, workload) =>
  workload.kept ? { ...workload, x: upload(workload.x) } : workload;

export async function prepare({ workload, entry }) {
  const library = await import(entry);
  const run = PROGRAMS[workload.operation](library, withKeptResident(library, workload));
  return [{ run, read: flattenAnswer }];
}
