#include "floats.h"

#include "unpack.h"

void ndgi_fill_floats(float *out, size_t count, float value) {
  VECTORISED
  for (size_t i = 0; i < count; i++) out[i] = value;
}

void ndgi_divide_floats(const float *floats, size_t count, float divisor, float *out) {
  VECTORISED
  for (size_t i = 0; i < count; i++) out[i] = floats[i] / divisor;
}

static v128_t two_as_doubles(const float *floats) {
  return wasm_f64x2_promote_low_f32x4(wasm_v128_load64_zero(floats));
}

void ndgi_normalize(float *vector, size_t count) {
  v128_t front = wasm_f64x2_splat(0), back = front;
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    const v128_t a = two_as_doubles(vector + i), b = two_as_doubles(vector + i + 2);
    front = wasm_f64x2_add(front, wasm_f64x2_mul(a, a));
    back = wasm_f64x2_add(back, wasm_f64x2_mul(b, b));
  }
  front = wasm_f64x2_add(front, back);
  double squares = wasm_f64x2_extract_lane(front, 0) + wasm_f64x2_extract_lane(front, 1);
  for (; i < count; i++) squares += (double)vector[i] * vector[i];
  if (squares == 0) return;

  const double factor = 1 / __builtin_sqrt(squares);
  for (i = 0; i + 2 <= count; i += 2) {
    const v128_t scaled = wasm_f64x2_mul(two_as_doubles(vector + i), wasm_f64x2_splat(factor));
    wasm_v128_store64_lane(vector + i, wasm_f32x4_demote_f64x2_zero(scaled), 0);
  }
  if (i < count) vector[i] = (float)(vector[i] * factor);
}

HOT void to_halves(const float *floats, size_t count, uint8_t *out) {
  const v128_t unsigned_bits = WORDS_OF(0x7fffffff), one = WORDS_OF(1), half = FLOATS_OF(0.5F);
  const v128_t least_normal = FLOATS_OF(0x1p-14F), too_large = FLOATS_OF(65536);
  const v128_t rebias = WORDS_OF(0xfff - ((127 - 15) << 23)), quiet_nan = WORDS_OF(0x7e00);
  for (size_t i = 0; i < count;) {
    const bool whole = i + 4 <= count;
    const v128_t four = whole ? wasm_v128_load(floats + i) : wasm_v128_load32_zero(floats + i);
    const v128_t magnitude = wasm_v128_and(four, unsigned_bits);
    const v128_t capped = wasm_i32x4_min(magnitude, too_large);
    const v128_t odd = wasm_v128_and(wasm_u32x4_shr(capped, 13), one);
    const v128_t normal = wasm_u32x4_shr(wasm_i32x4_add(wasm_i32x4_add(capped, rebias), odd), 13);
    // Adding a half leaves a small number, rounded to a multiple of 2^-24, in the low bits.
    const v128_t subnormal = wasm_i32x4_sub(wasm_f32x4_add(capped, half), half);
    v128_t bits = wasm_v128_bitselect(subnormal, normal, wasm_i32x4_lt(capped, least_normal));
    bits = wasm_v128_or(bits, wasm_v128_and(wasm_f32x4_ne(four, four), quiet_nan));
    bits = wasm_v128_or(bits, wasm_u32x4_shr(wasm_v128_xor(four, magnitude), 16));
    bits = wasm_u16x8_narrow_i32x4(bits, bits);
    if (whole) wasm_v128_store64_lane(out + 2 * i, bits, 0);
    if (!whole) wasm_v128_store16_lane(out + 2 * i, bits, 0);
    i += whole ? 4 : 1;
  }
}

HOT void to_bfloats(const float *floats, size_t count, uint8_t *out) {
  const v128_t one = WORDS_OF(1), below_half = WORDS_OF(0x7fff), quiet = WORDS_OF(0x400000);
  for (size_t i = 0; i < count;) {
    const bool whole = i + 4 <= count;
    const v128_t four = whole ? wasm_v128_load(floats + i) : wasm_v128_load32_zero(floats + i);
    const v128_t odd = wasm_v128_and(wasm_u32x4_shr(four, 16), one);
    const v128_t near = wasm_i32x4_add(wasm_i32x4_add(four, below_half), odd);
    v128_t bits = wasm_v128_bitselect(near, wasm_v128_or(four, quiet), wasm_f32x4_eq(four, four));
    bits = wasm_u32x4_shr(bits, 16);
    bits = wasm_u16x8_narrow_i32x4(bits, bits);
    if (whole) wasm_v128_store64_lane(out + 2 * i, bits, 0);
    if (!whole) wasm_v128_store16_lane(out + 2 * i, bits, 0);
    i += whole ? 4 : 1;
  }
}

void ndgi_to_short_floats(const float *floats, size_t count, uint8_t *out, ndg_dtype dtype) {
  (dtype == NDG_FLOAT16 ? to_halves : to_bfloats)(floats, count, out);
}

__attribute__((noinline)) float ndgi_load_short_float(const uint8_t *from, ndg_dtype dtype) {
  if (dtype == NDG_FLOAT16) return half_at(from);
  return (float_bits){.bits = (uint32_t) * (const uint16_t *)from << 16}.value;
}

__attribute__((noinline)) void ndgi_store_float(uint8_t *to, double value, ndg_dtype dtype) {
  const float single = is_short_float(dtype) ? rounded_to_odd(value) : (float)value;
  if (is_short_float(dtype)) ndgi_to_short_floats(&single, 1, to, dtype);
  if (dtype == NDG_FLOAT32) memcpy(to, &single, sizeof single);
  if (dtype == NDG_FLOAT64) memcpy(to, &value, sizeof value);
}

double ndgi_unit_for(const uint8_t *doubles, size_t count, double most) {
  enum { BIAS = 1023, REACH = 64 };
  int64_t exponent = -BIAS;
  for (size_t i = 0; i < count; i++) {
    uint64_t bits;
    memcpy(&bits, doubles + i * sizeof bits, sizeof bits);
    exponent = max64(exponent, (int64_t)(bits >> 52 & 0x7ff) - BIAS);
  }
  const union {
    int64_t bits;
    double value;
  } unit = {(min64(max64(exponent, -REACH), REACH) - exponent + BIAS) << 52};
  return unit.value < most ? unit.value : most;
}

void ndgi_narrow(const uint8_t *doubles, size_t count, double unit, float *out) {
  VECTORISED
  for (size_t i = 0; i < count; i++) out[i] = (float)(((const double *)doubles)[i] * unit);
}

void ndgi_rescale(float *floats, size_t count, double factor) {
  for (size_t i = 0; factor != 1 && i < count; i++) floats[i] = (float)(floats[i] * factor);
}
