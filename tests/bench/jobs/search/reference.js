// The expected answers of the jobs on tables of vectors, in float64 and by whole sorts. Never timed.

import { flattenAnswer } from "../answer.js";

const TOLERANCE = 1e-5;
const rowOf = ({ data, shape }, row) => data.subarray(row * shape.at(-1), (row + 1) * shape.at(-1));
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const rowsOf = ({ shape: [length] }) => Array.from({ length }, (_, row) => row);

function bestOf(ids, scoreOf, k) {
  return ids
    .map((id) => ({ id, score: scoreOf(id) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, k);
}

function byCosine(table, ids, query, k) {
  const queries = rowsOf({ shape: [query.data.length / table.shape[1]] }).map((i) =>
    rowOf(query, i),
  );
  const best = queries.flatMap((vector) => {
    const squares = dot(vector, vector);
    return bestOf(
      ids,
      (id) =>
        dot(rowOf(table, id), vector) /
        Math.sqrt(dot(rowOf(table, id), rowOf(table, id)) * squares),
      k,
    );
  });
  return {
    data: flattenAnswer([best.map(({ id }) => id), best.map(({ score }) => score)]),
    tolerance: TOLERANCE,
  };
}

export const SEARCH_ANSWERS = {
  cosine: ({ x, query, k, mask }) =>
    byCosine(
      x,
      rowsOf(x).filter((row) => !mask || mask[row]),
      query,
      k,
    ),

  bitsFirst({ fine, query, k, shortlist }) {
    const agreeing = (id) =>
      rowOf(fine, id).reduce((sum, code, i) => sum + (code > 0 === query.data[i] > 0), 0);
    return byCosine(
      fine,
      bestOf(rowsOf(fine), agreeing, shortlist).map(({ id }) => id),
      query,
      k,
    );
  },

  ingest({ x }) {
    const scales = Float32Array.from(
      rowsOf(x),
      (row) => Math.max(...rowOf(x, row).map(Math.abs)) / 127,
    );
    const codes = new Int8Array(x.data.length).map((_, i) => {
      const quotient = Math.fround(x.data[i] / scales[Math.floor(i / x.shape[1])]);
      const nearest = Math.round(quotient);
      return nearest - quotient === 0.5 ? nearest - (nearest & 1) : nearest;
    });
    return { data: flattenAnswer({ codes, scales }) };
  },
};
