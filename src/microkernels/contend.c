#include "contend.h"

#include "../base/simd.h"

enum { WHOLE_GROUP = (1 << CONTEST_GROUP) - 1 };

SPECIALISED v128_t lanes_above(const uint8_t *at, ndg_dtype dtype, v128_t flip, v128_t limit) {
  const v128_t values = wasm_v128_xor(wasm_v128_load(at), flip);
  return dtype == NDG_FLOAT32   ? wasm_f32x4_gt(values, limit)
         : dtype == NDG_FLOAT64 ? wasm_f64x2_gt(values, limit)
         : dtype == NDG_INT32   ? wasm_i32x4_gt(values, limit)
                                : wasm_i64x2_gt(values, limit);
}

SPECIALISED unsigned skip_groups(ndgi_numbers values, size_t *at, ndg_dtype dtype, v128_t flip,
                                 v128_t limit) {
  const size_t width = dtype_bytes(dtype);
  size_t i = *at;
  for (; i + CONTEST_GROUP <= values.count; i += CONTEST_GROUP) {
    v128_t fours[4];
    UNROLLED
    for (size_t v = 0; v < 4; v++) {
      const uint8_t *four = values.first + (i + 4 * v) * width;
      fours[v] = lanes_above(four, dtype, flip, limit);
      if (width == 8)
        fours[v] = wasm_i16x8_narrow_i32x4(fours[v], lanes_above(four + 16, dtype, flip, limit));
    }
    const unsigned above = wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8(
        wasm_i16x8_narrow_i32x4(fours[0], fours[1]), wasm_i16x8_narrow_i32x4(fours[2], fours[3])));
    if (above != WHOLE_GROUP) return *at = i, above ^ WHOLE_GROUP;
  }
  *at = i;
  return (1U << (values.count - i)) - 1;
}

__attribute__((noinline)) unsigned ndgi_find_contenders(ndgi_numbers values, size_t *at,
                                                        int64_t flip, int64_t limit) {
  const bool is_long = dtype_bytes(values.dtype) == 8, are_floats = is_float(values.dtype);
  const int64_t sign = is_long ? INT64_MIN : INT32_MIN;
  // Beyond the infinities this gives a NaN, which no value is above.
  limit = min64(max64(limit, sign + are_floats), ~sign);
  if (are_floats && limit < 0) limit = -limit | sign;
  if (is_long) {
    const v128_t flips = wasm_i64x2_splat(flip), limits = wasm_i64x2_splat(limit);
    return are_floats ? skip_groups(values, at, NDG_FLOAT64, flips, limits)
                      : skip_groups(values, at, NDG_INT64, flips, limits);
  }
  const v128_t flips = wasm_i32x4_splat((int32_t)flip), limits = wasm_i32x4_splat((int32_t)limit);
  return are_floats ? skip_groups(values, at, NDG_FLOAT32, flips, limits)
                    : skip_groups(values, at, NDG_INT32, flips, limits);
}

__attribute__((noinline)) void ndgi_find_least(const int64_t *keys, size_t lines, size_t length,
                                               int32_t *out) {
  for (const int32_t *end = out + lines; out < end; keys += length) {
    int64_t least = keys[0];
    uint32_t position = 0;
    for (uint32_t i = 1; i < length; i++) {
      // By a mask, since V8 would make a branch of a choice, and mispredict it.
      const int64_t is_less = -(int64_t)(keys[i] < least);
      position ^= (position ^ i) & (uint32_t)is_less;
      least ^= (least ^ keys[i]) & is_less;
    }
    *out++ = (int32_t)position;
  }
}
