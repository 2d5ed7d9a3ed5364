// Whether numbers fit an integer dtype. Vectors pass over those that do, and a scalar loop goes on
// from there to find the first that does not.
#include "../base/indices.h"
#include "../base/simd.h"
#include "cast.h"

enum { STRETCH = 512 };  // the floats that are widened at once

// The greatest value of an integer dtype is 2^bits - 1.
static unsigned value_bits(ndg_dtype dtype) {
  return dtype == NDG_BOOL ? 1 : 8 * (unsigned)dtype_bytes(dtype) - is_signed(dtype);
}

bool ndgi_always_fits(ndg_dtype from, ndg_dtype to) {
  if (from == to || is_float(to)) return true;
  return !is_float(from) && value_bits(from) <= value_bits(to) &&
         (is_signed(to) || !is_signed(from));
}

// An integer fits if its high bits are zeros or, where it may be negative, if each equals the bit
// below it. Neither test needs to know where a lane ends, so one loop serves every width.
static size_t count_fitting_integers(ndgi_numbers from, ndg_dtype dtype) {
  const size_t width = dtype_bytes(from.dtype);
  const bool keeps_sign = is_signed(from.dtype) && is_signed(dtype);
  const uint64_t lane = UINT64_MAX >> (64 - 8 * width), below = keeps_sign ? UINT64_MAX : 0;
  const size_t low_bits = min_size(value_bits(from.dtype), value_bits(dtype)) + keeps_sign;
  const uint64_t high_bits = (UINT64_MAX << low_bits & lane) * (UINT64_MAX / lane);

  const v128_t belows = wasm_i64x2_splat((int64_t)below),
               highs = wasm_i64x2_splat((int64_t)high_bits);
  size_t at = 0;
  for (; at + 64 <= from.count * width; at += 64) {
    v128_t found = wasm_i64x2_splat(0);
    UNROLLED
    for (size_t v = 0; v < 64; v += 16) {
      const v128_t lanes = wasm_v128_load(from.first + at + v);
      found = wasm_v128_or(found,
                           wasm_v128_xor(lanes, wasm_v128_and(wasm_i64x2_shl(lanes, 1), belows)));
    }
    if (wasm_v128_any_true(wasm_v128_and(found, highs))) break;
  }
  for (; at < from.count * width; at += width) {
    const uint64_t bits = (uint64_t)ndgi_read_index(from.first + at, from.dtype);
    if ((bits ^ (bits << 1 & below)) & high_bits & lane) break;
  }
  return at / width;
}

static size_t count_fitting_doubles(const double *doubles, size_t count, ndg_dtype dtype) {
  const double end = 2 * (double)(UINT64_C(1) << (value_bits(dtype) - 1));
  const double least = is_signed(dtype) ? -end : 0;
  const v128_t ends = wasm_f64x2_splat(end), leasts = wasm_f64x2_splat(least);
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    v128_t fits = wasm_i64x2_splat(-1);
    UNROLLED
    for (size_t v = 0; v < 8; v += 2) {
      const v128_t two = wasm_v128_load(doubles + i + v);
      const v128_t inside = wasm_v128_and(wasm_f64x2_ge(two, leasts), wasm_f64x2_lt(two, ends));
      fits = wasm_v128_and(fits, wasm_v128_and(inside, wasm_f64x2_eq(two, wasm_f64x2_floor(two))));
    }
    if (!wasm_i32x4_all_true(fits)) break;
  }
  while (i < count && doubles[i] >= least && doubles[i] < end &&
         doubles[i] == __builtin_floor(doubles[i]))
    i++;
  return i;
}

static size_t count_fitting_floats(ndgi_numbers from, ndg_dtype dtype) {
  if (from.dtype == NDG_FLOAT64)
    return count_fitting_doubles((const double *)from.first, from.count, dtype);
  for (size_t done = 0; done < from.count; done += STRETCH) {
    double doubles[STRETCH];
    const ndgi_numbers stretch = part_of(from, done, STRETCH);
    ndgi_cast(stretch, (uint8_t *)doubles, NDG_FLOAT64);
    const size_t fitting = count_fitting_doubles(doubles, stretch.count, dtype);
    if (fitting < stretch.count) return done + fitting;
  }
  return from.count;
}

ndg_status ndgi_check_fit(ndgi_numbers from, ndg_dtype dtype, int64_t position,
                          ndg_bad_value *bad) {
  if (ndgi_always_fits(from.dtype, dtype)) return NDG_OK;
  const size_t fitting = is_float(from.dtype) ? count_fitting_floats(from, dtype)
                                              : count_fitting_integers(from, dtype);
  if (fitting == from.count) return NDG_OK;
  const ndgi_numbers value = part_of(from, fitting, 1);
  *bad = (ndg_bad_value){.position = position + (int64_t)fitting, .dtype = from.dtype};
  if (is_float(from.dtype)) {
    ndgi_cast(value, (uint8_t *)&bad->real, NDG_FLOAT64);
  } else {
    bad->integer = ndgi_read_index(value.first, from.dtype);
  }
  return NDG_BAD_VALUE;
}
