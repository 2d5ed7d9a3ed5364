// The guide's recipes for the jobs that make their own indices.

export const INDEX_PROGRAMS = {
  filter({ compare, flatNonzero, logicalAnd, takeEach }, { x: orders }) {
    return () => {
      const isWanted = logicalAnd(compare(orders.price, "<", 0), compare(orders.stock, ">=", 60));
      return takeEach(orders, flatNonzero(isWanted));
    };
  },

  group({ put, unique }, { keys, amounts }) {
    return () => {
      const { values, inverse } = unique(keys, { sorted: false });
      const sums = put(new Float64Array(values.shape[0]), inverse, amounts, { reduce: "sum" });
      return { keys: values.data, sums };
    };
  },

  sortKeys({ argsortBy }, { year, price }) {
    return () => argsortBy([year, price]).data;
  },

  bin({ searchSorted }, { edges, values }) {
    return () => searchSorted(edges, values).data;
  },

  weld({ unique }, { x }) {
    return () => {
      const { values, inverse } = unique(x, { axis: 0, sorted: false });
      return { vertices: values.data, triangles: inverse.data };
    };
  },

  join({ indexIn, takeEach }, { keys, table }) {
    return () => takeEach(table, indexIn(keys, table.id), { mode: "fill" });
  },

  topP({ argsort, cumsum, searchSorted, take }, { x, p }) {
    return () => {
      const order = argsort(x, { descending: true });
      const last = searchSorted(cumsum(take(x, order)), p).toArray();
      return order.data.subarray(0, last + 1);
    };
  },

  beamStep({ index, takeEach, topK, unravelIndex }, { scores, caches }) {
    return () => {
      const best = unravelIndex(topK(scores.data, 4).indices, scores.shape);
      const [beams, tokens] = [index(best, [":", 0]), index(best, [":", 1])];
      return { tokens: tokens.data, caches: takeEach(caches, beams) };
    };
  },
};
