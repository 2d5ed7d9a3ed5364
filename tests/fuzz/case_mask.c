// ndg_count, ndg_argwhere and ndg_compress.
#include "cases.h"

void fuzz_count(ndg_job *job) {
  const shape s = draw_shape(draw_rank());
  tensor *mask = draw_mask(&s, STRIDED);
  const ndg_status status = ndg_count(job, &mask->view);
  CHECK(is_mask(mask) || status >= NDG_BAD_ARGUMENT);
  if (!is_mask(mask)) return;
  // The entries are walked as positions of 4 bytes, which have a limit of their own.
  const int64_t visits = distinct_length_of(mask);
  if (visits > NDG_MAX_SIZE / 4) CHECK(status == NDG_SIZE_LIMIT);
  if (visits > NDG_MAX_SIZE / 4 || !judge_visits(job, status, (double)visits)) return;
  int64_t count = 0;
  const bool visited = find_trues(mask, &count) != NULL;
  // A count has no elements to write to.
  const ndg_tensor scalar = {.length = 1, .dtype = mask->view.dtype};
  CHECK(ndg_write(job, &scalar, NDG_REPLACE, NDG_WRAPPING, true, false) == NDG_BAD_ARGUMENT);
  CHECK(ndg_run(job, NULL, NULL) == NDG_BAD_ARGUMENT && ndg_count(job, &mask->view) == NDG_OK);
  if (refuses_conversion(job)) return;
  host h = {0};
  add_input(&h, mask);
  const ndg_status last = run_job(job, &h, visited ? INT64_MAX : 0);
  if (last != UNFINISHED) CHECK(last == NDG_OK && ndg_report_of(job)->count == count);
}

static bool suits_argwhere(const tensor *mask, int64_t kept) {
  if (!is_mask(mask) || kept < 0 || kept > length_of(mask)) return false;
  for (int a = 0; a < mask->view.rank; a++) {
    if (size_on(mask, a) > INT32_MAX) return false;
  }
  return length_of(mask) <= NDG_MAX_SIZE / (int64_t)width_of(mask->view.dtype);
}

void fuzz_argwhere(ndg_job *job) {
  // The coordinates of the first shape take more than one delivery.
  const shape s = one_in(40) ? (shape){3, {3, 1 + draw_below(9), 4000}} : draw_shape(draw_rank());
  tensor *mask = draw_mask(&s, STRIDED);
  const int rank = mask->view.rank;
  const int64_t kept = is_mask(mask) ? draw_kept(mask) : 0;
  const bool valid = suits_argwhere(mask, kept);
  if (!judge_description(job, ndg_argwhere(job, &mask->view, kept), valid, NDG_INT32,
                         &(shape){2, {kept, rank}}, valid ? (double)length_of(mask) : 0) ||
      refuses_conversion(job))
    return;
  int64_t count = 0;
  const int64_t *trues = find_trues(mask, &count);
  host h = {.result = trues ? new_result(job) : NULL, .meddles = one_in(16)};
  add_input(&h, mask);
  const ndg_status status = run_job(job, &h, trues ? INT64_MAX : 0);
  if (trues == NULL || status == UNFINISHED) return;
  CHECK(status == NDG_OK || status == NDG_INPUT_CHANGED);
  if (h.meddles) return;
  // For an empty result the mask is not read.
  CHECK((status == NDG_OK) == (kept == count || kept * rank == 0));
  const int32_t *given = (const int32_t *)h.result;
  for (int64_t i = 0; status == NDG_OK && i < kept; i++) {
    int64_t at[NDG_MAX_RANK];
    unravel(trues[i], mask->view.shape, rank, at);
    for (int a = 0; a < rank; a++) CHECK(given[i * rank + a] == at[a]);
  }
}

void fuzz_compress(ndg_job *job) {
  tensor *x = draw_x();
  const bool flat = one_in(3);
  const int rank = x->view.rank, least_rank = rank > 0 ? rank : 1;  // a 0-d x has one axis
  const int64_t given = spell_axis(draw_axis(least_rank), least_rank);
  const int axis = flat ? 0 : read_axis(given, least_rank), axes = flat || rank == 0 ? rank : 1;
  gather g;
  begin_gather(&g, x, &(ndg_rule){.mode = NDG_RAISE});
  g.valid &= axis != NONE;
  const int64_t length = g.valid ? (int64_t)count_of(x->view.shape + axis, axes) : 1;
  const int64_t longest = one_in(4) ? NDG_MAX_SIZE : length + 20;
  tensor *mask = draw_mask(&(shape){1, {one_in(4) ? draw_below(longest) : length}}, STRIDED);
  g.valid &= is_mask(mask) && mask->view.rank == 1;
  int64_t kept = 0;
  if (g.valid) {
    add_x_axes(&g, 0, axis);
    kept = add_mask(&g, mask, axis, axes);
    g.pick->flattened = flat;
    add_x_axes(&g, axis + axes, rank);
  }
  judge(job, ndg_compress(job, &x->view, &mask->view, kept, flat ? NULL : &given), &g);
}

// Long enough that one value written under the mask is blended, perhaps in several stretches.
void fuzz_compress_long(ndg_job *job) {
  static const int64_t axis = 0;
  const int64_t length = draw_below(one_in(16) ? 100000 : 5000);
  const shape s = {2, {length, one_in(2) ? 1 : 1 + draw_below(4)}};
  gather g;
  begin_gather(&g, draw_data(draw_dtype(), &s), &(ndg_rule){.mode = NDG_RAISE});
  tensor *mask = draw_mask(&(shape){1, {length}}, ROW_MAJOR);
  if (!g.valid || g.x->view.rank != 2 || !is_mask(mask) || mask->view.rank != 1) return;
  const int64_t kept = add_mask(&g, mask, 0, 1);
  add_x_axes(&g, 1, 2);
  judge(job, ndg_compress(job, &g.x->view, &mask->view, kept, &axis), &g);
}

// A broadcast mask keeps all of its axis or none. A count between the two splits a run, which once
// left part of the result unwritten, and which chance seldom gives.
void fuzz_compress_broadcast(ndg_job *job) {
  static const int64_t axis = 0, stride = 0;
  const int64_t length = 2 + draw_below(8), kept = draw_below(length + 1);
  uint8_t truth = one_in(2);
  tensor mask = {.view = {one_in(2) ? &truth : NULL, 1, NDG_BOOL, 1, &length, &stride, 0},
                 .low = truth,
                 .span = 1,
                 .outlier_odds = UINT64_MAX};
  gather g;
  begin_gather(&g, draw_data(draw_dtype(), &(shape){1, {length}}), &(ndg_rule){.mode = NDG_RAISE});
  if (!g.valid || g.x->view.rank != 1) return;
  add_counted_mask(&g, &mask, 0, 1, kept);
  judge(job, ndg_compress(job, &g.x->view, &mask.view, kept, &axis), &g);
}
