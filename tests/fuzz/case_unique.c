// ndg_unique.
#include <string.h>

#include "cases.h"
#include "values.h"

// An element, or a slice.
typedef struct {
  const long double *values;
  int64_t length;
} row;

static int compare_rows(const void *first, const void *second) {
  const row *a = first, *b = second;
  int order = 0;
  for (int64_t i = 0; i < a->length && order == 0; i++)
    order = order_of(a->values[i], b->values[i], NDG_ASCENDING);
  return order;
}

// The `count` slices on an axis, or the elements if that is NONE.
static const row *rows_of(const tensor *x, int axis, int64_t count) {
  const int64_t total = length_of(x), length = total / count;
  long double *values = allocate((size_t)total * sizeof *values);
  row *rows = allocate((size_t)count * sizeof *rows);
  for (int64_t r = 0; r < count; r++) rows[r] = (row){values + r * length, 0};
  for (int64_t i = 0, at[NDG_MAX_RANK]; i < total; i++) {
    unravel(i, x->view.shape, x->view.rank, at);
    const int64_t r = axis == NONE ? i : at[axis];
    values[r * length + rows[r].length++] = value_at(x, at);
  }
  return rows;
}

// The report must agree with the result, whatever the values were.
static void check_groups(const ndg_groups *groups, const int32_t *given, int64_t count,
                         bool sorted) {
  CHECK(groups->count >= 0 && groups->count <= count);
  const size_t bytes = (size_t)groups->count * sizeof(int32_t);
  int32_t *sizes = memset(allocate(bytes), 0, bytes);
  for (int64_t i = 0, seen = 0; i < count; i++) {
    CHECK(given[i] >= 0 && given[i] < groups->count);
    if (sizes[given[i]]++ == 0)
      CHECK(groups->firsts[given[i]] == i && (sorted || given[i] == seen++));
  }
  for (int64_t g = 0; g < groups->count; g++) CHECK(sizes[g] > 0 && groups->sizes[g] == sizes[g]);
}

// Each row equals the first of its group, and no two of those are equal.
static void check_rows(const row *rows, const ndg_groups *groups, const int32_t *given,
                       int64_t count, bool sorted) {
  for (int64_t i = 0; i < count; i++)
    CHECK(compare_rows(&rows[i], &rows[groups->firsts[given[i]]]) == 0);
  row *firsts = allocate((size_t)groups->count * sizeof *firsts);
  for (int64_t g = 0; g < groups->count; g++) firsts[g] = rows[groups->firsts[g]];
  if (!sorted) qsort(firsts, (size_t)groups->count, sizeof *firsts, compare_rows);
  for (int64_t g = 1; g < groups->count; g++) CHECK(compare_rows(&firsts[g - 1], &firsts[g]) < 0);
}

void fuzz_unique(ndg_job *job) {
  // Thousands of groups make the table grow.
  const shape s =
      one_in(10) ? (shape){2, {draw_below(6000), 1 + draw_below(3)}} : draw_shape(draw_rank());
  tensor *x = draw_values(&s);
  const bool flat = one_in(2), sorted = one_in(2);
  const int64_t given_axis = spell_axis(draw_axis(x->view.rank), x->view.rank);
  const int axis = flat ? NONE : read_axis(given_axis, x->view.rank);
  const ndg_status described = ndg_unique(job, &x->view, flat ? NULL : &given_axis, sorted);

  const bool has_rows = are_numbers(x) && (flat || axis != NONE);
  const int64_t total = has_rows ? length_of(x) : 0, count = flat ? total : size_on(x, axis);
  if (are_numbers(x) && !has_rows) check_failure(job, described, NDG_BAD_AXIS, given_axis);
  if (has_rows && count > INT32_MAX) check_failure(job, described, NDG_LINE_TOO_LONG, count);
  const shape result = flat ? shape_of(x) : (shape){1, {count}};
  host h = {.inputs = {x}, .input_count = 1};
  if (!judge_description(job, described, has_rows && count <= INT32_MAX, NDG_INT32, &result,
                         (double)total) ||
      !succeeds(job, &h, (double)total))
    return;
  const ndg_groups *groups = &ndg_report_of(job)->groups;
  const int32_t *given = (const int32_t *)h.result;
  check_groups(groups, given, count, sorted);
  if (count > 0 && !h.meddles) check_rows(rows_of(x, axis, count), groups, given, count, sorted);
}
