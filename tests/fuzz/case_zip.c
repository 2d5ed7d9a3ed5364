// ndg_compare, ndg_logical and ndg_where, whose tensors broadcast together.
#include <string.h>

#include "cases.h"
#include "values.h"

// A shape that broadcasts to `whole`, but for now and then.
static shape draw_part(const shape *whole) {
  if (one_in(2)) return *whole;
  shape s = {.rank = one_in(2) ? whole->rank : (int)draw_below(whole->rank + 1)};
  for (int a = 0; a < s.rank; a++)
    s.sizes[a] = one_in(3) ? 1 : one_in(16) ? draw_size() : whole->sizes[whole->rank - s.rank + a];
  return s;
}

static int64_t size_from_end(const tensor *t, int back) { return size_on(t, t->view.rank - back); }

// Widens a shape of the highest rank to hold a tensor's too. Returns the axis that cannot, or NONE.
static int widen(shape *s, const tensor *t) {
  for (int a = s->rank - 1; a >= 0; a--) {
    const int64_t size = size_from_end(t, s->rank - a);
    if (s->sizes[a] == 1) s->sizes[a] = size;
    if (size != 1 && size != s->sizes[a]) return a;
  }
  return NONE;
}

// Checks the description and runs the job. Returns how many elements of the result are known.
static int64_t run_zip(ndg_job *job, ndg_status described, bool valid, ndg_dtype dtype, host *h) {
  shape s = {0};
  for (int i = 0; i < h->input_count && valid; i++) {
    while (s.rank < h->inputs[i]->view.rank) s.sizes[s.rank++] = 1;
  }
  for (int i = 0; i < h->input_count && valid; i++) {
    valid = widen(&s, h->inputs[i]) == NONE;
    if (valid) continue;
    // Any axis that does not broadcast may be named.
    const int64_t axis = ndg_report_of(job)->facts[0];
    CHECK(described == NDG_NO_BROADCAST && axis >= 0 && axis < s.rank);
  }
  const double count = count_of(s.sizes, s.rank);
  if (!judge_description(job, described, valid, dtype, &s, count)) return 0;
  return succeeds(job, h, count) && !h->meddles ? (int64_t)count : 0;
}

// Fills in and returns the coordinates in a tensor of an element of the result.
static const int64_t *place_in(const tensor *t, const ndg_job *job, int64_t ordinal, int64_t *at) {
  const ndg_report *report = ndg_report_of(job);
  unravel(ordinal, report->shape + report->rank - t->view.rank, t->view.rank, at);
  for (int a = 0; a < t->view.rank; a++) at[a] %= size_on(t, a);
  return at;
}

void fuzz_compare(ndg_job *job) {
  const shape whole = draw_shape(draw_rank()), of_a = draw_part(&whole), of_b = draw_part(&whole);
  tensor *first = draw_values(&of_a), *second = draw_values_near(first, &of_b);
  const bool swaps = one_in(2);
  tensor *a = swaps ? second : first, *b = swaps ? first : second;
  const ndg_relation relation = (ndg_relation)spoil(draw_below(NDG_NOT_EQUAL + 1));
  const bool valid = are_numbers(a) && are_numbers(b) && (unsigned)relation <= NDG_NOT_EQUAL;
  host h = {.inputs = {a, b}, .input_count = 2};
  const int64_t count =
      run_zip(job, ndg_compare(job, &a->view, relation, &b->view), valid, NDG_BOOL, &h);
  for (int64_t i = 0, at[NDG_MAX_RANK]; i < count; i++) {
    const long double x = value_at(a, place_in(a, job, i, at));
    const long double y = value_at(b, place_in(b, job, i, at));
    const bool holds[] = {
        [NDG_LESS] = (x < y),           [NDG_LESS_EQUAL] = (x <= y), [NDG_GREATER] = (x > y),
        [NDG_GREATER_EQUAL] = (x >= y), [NDG_EQUAL] = (x == y),      [NDG_NOT_EQUAL] = (x != y)};
    CHECK(h.result[i] == holds[relation]);
  }
}

// Keys have zeros of both signs, and NaNs.
static tensor *draw_truths(const shape *whole) {
  const shape s = draw_part(whole);
  return one_in(4) ? draw_keys(&s) : draw_mask(&s, STRIDED);
}

void fuzz_logical(ndg_job *job) {
  const shape whole = draw_shape(draw_rank());
  const ndg_connective connective = (ndg_connective)spoil(draw_below(NDG_NOT + 1));
  const bool is_unary = (connective == NDG_NOT) != one_in(50);
  tensor *a = draw_truths(&whole), *b = is_unary ? a : draw_truths(&whole);
  const bool valid = is_mask(a) && is_mask(b) && (unsigned)connective <= NDG_NOT &&
                     is_unary == (connective == NDG_NOT);
  const ndg_status described = ndg_logical(job, &a->view, connective, is_unary ? NULL : &b->view);
  host h = {.inputs = {a, b}, .input_count = 2};
  const int64_t count = run_zip(job, described, valid, NDG_BOOL, &h);
  for (int64_t i = 0, at[NDG_MAX_RANK]; i < count; i++) {
    const bool x = is_true_at(a, place_in(a, job, i, at));
    const bool y = is_true_at(b, place_in(b, job, i, at));
    CHECK(h.result[i] == (is_unary ? !x : connective == NDG_AND ? x && y : x || y));
  }
}

void fuzz_where(ndg_job *job) {
  const shape whole = draw_shape(draw_rank()), of_a = draw_part(&whole), of_b = draw_part(&whole);
  const ndg_dtype dtype = draw_dtype();
  tensor *mask = draw_truths(&whole), *a = draw_data(dtype, &of_a);
  tensor *b = draw_data(one_in(30) ? draw_dtype() : dtype, &of_b);
  const bool valid = is_mask(mask) && is_mask(a) && is_mask(b) && a->view.dtype == b->view.dtype;
  const ndg_status described = ndg_where(job, &mask->view, &a->view, &b->view);
  host h = {.inputs = {mask, a, b}, .input_count = 3};
  const int64_t count = run_zip(job, described, valid, a->view.dtype, &h);
  const size_t width = width_of(a->view.dtype);
  for (int64_t i = 0, at[NDG_MAX_RANK]; i < count; i++) {
    const tensor *chosen = is_true_at(mask, place_in(mask, job, i, at)) ? a : b;
    uint8_t element[16];
    read_elements(chosen, position_at(chosen, place_in(chosen, job, i, at)), 1, element);
    CHECK(memcmp(h.result + (size_t)i * width, element, width) == 0);
  }
}
