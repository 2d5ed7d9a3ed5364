// ndg_gather_nd.
#include "cases.h"

static void expect_gather_nd(gather *g, tensor *indices, int64_t batch, bool tuples_first) {
  const int rank = g->x->view.rank;
  g->valid &= are_indices(indices) && batch >= 0 && batch < indices->view.rank;
  if (!g->valid) return;
  const int outer = indices->view.rank - 1, tuple_axis = tuples_first ? 0 : outer;
  const int64_t end = batch + size_on(indices, tuple_axis);
  g->valid = end <= rank;
  if (!g->valid) return;
  for (int c = 0; batch + c < end; c++) {
    pick *p = add_pick(g, indices, (int)batch + c, 1);
    p->tuple_axis = tuple_axis;
    p->component = c;
  }
  for (int a = 0; a < outer; a++) {
    const int64_t size = size_on(indices, a + tuples_first);
    g->valid &= a >= batch || size == size_on(g->x, a);
    follow(g, a + tuples_first, add_axis(g, size, a < batch ? a : NONE));
  }
  add_x_axes(g, (int)end, rank);
}

void fuzz_gather_nd(ndg_job *job) {
  const ndg_rule rule = draw_rule();
  const bool tuples_first = one_in(3);
  tensor *x = draw_x();
  const int rank = x->view.rank, batch = one_in(3) ? draw_axis(rank) : 0;
  shape s = draw_shape(batch + draw_rank() + 1);
  for (int a = 0; a < batch; a++) s.sizes[a + tuples_first] = size_on(x, a);
  s.sizes[tuples_first ? 0 : s.rank - 1] = one_in(16) ? 0 : 1 + draw_below(rank - batch);
  const int64_t length = size_on(x, batch + draw_axis(2)), given = spoil(batch);
  tensor *indices = draw_indices(draw_index_dtype(), &s, length, STRIDED);
  gather g;
  begin_gather(&g, x, &rule);
  expect_gather_nd(&g, indices, given, tuples_first);
  judge(job, ndg_gather_nd(job, &x->view, &indices->view, &rule, given, tuples_first), &g);
}
