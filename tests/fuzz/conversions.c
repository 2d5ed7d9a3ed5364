#include "conversions.h"

#include <math.h>
#include <string.h>

#include "formats.h"

static const struct {
  int64_t least;
  uint64_t greatest;
} LIMITS[] = {
    [NDG_BOOL] = {0, 1},
    [NDG_INT8] = {INT8_MIN, INT8_MAX},
    [NDG_UINT8] = {0, UINT8_MAX},
    [NDG_INT16] = {INT16_MIN, INT16_MAX},
    [NDG_UINT16] = {0, UINT16_MAX},
    [NDG_INT32] = {INT32_MIN, INT32_MAX},
    [NDG_UINT32] = {0, UINT32_MAX},
    [NDG_INT64] = {INT64_MIN, INT64_MAX},
    [NDG_UINT64] = {0, UINT64_MAX},
};

static bool is_within(ndg_dtype dtype, __int128 integer) {
  return integer >= LIMITS[dtype].least && integer <= LIMITS[dtype].greatest;
}

bool holds(ndg_dtype dtype, double number) {
  return fabs(number) < 0x1p100 && number == rint(number) && is_within(dtype, (__int128)number);
}

static __int128 integer_in(const uint8_t *element, ndg_dtype dtype) {
  uint64_t bits = 0;
  memcpy(&bits, element, width_of(dtype));
  if (dtype == NDG_BOOL) return bits != 0;
  return bits > LIMITS[dtype].greatest ? bits + 2 * (__int128)LIMITS[dtype].least : bits;
}

double number_in(const uint8_t *elements, ndg_dtype dtype, int64_t ordinal) {
  if (dtype >= NDG_FLOAT16) return float_in(elements, dtype, ordinal);
  return (double)integer_in(elements + (size_t)ordinal * width_of(dtype), dtype);
}

// The bits of a value that a float dtype holds.
static uint64_t bits_of_float(double value, ndg_dtype dtype) {
  union {
    uint64_t bits;
    float single;
    double wide;
  } as = {0};
  if (dtype == NDG_FLOAT64) as.wide = value;
  if (dtype != NDG_FLOAT64) as.single = (float)value;
  if (dtype != NDG_FLOAT16) return dtype == NDG_BFLOAT16 ? as.bits >> 16 : as.bits;
  const uint64_t sign = signbit(value) ? 0x8000 : 0;
  if (!isfinite(value)) return sign | (isnan(value) ? 0x7e00 : 0x7c00);
  const int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
  return sign | (((uint64_t)(exponent + 14) << 10) + (uint64_t)ldexp(fabs(value), 10 - exponent));
}

bool convert_element(const tensor *t, int64_t position, ndg_dtype dtype, uint8_t *out) {
  const ndg_dtype from = t->view.dtype;
  uint8_t element[8];
  read_elements(t, position, 1, element);
  uint64_t bits = 0;
  if (dtype >= NDG_FLOAT16) {
    bits = bits_of_float(converted_at(t, position, dtype), dtype);
  } else if (from >= NDG_FLOAT16) {
    if (!holds(dtype, float_in(element, from, 0))) return false;
    bits = (uint64_t)(__int128)float_in(element, from, 0);
  } else {
    if (!is_within(dtype, integer_in(element, from))) return false;
    bits = (uint64_t)integer_in(element, from);
  }
  memcpy(out, &bits, width_of(dtype));
  return true;
}

void check_bad_value(const ndg_bad_value *bad, const tensor *t, int64_t position, int64_t ordinal) {
  uint8_t element[8];
  read_elements(t, position, 1, element);
  CHECK(bad->position == ordinal && bad->dtype == t->view.dtype);
  CHECK(bad->dtype >= NDG_FLOAT16 ? are_same(bad->real, float_in(element, bad->dtype, 0))
                                  : bad->integer == (int64_t)integer_in(element, bad->dtype));
}

// The bits of an element that is near a limit of some dtype, or any number below one.
static uint64_t bits_near_limit(ndg_dtype dtype, uint64_t choice) {
  const int64_t edge = edge_value(choice);
  const int64_t number = choice >> 40 & 1 ? edge : edge / (int64_t)(1 + (choice >> 48) % 999);
  if (dtype < NDG_FLOAT16) return (uint64_t)number;
  static const double factors[] = {1, 1, 1, 1, 1, 2, 0.5, -0.0, INFINITY};
  const double factor = factors[(choice >> 20) % COUNT_OF(factors)];
  return bits_of_float(round_to(dtype, (double)number * factor), dtype);
}

tensor *draw_convertible(ndg_dtype dtype, const shape *s, ndg_dtype target) {
  const int64_t count = 1 + draw_below(one_in(2) ? 40 : 1500);
  const int64_t misfit_at = one_in(3) ? draw_below(count) : -1;
  int64_t *list = allocate((size_t)count * sizeof *list);
  uint64_t seed = draw_bits();
  for (int64_t i = 0; i < count; i++) {
    const tensor one = {
        .view.dtype = dtype, .list = &list[i], .span = 1, .outlier_odds = UINT64_MAX};
    // Some pairs of dtypes have no misfit.
    for (int tries = 0; tries < 50; tries++) {
      uint8_t converted[8];
      list[i] = (int64_t)bits_near_limit(dtype, scramble(seed++));
      if (convert_element(&one, 0, target, converted) == (i != misfit_at)) break;
      list[i] = 0;
    }
  }
  return draw_listed(dtype, s, STRIDED, list, count);
}
