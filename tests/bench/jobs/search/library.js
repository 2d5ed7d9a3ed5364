// The guide's recipes for the jobs on tables of vectors.

export const rankingOf = ({ indices, scores }) => ({ ids: indices.data, scores: scores.data });

export const SEARCH_PROGRAMS = {
  cosine({ nearest }, { x, query, k, mask }) {
    return () => rankingOf(nearest(x, query, k, { mask }));
  },

  bitsFirst({ nearest, upload }, { x: bits, fine, query, k, shortlist }) {
    const table = upload(fine);
    return () => {
      const ids = nearest(bits, query, shortlist, { metric: "hamming" }).indices;
      return rankingOf(nearest(table, query, k, { ids }));
    };
  },

  ingest({ allocate, arange, putEmbedding }, { x }) {
    const table = allocate(x.shape, "int8", { scales: true });
    return () => {
      putEmbedding(table, arange(x.shape[0]), x);
      return { codes: table.data, scales: table.scales.data };
    };
  },
};
