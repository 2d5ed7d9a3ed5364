// ndg_cumsum.
#include <string.h>

#include "cases.h"
#include "formats.h"
#include "values.h"

static ndg_dtype dtype_of_sums(ndg_dtype dtype) {
  if (dtype <= NDG_UINT32) return NDG_INT32;
  return dtype == NDG_FLOAT16 || dtype == NDG_BFLOAT16 ? NDG_FLOAT32 : dtype;
}

// In row-major order, a line has `length` elements that lie `gap` apart.
typedef struct {
  int64_t length, gap;
} lines;

static bool starts_line(lines l, int64_t ordinal) { return ordinal / l.gap % l.length == 0; }

static void check_integers(const ndg_job *job, ndg_status ended, const tensor *x, lines l,
                           const uint8_t *result) {
  const ndg_dtype dtype = dtype_of_sums(x->view.dtype);
  const size_t width = width_of(dtype);
  const __int128 range = (__int128)1 << 8 * width, least = dtype == NDG_UINT64 ? 0 : -range / 2;
  const int64_t count = length_of(x);
  const long double *values = values_of(x);
  __int128 *sums = allocate((size_t)count * sizeof *sums);
  for (int64_t i = 0; i < count; i++) {
    sums[i] = (__int128)values[i] + (starts_line(l, i) ? 0 : sums[i - l.gap]);
    if (sums[i] >= least && sums[i] < least + range) continue;
    check_failure(job, ended, NDG_SUM_OVERFLOW, i);
    return;
  }
  CHECK(ended == NDG_OK);
  for (int64_t i = 0; i < count; i++)
    CHECK(memcmp(result + (size_t)i * width, &sums[i], width) == 0);
}

// Each sum is the one before it plus an element, rounded once. A complex number has two parts.
static void check_floats(const tensor *x, lines l, const uint8_t *result) {
  const ndg_dtype dtype = x->view.dtype;
  const int parts = dtype >= NDG_COMPLEX64 ? 2 : 1;
  const ndg_dtype stored = dtype == NDG_COMPLEX64 ? NDG_FLOAT32 : parts == 2 ? NDG_FLOAT64 : dtype;
  const ndg_dtype summed = dtype_of_sums(stored);
  for (int64_t i = 0, count = length_of(x), at[NDG_MAX_RANK]; i < count; i++) {
    uint8_t element[16];
    unravel(i, x->view.shape, x->view.rank, at);
    read_elements(x, position_at(x, at), 1, element);
    for (int p = 0; p < parts; p++) {
      double sum = float_in(element, stored, p);
      if (!starts_line(l, i)) sum += float_in(result, summed, (i - l.gap) * parts + p);
      CHECK(are_same(float_in(result, summed, i * parts + p), round_to(summed, sum)));
    }
  }
}

static tensor *draw_terms(void) {
  const shape s = draw_shape(draw_rank());
  if (one_in(4)) return draw_values(&s);
  if (one_in(3)) return draw_numbers(draw_real_dtype(), &s, STRIDED);
  // Small terms overflow late, if at all.
  return one_in(2) ? draw_indices(draw_dtype(), &s, INT64_C(1) << draw_below(31), STRIDED)
                   : draw_data(draw_dtype(), &s);
}

void fuzz_cumsum(ndg_job *job) {
  tensor *x = draw_terms();
  const int rank = x->view.rank, least_rank = rank > 0 ? rank : 1;  // a 0-d x has one axis
  const bool flat = one_in(3);
  const int64_t given_axis = spell_axis(draw_axis(least_rank), least_rank);
  const int axis = flat ? 0 : read_axis(given_axis, least_rank);
  const ndg_status described = ndg_cumsum(job, &x->view, flat ? NULL : &given_axis);

  const int64_t count = is_mask(x) ? length_of(x) : 0;
  if (is_mask(x) && axis == NONE && count <= NDG_MAX_VISITS)
    check_failure(job, described, NDG_BAD_AXIS, given_axis);
  const shape s = flat || rank == 0 ? (shape){1, {count}} : shape_of(x);
  const ndg_dtype dtype = dtype_of_sums(x->view.dtype);
  if (!judge_description(job, described, is_mask(x) && axis != NONE, dtype, &s, (double)count))
    return;
  host h = {.inputs = {x}, .input_count = 1};
  const ndg_status status = run_if_short(job, &h, (double)count);
  if (status == UNFINISHED) return;
  const bool are_integers = dtype <= NDG_UINT64;
  CHECK(status == NDG_OK || (status == NDG_SUM_OVERFLOW && are_integers && count > 0));
  if (h.meddles || count == 0) return;
  const lines l = {s.sizes[axis], (int64_t)count_of(s.sizes + axis + 1, s.rank - axis - 1)};
  if (are_integers) {
    check_integers(job, status, x, l, h.result);
  } else {
    check_floats(x, l, h.result);
  }
}
