// Decoders for formats in which each number stands alone.
#include <string.h>

#include "decode.h"

// The compiler vectorises those of these loops that wasm has instructions for.
#define CAST_DECODER(format, type)                           \
  DECODER(format) {                                          \
    VECTORISED                                               \
    for (size_t i = 0; i < count / 16 * 16; i++) {           \
      type value;                                            \
      memcpy(&value, from + i * sizeof value, sizeof value); \
      out[i] = (float)value;                                 \
    }                                                        \
  }

CAST_DECODER(int16, int16_t)
CAST_DECODER(uint16, uint16_t)
CAST_DECODER(int32, int32_t)
CAST_DECODER(uint32, uint32_t)
CAST_DECODER(int64, int64_t)
CAST_DECODER(uint64, uint64_t)
CAST_DECODER(float64, double)

DECODER(float32) { memcpy(out, from, count * sizeof *out); }

SPECIALISED void write_bytes(float *out, v128_t bytes) {
  write_scaled(out, bytes, wasm_f32x4_splat(1), NO_BIAS);
}

DECODER(bool) {
  const v128_t one = BYTES_OF(1);
  for (size_t i = 0; i < count; i += 16) {
    write_bytes(out + i, wasm_u8x16_min(wasm_v128_load(from + i), one));
  }
}

DECODER(int8) {
  for (size_t i = 0; i < count; i += 16) write_bytes(out + i, wasm_v128_load(from + i));
}

DECODER(uint8) {
  const v128_t top_bit = BYTES_OF(0x80), half = FLOATS_OF(128);
  for (size_t i = 0; i < count; i += 16) {
    const v128_t centred = wasm_v128_xor(wasm_v128_load(from + i), top_bit);
    write_scaled(out + i, centred, wasm_f32x4_splat(1), half);
  }
}

// Neighbours share a byte, with the first in its low nibble.
HOT void decode_nibbles(const uint8_t *from, size_t count, float *out, int8_t sign_bit) {
  const v128_t nibble = BYTES_OF(15), sign = wasm_i8x16_splat(sign_bit);
  for (size_t i = 0; i < count; i += 16) {
    const v128_t pairs = wasm_u16x8_load8x8(from + i / 2);
    const v128_t spread = wasm_v128_and(wasm_v128_or(pairs, wasm_i16x8_shl(pairs, 4)), nibble);
    write_bytes(out + i, wasm_i8x16_sub(wasm_v128_xor(spread, sign), sign));
  }
}

DECODER(int4) { decode_nibbles(from, count, out, 8); }
DECODER(uint4) { decode_nibbles(from, count, out, 0); }

// Eight floats, from their low and high 16 bits.
SPECIALISED v128_t first_four(v128_t low, v128_t high) {
  return wasm_i16x8_shuffle(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
}

SPECIALISED v128_t last_four(v128_t low, v128_t high) {
  return wasm_i16x8_shuffle(low, high, 4, 12, 5, 13, 6, 14, 7, 15);
}

DECODER(bfloat16) {
  const v128_t zero = SHORTS_OF(0);
  for (size_t i = 0; i < count; i += 8) {
    const v128_t bits = wasm_v128_load(from + 2 * i);
    wasm_v128_store(out + i, first_four(zero, bits));
    wasm_v128_store(out + i + 4, last_four(zero, bits));
  }
}

typedef enum { HALF, E5M2, E4M3 } small_float;

// Each is a float16, or is made one. Its value is an integer of 11 bits times a power of two, which
// keeps subnormal floats, slow on some processors, out of the arithmetic.
SPECIALISED void decode_small_floats(const uint8_t *from, size_t count, float *out,
                                     small_float kind) {
  const v128_t zero = SHORTS_OF(0), unsigned_bits = SHORTS_OF(0x7fff), one = SHORTS_OF(0x0400);
  const v128_t exponent_bits = SHORTS_OF(0x7c00);
  const v128_t rebias = SHORTS_OF((127 - 24 + (kind == E4M3 ? 8 : 0)) << 7);
  const v128_t largest = SHORTS_OF(kind == E4M3 ? 0x3f00 : 0x7bff);
  for (size_t i = 0; i < count; i += 8) {
    const v128_t bits = kind == HALF ? wasm_v128_load(from + 2 * i)
                                     : wasm_i16x8_shl(wasm_u16x8_load8x8(from + i), 8);
    v128_t magnitude = wasm_v128_and(bits, unsigned_bits);
    const v128_t sign = wasm_v128_xor(bits, magnitude);
    if (kind == E4M3) magnitude = wasm_u16x8_shr(magnitude, 1);
    const v128_t exponent = wasm_u16x8_sub_sat(wasm_v128_and(magnitude, exponent_bits), one);
    const v128_t integer = wasm_i16x8_sub(magnitude, exponent);
    v128_t power = wasm_v128_or(wasm_i16x8_add(wasm_u16x8_shr(exponent, 3), rebias), sign);
    const v128_t special = wasm_i16x8_gt(magnitude, largest);
    if (__builtin_expect(wasm_v128_any_true(special), 0)) {
      const v128_t infinite = wasm_i16x8_eq(magnitude, exponent_bits);
      const v128_t top =
          wasm_v128_bitselect(wasm_i16x8_splat(0x7f80), wasm_i16x8_splat(0x7fc0), infinite);
      power = wasm_v128_bitselect(wasm_v128_or(top, sign), power, special);
    }
    const v128_t front = wasm_f32x4_convert_i32x4(first_four(integer, zero));
    const v128_t back = wasm_f32x4_convert_i32x4(last_four(integer, zero));
    wasm_v128_store(out + i, wasm_f32x4_mul(front, first_four(zero, power)));
    wasm_v128_store(out + i + 4, wasm_f32x4_mul(back, last_four(zero, power)));
  }
}

DECODER(float16) { decode_small_floats(from, count, out, HALF); }
DECODER(float8e5m2) { decode_small_floats(from, count, out, E5M2); }
DECODER(float8e4m3fn) { decode_small_floats(from, count, out, E4M3); }
