#include "keys.h"

#include "../base/simd.h"

static bool holds(ndg_dtype wide, ndg_dtype dtype) {
  if (wide == NDG_FLOAT32) return fits_float(dtype);
  if (wide == NDG_FLOAT64) return is_float(dtype) || dtype_bytes(dtype) < 8;
  return ndgi_always_fits(dtype, wide);
}

__attribute__((minsize)) ndg_dtype ndgi_common_dtype(ndg_dtype a, ndg_dtype b) {
  static const uint8_t WIDE[] = {NDG_INT32, NDG_UINT32, NDG_FLOAT32,
                                 NDG_INT64, NDG_UINT64, NDG_FLOAT64};
  for (size_t i = 0; i < sizeof WIDE; i++) {
    if (holds(WIDE[i], a) && holds(WIDE[i], b)) return WIDE[i];
  }
  return PAIRED;
}

const uint8_t *ndgi_widen(ndgi_numbers numbers, ndg_dtype dtype, uint8_t *spare) {
  if (numbers.dtype == dtype) return numbers.first;
  ndgi_cast(numbers, spare, dtype);
  return spare;
}

static int64_t key_of_double(double value) {
  const union {
    double value;
    int64_t bits;
  } number = {value + 0.0};  // -0 becomes 0
  return __builtin_isnan(value) ? INT64_MAX : number.bits ^ (number.bits >> 63 & INT64_MAX);
}

static void make_pairs(ndgi_numbers numbers, int64_t *pairs) {
  const bool is_long = is_integer(numbers.dtype) && dtype_bytes(numbers.dtype) == 8;
  // Going backwards, no pair overwrites a double that has yet to be read.
  ndgi_cast(numbers, (uint8_t *)pairs, NDG_FLOAT64);
  for (size_t i = numbers.count; i-- > 0;) {
    double nearest;
    memcpy(&nearest, pairs + i, sizeof nearest);
    int64_t rest = 0;
    if (is_long) {
      const double size = __builtin_fabs(nearest);
      const uint64_t bits = size < 0x1p64 ? (uint64_t)size : 0;
      rest = (int64_t)(((const uint64_t *)numbers.first)[i] - (nearest < 0 ? -bits : bits));
    }
    pairs[2 * i] = key_of_double(nearest);
    pairs[2 * i + 1] = rest;
  }
}

// For floats or unsigned integers. Those of a tail are done one at a time.
HOT void make_keys(const uint8_t *from, size_t bytes, ndg_dtype common, uint8_t *to) {
  const size_t width = dtype_bytes(common);
  const v128_t zero = BYTES_OF(0);
  const v128_t greatest = width == 4 ? wasm_i32x4_splat(INT32_MAX) : wasm_i64x2_splat(INT64_MAX);
  for (size_t at = 0; at < bytes;) {
    const size_t piece = at + 16 <= bytes ? 16 : width;
    v128_t keys = piece == 16 ? wasm_v128_load(from + at) : load_piece(from + at, width == 4 ? 4 : 8);
    v128_t is_negative, is_number;
    if (common == NDG_FLOAT32) {
      keys = wasm_f32x4_add(keys, zero);
      is_negative = wasm_f32x4_lt(keys, zero), is_number = wasm_f32x4_eq(keys, keys);
    } else if (common == NDG_FLOAT64) {
      keys = wasm_f64x2_add(keys, zero);
      is_negative = wasm_f64x2_lt(keys, zero), is_number = wasm_f64x2_eq(keys, keys);
    } else {
      keys = wasm_v128_xor(keys, wasm_v128_not(greatest));
      is_negative = zero, is_number = wasm_v128_not(zero);
    }
    keys = wasm_v128_bitselect(wasm_v128_xor(keys, wasm_v128_and(is_negative, greatest)), greatest,
                               is_number);
    store_piece(to + at, keys, piece == 16 ? 16 : width == 4 ? 4 : 8);
    at += piece;
  }
}

const uint8_t *ndgi_keys(ndgi_numbers numbers, ndg_dtype common, uint8_t *spare) {
  if (common == PAIRED) {
    make_pairs(numbers, (int64_t *)spare);
    return spare;
  }
  const uint8_t *wide = ndgi_widen(numbers, common, spare);
  if (is_signed(common)) return wide;
  make_keys(wide, numbers.count * dtype_bytes(common), common, spare);
  return spare;
}
