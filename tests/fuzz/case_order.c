// ndg_order.
#include <string.h>

#include "cases.h"
#include "values.h"

// The longest lines need extra memory.
#define MOST_ORDERED (1 << 20)

static shape draw_lines(void) {
  if (one_in(300)) return (shape){1, {(1 << 19) + draw_below(999)}};
  if (one_in(3)) return draw_shape(draw_rank());
  const int64_t length = draw_below(INT64_C(1) << (one_in(30) ? 17 : 5 + draw_below(9)));
  const int64_t lines = 1 + draw_below(one_in(8) ? 30000 / (length + 1) : 3);
  return one_in(4) ? (shape){2, {length, lines}} : (shape){2, {lines, length}};
}

static int longest_axis(const tensor *x) {
  int longest = 0;
  for (int a = 1; a < x->view.rank; a++)
    longest = size_on(x, a) > size_on(x, longest) ? a : longest;
  return longest;
}

typedef struct {
  long double *values;
  int64_t length;
  ndg_direction direction;
} line;

static bool comes_before(const line *l, int64_t a, int64_t b) {
  const int order = order_of(l->values[a], l->values[b], l->direction);
  return order != 0 ? order < 0 : a < b;
}

// Positions are the first k if they are in order, and only k - 1 of the line come before the last.
static void check_line(const line *l, const int32_t *given, int64_t k) {
  for (int64_t i = 1; i < k; i++) CHECK(comes_before(l, given[i - 1], given[i]));
  int64_t before = 0;
  for (int64_t i = 0; i < l->length; i++) before += comes_before(l, i, given[k - 1]);
  CHECK(before == k - 1);
}

static void check_lines(const tensor *x, int axis, ndg_direction direction, const shape *result,
                        const int32_t *given) {
  const int last = result->rank - 1;
  const int64_t length = size_on(x, axis), k = result->sizes[last];
  const line l = {allocate((size_t)length * sizeof *l.values), length, direction};
  for (int64_t i = 0; i < length_of(x) / length; i++) {
    int64_t at[NDG_MAX_RANK];
    unravel(i, result->sizes, last, at);
    memmove(at + axis + 1, at + axis, (size_t)(last - axis) * sizeof *at);
    for (at[axis] = 0; at[axis] < length; at[axis]++) l.values[at[axis]] = value_at(x, at);
    check_line(&l, given + i * k, k);
  }
}

static int64_t draw_k(int64_t length) {
  if (length < 0 || one_in(4)) return INT64_MAX;
  // Near an eighth of the length, selecting gives way to sorting.
  if (one_in(4)) return length / 8 - draw_below(length < 48 ? 1 : 6);
  return draw_below(one_in(4) ? length : one_in(2) ? 60 : 8);
}

void fuzz_order(ndg_job *job) {
  const shape s = draw_lines();
  tensor *x = draw_keys(&s);
  const int rank = x->view.rank;
  const int64_t given_axis = spell_axis(one_in(4) ? draw_axis(rank) : longest_axis(x), rank);
  const int axis = read_axis(given_axis, rank);
  const int64_t length = size_on(x, axis), k = spoil(draw_k(length));
  const ndg_direction direction = draw_direction();
  const bool valid =
      are_numbers(x) && axis != NONE && k >= 0 && length <= INT32_MAX && is_direction(direction);
  shape result = {0};
  for (int a = 0; a < rank; a++) {
    if (a != axis) result.sizes[result.rank++] = size_on(x, a);
  }
  result.sizes[result.rank++] = k < length ? k : length;
  const ndg_status described = ndg_order(job, &x->view, given_axis, k, direction);
  const double visits = valid && k > 0 ? (double)length_of(x) : 0;
  if (!judge_description(job, described, valid, NDG_INT32, &result, visits) ||
      refuses_conversion(job))
    return;

  // Even one step may read all of x.
  const bool finishes = length_of(x) <= (rank == 1 ? MOST_ORDERED : 2 * MOST_VISITS);
  host h = {.result = finishes ? new_result(job) : NULL, .meddles = one_in(16)};
  add_input(&h, x);
  const ndg_status status = run_job(job, &h, finishes ? INT64_MAX : 0);
  if (!finishes || status == UNFINISHED) return;
  CHECK(status == NDG_OK);
  const int32_t *given = (const int32_t *)h.result;
  const int64_t count = ndg_report_of(job)->count;
  for (int64_t i = 0; i < count; i++) CHECK(given[i] >= 0 && given[i] < length);
  if (count > 0 && !h.meddles) check_lines(x, axis, direction, &result, given);
}
