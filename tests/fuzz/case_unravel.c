// ndg_unravel.
#include "cases.h"

static bool suits_unravel(const tensor *positions, const shape *s, const ndg_rule *rule) {
  for (int a = 0; a < s->rank; a++) {
    if (s->sizes[a] < 0 || s->sizes[a] > INT32_MAX) return false;
  }
  return are_indices(positions) && positions->view.dtype != NDG_IOTA && s->rank <= NDG_MAX_RANK &&
         count_of(s->sizes, s->rank) <= (double)NDG_MAX_SIZE && (unsigned)rule->mode <= NDG_FAST &&
         rule->mode != NDG_FILL && !rule->ignores;
}

void fuzz_unravel(ndg_job *job) {
  shape s = draw_shape(draw_rank()), result = draw_shape(draw_rank());
  for (int a = 0; a < s.rank; a++) s.sizes[a] = spoil(s.sizes[a]);
  const double size = count_of(s.sizes, s.rank);
  const int64_t length = size >= 0 && size <= (double)NDG_MAX_SIZE ? (int64_t)size : 1;
  tensor *positions = draw_indices(draw_index_dtype(), &result, length, STRIDED);
  const ndg_rule rule = draw_rule();
  const ndg_list list = {copy_of(s.sizes, (size_t)s.rank * sizeof(int64_t)), s.rank};
  const ndg_status described = ndg_unravel(job, &positions->view, &list, &rule);

  const bool valid = suits_unravel(positions, &s, &rule);
  const int64_t count = valid ? length_of(positions) : 0;
  result = valid ? shape_of(positions) : (shape){0};
  result.sizes[result.rank++] = s.rank;
  // Too many positions are refused before they are multiplied by the rank.
  const double visits = first_excess((double)count, (double)count * s.rank);
  if (!judge_description(job, described, valid, NDG_INT32, &result, visits)) return;
  host h = {.inputs = {positions}, .input_count = 1};
  const ndg_status status = run_if_short(job, &h, (double)count);
  if (status == UNFINISHED) return;
  CHECK(status == NDG_OK || status == NDG_BAD_INDEX);
  if (h.meddles) return;

  // The positions are judged as those of a take from a flattened tensor of that shape.
  gather g;
  begin_gather(&g, &(tensor){.view = {NULL, length, NDG_IOTA, s.rank, s.sizes, NULL, 0}}, &rule);
  add_pick(&g, positions, 0, s.rank)->flattened = true;
  if (!judge_indices(job, status, &g)) return;
  for (int64_t i = 0, at[NDG_MAX_RANK]; i < count; i++) {
    unravel(resolve(&g, g.pick, index_in_order(positions, i)), s.sizes, s.rank, at);
    for (int a = 0; a < s.rank; a++) CHECK(((const int32_t *)h.result)[i * s.rank + a] == at[a]);
  }
}
