// ndg_search_sorted.
#include <string.h>

#include "cases.h"
#include "values.h"

typedef struct {
  long double value;
  int64_t bits;
} element;

static int compare_elements(const void *a, const void *b) {
  return order_of(((const element *)a)->value, ((const element *)b)->value, NDG_ASCENDING);
}

// Sorts each line where it lies. Lines that overlap, in storage or in the list, may end unsorted.
static void sort_lines(tensor *t) {
  const int64_t total = length_of(t), length = size_on(t, t->view.rank - 1);
  element *elements = allocate((size_t)total * sizeof *elements);
  int64_t at[NDG_MAX_RANK];
  for (int64_t i = 0; i < total; i++) {
    unravel(i, t->view.shape, t->view.rank, at);
    elements[i] = (element){value_at(t, at), index_at(t, at)};
  }
  for (int64_t i = 0; i < total; i += length)
    qsort(elements + i, (size_t)length, sizeof *elements, compare_elements);

  t->span = 12 * (uint64_t)total + 1;
  t->outlier_odds = UINT64_MAX;
  const size_t bytes = (size_t)t->span * sizeof(int64_t);
  int64_t *list = memset(allocate(bytes), 0, bytes);
  for (int64_t i = 0; i < total; i++) {
    unravel(i, t->view.shape, t->view.rank, at);
    list[(uint64_t)(position_at(t, at) - t->view.offset) % t->span] = elements[i].bits;
  }
  t->list = list;
  if (t->view.storage) read_elements(t, 0, t->view.length, t->view.storage);
}

static bool is_sorted(const long double *line, int64_t length) {
  for (int64_t i = 1; i < length; i++) {
    if (order_of(line[i - 1], line[i], NDG_ASCENDING) > 0) return false;
  }
  return true;
}

// In a sorted line, a place is right if its two neighbours are.
static void check_places(const tensor *sorted, const tensor *values, bool right,
                         const int32_t *given) {
  const int64_t length = size_on(sorted, sorted->view.rank - 1), lines = length_of(sorted) / length;
  const int64_t each = length_of(values) / lines;
  const long double *line = values_of(sorted), *sought = values_of(values);
  for (int64_t l = 0; l < lines; l++, line += length) {
    if (!is_sorted(line, length)) continue;
    for (int64_t i = l * each; i < (l + 1) * each; i++) {
      CHECK(given[i] == 0 || order_of(line[given[i] - 1], sought[i], NDG_ASCENDING) < right);
      CHECK(given[i] == length || order_of(line[given[i]], sought[i], NDG_ASCENDING) >= right);
    }
  }
}

static bool shares_leading_axes(const tensor *sorted, const tensor *values) {
  const int rank = sorted->view.rank;
  if (rank <= 1) return rank == 1;
  return values->view.rank == rank &&
         memcmp(sorted->view.shape, values->view.shape, (size_t)(rank - 1) * sizeof(int64_t)) == 0;
}

void fuzz_search(ndg_job *job) {
  shape s = one_in(3) ? (shape){1, {draw_below(one_in(8) ? 20000 : 300)}} : draw_shape(draw_rank());
  tensor *sorted = draw_values(&s);
  const bool is_short = are_numbers(sorted) && length_of(sorted) <= MOST_VISITS;
  if (is_short && !one_in(5)) sort_lines(sorted);
  if (s.rank <= 1 || one_in(20)) s = draw_shape(draw_rank());
  if (s.rank > 0) s.sizes[s.rank - 1] = draw_size();
  tensor *values = draw_values_near(sorted, &s);
  const bool right = one_in(2);
  const ndg_status described = ndg_search_sorted(job, &sorted->view, &values->view, right);

  const bool are_real = are_numbers(sorted) && are_numbers(values);
  const bool matches = are_real && shares_leading_axes(sorted, values);
  const int64_t count = are_real ? length_of(values) : 0;
  const int64_t length = are_real ? size_on(sorted, sorted->view.rank - 1) : 0;
  if (are_real && count <= NDG_MAX_VISITS) {
    CHECK(matches || described == NDG_LEADING_MISMATCH);
    if (matches && length > INT32_MAX) check_failure(job, described, NDG_LINE_TOO_LONG, length);
  }
  const shape result = shape_of(values);
  host h = {.inputs = {sorted, values}, .input_count = 2};
  if (!judge_description(job, described, matches && length <= INT32_MAX, NDG_INT32, &result,
                         (double)count) ||
      !succeeds(job, &h, (double)count))
    return;
  const int32_t *given = (const int32_t *)h.result;
  for (int64_t i = 0; i < count; i++) CHECK(given[i] >= 0 && given[i] <= length);
  if (is_short && count > 0 && length > 0 && !h.meddles) check_places(sorted, values, right, given);
}
