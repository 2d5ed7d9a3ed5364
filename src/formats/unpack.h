// Stored numbers to floats in registers, for the decoders and the dot products.
#ifndef NDGI_UNPACK_H
#define NDGI_UNPACK_H

#include "../base/simd.h"

SPECIALISED float half_at(const uint8_t *at) {
  uint16_t bits;
  memcpy(&bits, at, sizeof bits);
  const uint32_t exponent = bits >> 10 & 31, fraction = bits & 1023;
  const uint32_t top = exponent == 31 ? 255 : exponent + (exponent ? 102 : 103);
  const uint32_t power_bits =
      (uint32_t)(bits >> 15) << 31 | top << 23 | (exponent == 31 ? fraction : 0);
  float power;
  memcpy(&power, &power_bits, sizeof power);
  return (float)(int32_t)(exponent ? fraction + 1024 : fraction) * power;
}

// The field of each byte that `mask` selects once the byte is shifted right.
SPECIALISED v128_t field(const uint8_t *bytes, unsigned shift, v128_t mask) {
  return wasm_v128_and(wasm_u16x8_shr(wasm_v128_load(bytes), shift), mask);
}

SPECIALISED void bytes_to_floats(v128_t bytes, v128_t floats[4]) {
  const v128_t low = wasm_i16x8_extend_low_i8x16(bytes), high = wasm_i16x8_extend_high_i8x16(bytes);
  floats[0] = wasm_f32x4_convert_i32x4(wasm_i32x4_extend_low_i16x8(low));
  floats[1] = wasm_f32x4_convert_i32x4(wasm_i32x4_extend_high_i16x8(low));
  floats[2] = wasm_f32x4_convert_i32x4(wasm_i32x4_extend_low_i16x8(high));
  floats[3] = wasm_f32x4_convert_i32x4(wasm_i32x4_extend_high_i16x8(high));
}

// Writes 16 signed bytes as floats, each times `scale` and then plus `bias`. The compiler drops a
// constant scale of 1, and a constant bias of -0.
SPECIALISED void write_scaled(float *out, v128_t bytes, v128_t scale, v128_t bias) {
  v128_t floats[4];
  bytes_to_floats(bytes, floats);
  UNROLLED
  for (size_t i = 0; i < 4; i++) {
    wasm_v128_store(out + 4 * i, wasm_f32x4_add(wasm_f32x4_mul(floats[i], scale), bias));
  }
}

#define NO_BIAS wasm_f32x4_splat(-0.0F)

// Eight floats, from their low and high 16 bits.
SPECIALISED v128_t first_four(v128_t low, v128_t high) {
  return wasm_i16x8_shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
}

SPECIALISED v128_t last_four(v128_t low, v128_t high) {
  return wasm_i16x8_shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15);
}

typedef enum { HALF, E5M2, E4M3 } small_float;

typedef struct {
  v128_t zero, unsigned_bits, one, exponent_bits, rebias;
  v128_t greatest;  // of the magnitudes that have been loaded
} small_floats;

SPECIALISED small_floats begin_small_floats(small_float type) {
  return (small_floats){
      .zero = SHORTS_OF(0),
      .unsigned_bits = SHORTS_OF(0x7fff),
      .one = SHORTS_OF(0x0400),
      .exponent_bits = SHORTS_OF(0x7c00),
      .rebias = SHORTS_OF((127 - 24 + (type == E4M3 ? 8 : 0)) << 7),
      .greatest = wasm_i16x8_splat(0),
  };
}

// Loads eight. Each is a float16, or is made one. Its value is an integer of 11 bits times a power
// of two, which keeps subnormal floats, slow on some processors, out of the arithmetic. An infinity
// or a NaN comes out as a finite number, above all the true ones.
SPECIALISED void load_small_floats(const uint8_t *from, small_float type, small_floats *s,
                                   v128_t floats[2]) {
  const v128_t bits =
      type == HALF ? wasm_v128_load(from) : wasm_i16x8_shl(wasm_u16x8_load8x8(from), 8);
  v128_t magnitude = wasm_v128_and(bits, s->unsigned_bits);
  const v128_t sign = wasm_v128_xor(bits, magnitude);
  if (type == E4M3) magnitude = wasm_u16x8_shr(magnitude, 1);
  s->greatest = wasm_i16x8_max(s->greatest, magnitude);
  const v128_t exponent = wasm_u16x8_sub_sat(wasm_v128_and(magnitude, s->exponent_bits), s->one);
  const v128_t integer = wasm_i16x8_sub(magnitude, exponent);
  const v128_t power = wasm_v128_or(wasm_i16x8_add(wasm_u16x8_shr(exponent, 3), s->rebias), sign);
  const v128_t front = wasm_f32x4_convert_i32x4(first_four(integer, s->zero));
  const v128_t back = wasm_f32x4_convert_i32x4(last_four(integer, s->zero));
  floats[0] = wasm_f32x4_mul(front, first_four(s->zero, power));
  floats[1] = wasm_f32x4_mul(back, last_four(s->zero, power));
}

// Whether an infinity or a NaN has been loaded.
SPECIALISED bool met_special(const small_floats *s, small_float type) {
  const v128_t largest = wasm_i16x8_splat(type == E4M3 ? 0x3f00 : 0x7bff);
  return wasm_v128_any_true(wasm_i16x8_gt(s->greatest, largest));
}

// 16 nibbles, from the low eight bytes. Neighbours share a byte, with the first in its low nibble.
SPECIALISED v128_t spread_nibbles(v128_t bytes, v128_t nibble) {
  const v128_t pairs = wasm_u16x8_extend_low_u8x16(bytes);
  return wasm_v128_and(wasm_v128_or(pairs, wasm_i16x8_shl(pairs, 4)), nibble);
}

// 16 pairs of bits, from four bytes. Four share a byte, with the first in its lowest bits.
SPECIALISED v128_t spread_pairs(const uint8_t *from, v128_t pair, v128_t zero) {
  v128_t spread = first_four(wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)), zero);
  spread = wasm_v128_or(spread, wasm_i32x4_shl(spread, 12));
  return wasm_v128_and(wasm_v128_or(spread, wasm_i32x4_shl(spread, 6)), pair);
}

typedef struct {
  v128_t own_byte, own_bit;
} bit_constants;

SPECIALISED bit_constants constants_for_bits(void) {
  return (bit_constants){hoisted(wasm_i64x2_make(0, 0x0101010101010101)),
                         hoisted(wasm_i64x2_splat((int64_t)0x8040201008040201))};
}

// A byte for each of 16 bits, lowest first: all ones where it is set.
SPECIALISED v128_t spread_bits(const uint8_t *from, bit_constants c) {
  const v128_t bytes = wasm_i8x16_swizzle(wasm_v128_load16_splat(from), c.own_byte);
  return wasm_i8x16_eq(wasm_v128_and(bytes, c.own_bit), c.own_bit);
}

#endif
