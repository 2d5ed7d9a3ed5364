// ndg_order.
#include <math.h>
#include <string.h>

#include "cases.h"
#include "formats.h"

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

// Bits at or beside those of a zero, an infinity, a NaN, or the end of an integer's range.
static uint64_t draw_special(ndg_dtype dtype) {
  static const uint64_t infinities[NDG_FLOAT64 + 1] = {[NDG_FLOAT16] = 0x7c00,
                                                       [NDG_BFLOAT16] = 0x7f80,
                                                       [NDG_FLOAT32] = 0x7f800000,
                                                       [NDG_FLOAT64] = 0x7ff0000000000000};
  const uint64_t sign = (uint64_t)one_in(2) << (8 * width_of(dtype) - 1);
  const uint64_t size = one_in(2) ? 0 : infinities[dtype];
  return sign + size + draw_bits() % 3 - 1;
}

// Any bits; or a few values, which tie; or values that climb or fall, and so keep beating the best
// so far, often by less than a float32 can tell.
static tensor *draw_keys(const shape *s) {
  // Only a float64 can lie beyond the range of the float32 that it is first compared as.
  const ndg_dtype dtype = one_in(4) ? NDG_FLOAT64 : draw_real_dtype();
  if (one_in(4)) return draw_data(one_in(4) ? draw_dtype() : dtype, s);
  const bool ties = one_in(3);
  const int64_t count =
      ties ? 1 + draw_below(40) : 1 + (int64_t)fmin(fabs(count_of(s->sizes, s->rank)), MOST_VISITS);
  const uint64_t first = one_in(3) ? draw_special(dtype) : draw_bits();
  const uint64_t step = UINT64_C(1) << draw_below(one_in(2) ? 1 : 7 * (int64_t)width_of(dtype));
  const uint64_t direction = one_in(2) ? 1 : UINT64_MAX, noise = UINT64_C(1)
                                                                 << draw_below(one_in(2) ? 1 : 20);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) {
    const uint64_t place = (uint64_t)i + scramble(first + (uint64_t)i) % noise;
    list[i] = (int64_t)(ties && one_in(2) ? draw_special(dtype) : first + direction * step * place);
  }
  return draw_listed(dtype, s, STRIDED, list, count);
}

// Exact for every dtype.
static long double value_at(const tensor *x, const int64_t *at) {
  const ndg_dtype dtype = x->view.dtype;
  if (dtype == NDG_UINT64) return (long double)(uint64_t)index_at(x, at);
  if (dtype >= NDG_INT8 && dtype <= NDG_INT64) return (long double)index_at(x, at);
  if (dtype != NDG_FLOAT64) return number_at(x, position_at(x, at));
  double value = 0;
  read_elements(x, position_at(x, at), 1, (uint8_t *)&value);
  return value;
}

typedef struct {
  long double *values;
  int64_t length;
  bool descending;
} line;

static bool is_less(long double a, long double b) { return a < b || (isnan(b) && !isnan(a)); }

static bool comes_before(const line *l, int64_t a, int64_t b) {
  if (is_less(l->values[a], l->values[b])) return !l->descending;
  return is_less(l->values[b], l->values[a]) ? l->descending : a < b;
}

// Positions are the first k if they are in order, and only k - 1 of the line come before the last.
static void check_line(const line *l, const int32_t *given, int64_t k) {
  for (int64_t i = 1; i < k; i++) CHECK(comes_before(l, given[i - 1], given[i]));
  int64_t before = 0;
  for (int64_t i = 0; i < l->length; i++) before += comes_before(l, i, given[k - 1]);
  CHECK(before == k - 1);
}

static void check_lines(const tensor *x, int axis, bool descending, const shape *result,
                        const int32_t *given) {
  const int last = result->rank - 1;
  const int64_t length = size_on(x, axis), k = result->sizes[last];
  const line l = {allocate((size_t)length * sizeof *l.values), length, descending};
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
  const bool descending = one_in(2);
  const bool valid = are_numbers(x) && axis != NONE && k >= 0 && length <= INT32_MAX;
  shape result = {0};
  for (int a = 0; a < rank; a++) {
    if (a != axis) result.sizes[result.rank++] = size_on(x, a);
  }
  result.sizes[result.rank++] = k < length ? k : length;
  const ndg_status described = ndg_order(job, &x->view, given_axis, k, descending);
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
  if (count > 0 && !h.meddles) check_lines(x, axis, descending, &result, given);
}
