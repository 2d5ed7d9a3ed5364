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

SPECIALISED void make_vectors(const uint8_t *from, size_t bytes, ndg_dtype common, uint8_t *to,
                              v128_t greatest) {
  const v128_t zero = BYTES_OF(0);
  for (size_t at = 0; at < bytes; at += 16) {
    const v128_t bits = wasm_v128_load(from + at);
    v128_t keys = wasm_v128_xor(bits, wasm_v128_not(greatest));
    if (is_float(common)) {
      const bool is_single = common == NDG_FLOAT32;
      const v128_t below = is_single ? wasm_f32x4_lt(bits, zero) : wasm_f64x2_lt(bits, zero);
      const v128_t nan = is_single ? wasm_f32x4_ne(bits, bits) : wasm_f64x2_ne(bits, bits);
      keys = wasm_v128_xor(wasm_v128_and(wasm_v128_or(bits, nan), greatest), below);
    }
    wasm_v128_store(to + at, keys);
  }
}

// For whole vectors of floats or unsigned integers.
HOT void make_keys(const uint8_t *from, size_t bytes, ndg_dtype common, uint8_t *to) {
  const v128_t greatest =
      hoisted(dtype_bytes(common) == 4 ? wasm_i32x4_splat(INT32_MAX) : wasm_i64x2_splat(INT64_MAX));
  switch (common) {
    case NDG_FLOAT32: make_vectors(from, bytes, NDG_FLOAT32, to, greatest); break;
    case NDG_FLOAT64: make_vectors(from, bytes, NDG_FLOAT64, to, greatest); break;
    default: make_vectors(from, bytes, NDG_UINT32, to, greatest); break;
  }
}

const uint8_t *ndgi_keys(ndgi_numbers numbers, ndg_dtype common, uint8_t *spare) {
  if (common == PAIRED) {
    make_pairs(numbers, (int64_t *)spare);
    return spare;
  }
  const uint8_t *wide = ndgi_widen(numbers, common, spare);
  if (is_signed(common)) return wide;
  const size_t bytes = numbers.count * dtype_bytes(common), whole = bytes / 16 * 16;
  make_keys(wide, whole, common, spare);
  if (whole == bytes) return spare;
  uint8_t tail[16] = {0};
  memcpy(tail, wide + whole, bytes - whole);
  make_keys(tail, sizeof tail, common, tail);
  memcpy(spare + whole, tail, bytes - whole);
  return spare;
}
