#include "values.h"

#include <math.h>

#include "cases.h"
#include "conversions.h"
#include "formats.h"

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

tensor *draw_keys(const shape *s) {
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

long double value_at(const tensor *x, const int64_t *at) {
  const ndg_dtype dtype = x->view.dtype;
  if (dtype == NDG_UINT64) return (long double)(uint64_t)index_at(x, at);
  if (dtype >= NDG_INT8 && dtype <= NDG_INT64) return (long double)index_at(x, at);
  if (dtype != NDG_FLOAT64) return number_at(x, position_at(x, at));
  double value = 0;
  read_elements(x, position_at(x, at), 1, (uint8_t *)&value);
  return value;
}

// Integers that a float cannot hold lie beside powers of two.
static tensor *draw_edges(const shape *s) {
  const int64_t count = 1 + draw_below(60);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) list[i] = edge_value(scramble(draw_bits()));
  return draw_listed((ndg_dtype)draw_below(NDG_UINT64 + 1), s, STRIDED, list, count);
}

tensor *draw_values(const shape *s) { return one_in(4) ? draw_edges(s) : draw_keys(s); }

tensor *draw_values_near(const tensor *other, const shape *s) {
  if (!are_numbers(other) || length_of(other) == 0 || one_in(6)) return draw_values(s);
  const ndg_dtype dtype = one_in(4) ? other->view.dtype : draw_real_dtype();
  const int64_t count = 1 + draw_below(one_in(2) ? 8 : 200);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) {
    int64_t at[NDG_MAX_RANK];
    unravel(one_in(2) ? i % length_of(other) : draw_below(length_of(other)), other->view.shape,
            other->view.rank, at);
    uint64_t bits = 0;
    // A value that does not fit gives the bits that a careless cast would.
    if (!convert_element(other, position_at(other, at), dtype, (uint8_t *)&bits))
      bits = one_in(2) ? (uint64_t)index_at(other, at) : draw_special(dtype);
    list[i] = (int64_t)(one_in(3) ? bits + draw_bits() % 3 - 1 : bits);
  }
  return draw_listed(dtype, s, STRIDED, list, count);
}

long double *values_of(const tensor *t) {
  const int64_t length = length_of(t);
  long double *values = allocate((size_t)length * sizeof *values);
  for (int64_t i = 0, at[NDG_MAX_RANK]; i < length; i++) {
    unravel(i, t->view.shape, t->view.rank, at);
    values[i] = value_at(t, at);
  }
  return values;
}

ndg_direction draw_direction(void) {
  const int64_t direction = one_in(2) ? NDG_DESCENDING + draw_aside(2) : NDG_ASCENDING;
  return (ndg_direction)(draw_aside(100) == 0 ? NDG_DESCENDING_NANS_LAST + 1 : direction);
}

bool is_direction(ndg_direction direction) {
  return (unsigned)direction <= NDG_DESCENDING_NANS_LAST;
}

int order_of(long double a, long double b, ndg_direction direction) {
  const int nans = (isnan(a) != 0) - (isnan(b) != 0);
  if (nans != 0) return direction == NDG_DESCENDING ? -nans : nans;
  return direction == NDG_ASCENDING ? (a > b) - (a < b) : (a < b) - (a > b);
}
