// ndg_order_by.
#include "cases.h"
#include "values.h"

enum { MOST_COLUMNS = 4 };

// The keys take the columns in turn, so that there can be many keys.
static void check_order(const host *h, const ndg_sort_key *keys, int count, int64_t length) {
  const long double *columns[MOST_COLUMNS] = {0};
  for (int c = 0; c < h->input_count; c++) columns[c] = values_of(h->inputs[c]);
  const int32_t *given = (const int32_t *)h->result;
  for (int64_t i = 1; i < length; i++) {
    int order = 0;
    for (int k = 0; k < count && order == 0; k++) {
      const long double *column = columns[k % h->input_count];
      order = order_of(column[given[i - 1]], column[given[i]], keys[k].direction);
    }
    CHECK(order != 0 ? order < 0 : given[i - 1] < given[i]);
  }
}

// Checks that the first wrong key is refused. Returns whether there is none.
static bool judge_keys(const ndg_job *job, ndg_status described, const host *h,
                       const ndg_sort_key *keys, int count) {
  if (count < 1 || count > NDG_MAX_SORT_KEYS) return false;
  const int64_t length = size_on(h->inputs[0], 0);
  for (int k = 0; k < count; k++) {
    const tensor *t = h->inputs[k % h->input_count];
    if (!are_numbers(t) || !is_direction(keys[k].direction)) return false;
    if (t->view.rank == 1 && size_on(t, 0) == length) continue;
    check_failure(job, described, NDG_NOT_A_LIST, k);
    CHECK(ndg_report_of(job)->facts[1] == (t->view.rank == 1 ? length : -1));
    return false;
  }
  if (length > INT32_MAX) check_failure(job, described, NDG_LINE_TOO_LONG, length);
  return length <= INT32_MAX;
}

void fuzz_order_by(ndg_job *job) {
  const shape s = {1, {one_in(16) ? draw_below(20000) : one_in(2) ? draw_below(200) : draw_size()}};
  host h = {.input_count = 1 + (int)draw_below(MOST_COLUMNS)};
  ndg_direction directions[MOST_COLUMNS] = {0};
  for (int c = 0; c < h.input_count; c++) {
    const shape own = one_in(40) ? draw_shape(draw_rank()) : s;
    h.inputs[c] = one_in(4) ? draw_mask(&own, STRIDED) : draw_values(&own);
    directions[c] = draw_direction();
  }
  const int count = one_in(50) ? 0 : one_in(30) ? NDG_MAX_SORT_KEYS + one_in(2) : h.input_count;
  ndg_sort_key *keys = allocate((size_t)count * sizeof *keys);
  for (int k = 0; k < count; k++)
    keys[k] = (ndg_sort_key){&h.inputs[k % h.input_count]->view, directions[k % h.input_count]};

  const ndg_status described = ndg_order_by(job, keys, count);
  const bool valid = judge_keys(job, described, &h, keys, count);
  const int64_t length = size_on(h.inputs[0], 0);
  if (!judge_description(job, described, valid, NDG_INT32, &(shape){1, {length}}, (double)length) ||
      !succeeds(job, &h, (double)length * count))
    return;
  for (int64_t i = 0; i < length; i++) CHECK(((const uint32_t *)h.result)[i] < length);
  if (!h.meddles) check_order(&h, keys, count, length);
}
