// A take of rows whose values mostly fit another dtype, which chance seldom gives.
#include "cases.h"
#include "conversions.h"

void fuzz_convert(ndg_job *job) {
  const bool is_wide = one_in(4);
  const shape s = {2, {1 + draw_below(is_wide ? 4 : 600), 1 + draw_below(is_wide ? 20000 : 8)}};
  const ndg_dtype dtype = draw_real_dtype(), target = draw_real_dtype();
  tensor *x = draw_convertible(dtype, &s, target);
  const shape count = {1, {draw_below(is_wide ? 5 : one_in(8) ? 12000 : 300)}};
  tensor *indices = draw_indices(draw_index_dtype(), &count, s.sizes[0], STRIDED);
  if (!is_sound(x) || x->view.rank != 2 || !are_indices(indices) || indices->view.rank != 1) return;

  const ndg_rule rule = draw_rule();
  gather g;
  begin_gather(&g, x, &rule);
  add_pick(&g, indices, 0, 1);
  follow(&g, 0, add_axis(&g, size_on(indices, 0), NONE));
  add_x_axes(&g, 1, 2);
  g.converts_to = (int)target;
  judge(job, ndg_take(job, &x->view, &indices->view, &rule, &(int64_t){0}, 0), &g);
}
