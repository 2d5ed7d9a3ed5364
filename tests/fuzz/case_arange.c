// ndg_arange.
#include "cases.h"

static int64_t draw_number(void) {
  return one_in(3) ? edge_value(scramble(draw_bits())) : draw_below(41) - 20;
}

static bool is_size(int64_t value) { return value >= -NDG_MAX_SIZE && value <= NDG_MAX_SIZE; }

// How many values come before `stop`.
static int64_t count_before(int64_t start, int64_t stop, int64_t step) {
  const int64_t count = (stop - start + step - (step > 0 ? 1 : -1)) / step;
  return count > 0 ? count : 0;
}

void fuzz_arange(ndg_job *job) {
  const int64_t start = draw_number(), step = draw_number();
  const uint64_t end =
      (uint64_t)start + (uint64_t)step * (uint64_t)draw_size() + draw_bits() % 3 - 1;
  const int64_t stop = one_in(4) ? draw_number() : (int64_t)end;
  const ndg_status described = ndg_arange(job, start, stop, step);
  if (!is_size(start) || !is_size(stop) || !is_size(step) || step == 0) {
    CHECK(described == NDG_BAD_ARGUMENT);
    return;
  }
  const int64_t count = count_before(start, stop, step);
  const int64_t beyond = step > 0 ? INT32_MAX + INT64_C(1) : INT32_MIN - INT64_C(1);
  const int64_t fitting = start == (int32_t)start ? count_before(start, beyond, step) : 0;
  if (fitting < count) {
    const ndg_bad_value *bad = &ndg_report_of(job)->bad_value;
    CHECK(described == NDG_BAD_VALUE && bad->dtype == NDG_INT64);
    CHECK(bad->position == fitting && bad->integer == start + fitting * step);
    return;
  }
  host h = {0};
  if (!judge_description(job, described, true, NDG_INT32, &(shape){1, {count}}, (double)count) ||
      !succeeds(job, &h, (double)count))
    return;
  for (int64_t i = 0; i < count; i++) CHECK(((const int32_t *)h.result)[i] == start + i * step);
}
