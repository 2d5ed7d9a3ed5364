// ndg_count_repeats and ndg_repeats.
#include "cases.h"

static __int128 count_for(const tensor *counts, int64_t slice) {
  const int64_t bits = index_in_order(counts, length_of(counts) == 1 ? 0 : slice);
  return counts->view.dtype == NDG_UINT64 ? (__int128)(uint64_t)bits : bits;
}

// Checks the description of either operation. Returns whether it can run.
static bool judge_counts(const ndg_job *job, ndg_status described, const tensor *counts,
                         int64_t length, int64_t total) {
  bool valid = are_indices(counts) && counts->view.dtype != NDG_IOTA && length >= 0 &&
               length <= INT32_MAX && total >= 0 && total <= INT32_MAX &&
               length_of(counts) <= NDG_MAX_VISITS;
  if (valid && (counts->view.rank > 1 || (length_of(counts) != 1 && length_of(counts) != length))) {
    check_failure(job, described, NDG_NOT_A_LIST, 0);
    CHECK(ndg_report_of(job)->facts[1] == length);
    return false;
  }
  valid &= length > 0 || total == 0;
  return judge_description(job, described, valid, NDG_INT32, &(shape){1, {total}}, 0);
}

// Checks how the count has ended. Returns the total, or NONE if the counts have none.
static int64_t judge_total(const ndg_job *job, ndg_status ended, const tensor *counts,
                           int64_t length) {
  __int128 total = 0;
  for (int64_t i = 0; i < length_of(counts); i++) {
    const __int128 count = count_for(counts, i);
    total += count * (length_of(counts) == 1 ? length : 1);
    if (count >= 0 && total <= INT32_MAX) continue;
    check_failure(job, ended, count < 0 ? NDG_NEGATIVE_COUNT : NDG_SUM_OVERFLOW, i);
    CHECK(count >= 0 || ndg_report_of(job)->facts[1] == count);
    return NONE;
  }
  CHECK(ended == NDG_OK && ndg_report_of(job)->count == total);
  return (int64_t)total;
}

static int64_t count_repeats(ndg_job *job, tensor *counts, int64_t length) {
  if (!judge_counts(job, ndg_count_repeats(job, &counts->view, length), counts, length, 0))
    return NONE;
  host h = {.inputs = {counts}, .input_count = 1};
  const ndg_status status = run_if_short(job, &h, (double)length_of(counts));
  return status == UNFINISHED || h.meddles ? NONE : judge_total(job, status, counts, length);
}

void fuzz_repeats(ndg_job *job) {
  const int64_t slices = one_in(16) ? 0 : draw_size(), length = spoil(slices);
  const shape s = one_in(20)  ? draw_shape(draw_rank())
                  : one_in(4) ? (shape){one_in(2), {1}}
                              : (shape){1, {slices}};
  const int64_t most = 1 + draw_below(one_in(8) ? INT64_C(1) << draw_below(36) : 9);
  tensor *counts = draw_indices(one_in(30) ? draw_dtype() : draw_index_dtype(), &s, most, STRIDED);
  const int64_t counted = count_repeats(job, counts, length);

  const int64_t total =
      spoil(counted == NONE ? draw_size() : counted + (one_in(8) ? draw_below(5) - 2 : 0));
  if (!judge_counts(job, ndg_repeats(job, &counts->view, length, total), counts, length, total))
    return;
  host h = {.inputs = {counts}, .input_count = 1};
  const ndg_status status = run_if_short(job, &h, (double)length);
  if (status == UNFINISHED) return;
  CHECK(status == NDG_OK || status == NDG_INPUT_CHANGED);
  const int32_t *given = (const int32_t *)h.result;
  // Whatever the total and the counts, the positions are safe to take.
  for (int64_t i = 0; i < total && status == NDG_OK; i++) CHECK(given[i] >= 0 && given[i] < length);
  if (h.meddles || counted == NONE || total < counted) return;
  CHECK((status == NDG_OK) == (total == counted));
  for (int64_t slice = 0; slice < length && status == NDG_OK; slice++) {
    for (__int128 left = count_for(counts, slice); left > 0; left--) CHECK(*given++ == slice);
  }
}
