// ndg_take_along_axis and ndg_gather_elements.
#include "cases.h"

static void expect_elements(gather *g, tensor *indices, int axis, bool broadcasts) {
  g->valid &= are_indices(indices) && indices->view.rank == g->x->view.rank && axis != NONE;
  if (!g->valid) return;
  add_pick(g, indices, axis, 1);
  for (int a = 0; a < indices->view.rank; a++) {
    const int64_t ours = size_on(g->x, a), theirs = size_on(indices, a);
    g->valid &=
        a == axis || (broadcasts ? ours == theirs || ours == 1 || theirs == 1 : theirs <= ours);
    const bool stretches = broadcasts && a != axis && theirs == 1;
    follow(g, a, add_axis(g, stretches ? ours : theirs, a == axis ? NONE : a));
  }
}

void fuzz_elements(ndg_job *job) {
  const ndg_rule rule = draw_rule();
  const bool broadcasts = one_in(2);
  tensor *x = draw_x();
  shape s = shape_of(x);
  const int axis = draw_axis(s.rank);
  for (int a = 0; a < s.rank; a++) {
    if (a == axis || (broadcasts && s.sizes[a] == 1)) {
      s.sizes[a] = draw_size();
    } else if (one_in(4)) {
      s.sizes[a] = broadcasts ? 1 : 1 + draw_below(s.sizes[a]);
    }
  }
  tensor *indices = draw_indices(draw_index_dtype(), &s, size_on(x, axis), STRIDED);
  const int64_t given = spell_axis(axis, s.rank);
  gather g;
  begin_gather(&g, x, &rule);
  expect_elements(&g, indices, read_axis(given, s.rank), broadcasts);
  judge(job,
        (broadcasts ? ndg_take_along_axis : ndg_gather_elements)(job, &x->view, &indices->view,
                                                                 &rule, given),
        &g);
}
