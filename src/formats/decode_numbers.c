// Decoders for formats in which each number stands alone.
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

// The highest bit of a byte comes first. One that is set stands for 1, and one that is not for -1.
DECODER(bit) {
  const bit_constants bits = {constants_for_bits().own_byte,
                              hoisted(wasm_i64x2_splat(0x0102040810204080))};
  const v128_t one = BYTES_OF(1);
  for (size_t i = 0; i < count; i += 16)
    write_bytes(out + i, wasm_v128_or(wasm_v128_not(spread_bits(from + i / 8, bits)), one));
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

HOT void decode_nibbles(const uint8_t *from, size_t count, float *out, int8_t sign_bit) {
  const v128_t nibble = BYTES_OF(15), sign = wasm_i8x16_splat(sign_bit);
  for (size_t i = 0; i < count; i += 16) {
    const v128_t spread = spread_nibbles(wasm_v128_load64_zero(from + i / 2), nibble);
    write_bytes(out + i, wasm_i8x16_sub(wasm_v128_xor(spread, sign), sign));
  }
}

HOT void decode_pairs(const uint8_t *from, size_t count, float *out, int8_t sign_bit) {
  const v128_t pair = BYTES_OF(3), sign = wasm_i8x16_splat(sign_bit);
  const v128_t zero = BYTES_OF(0);
  for (size_t i = 0; i < count; i += 16) {
    const v128_t spread = spread_pairs(from + i / 4, pair, zero);
    write_bytes(out + i, wasm_i8x16_sub(wasm_v128_xor(spread, sign), sign));
  }
}

DECODER(int2) { decode_pairs(from, count, out, 2); }
DECODER(uint2) { decode_pairs(from, count, out, 0); }
DECODER(int4) { decode_nibbles(from, count, out, 8); }
DECODER(uint4) { decode_nibbles(from, count, out, 0); }

DECODER(bfloat16) {
  const v128_t zero = SHORTS_OF(0);
  for (size_t i = 0; i < count; i += 8) {
    const v128_t bits = wasm_v128_load(from + 2 * i);
    wasm_v128_store(out + i, first_four(zero, bits));
    wasm_v128_store(out + i + 4, last_four(zero, bits));
  }
}

// Turns the numbers that stand for an infinity or a NaN into those. E4M3 has no infinity.
HOT void restore_specials(float *out, size_t count, bool is_e4m3) {
  const v128_t least = wasm_f32x4_splat(is_e4m3 ? 480 : 65536);
  const v128_t infinity = FLOATS_OF(__builtin_inff());
  const v128_t quiet = WORDS_OF(0x00400000), sign = WORDS_OF(INT32_MIN);
  for (size_t i = 0; i < count; i += 4) {
    const v128_t four = wasm_v128_load(out + i), magnitude = wasm_v128_andnot(four, sign);
    const v128_t special = wasm_f32x4_ge(magnitude, least);
    const v128_t is_nan = is_e4m3 ? special : wasm_f32x4_gt(magnitude, least);
    const v128_t restored = wasm_v128_or(infinity, wasm_v128_and(is_nan, quiet));
    wasm_v128_store(out + i, wasm_v128_bitselect(restored, four, wasm_v128_andnot(special, sign)));
  }
}

SPECIALISED void decode_small_floats(const uint8_t *from, size_t count, float *out,
                                     small_float type) {
  small_floats state = begin_small_floats(type);
  const size_t width = type == HALF ? 2 : 1;
  for (float *to = out; to < out + count; to += 8, from += 8 * width) {
    v128_t floats[2];
    load_small_floats(from, type, &state, floats);
    wasm_v128_store(to, floats[0]);
    wasm_v128_store(to + 4, floats[1]);
  }
  if (met_special(&state, type)) restore_specials(out, count, type == E4M3);
}

DECODER(float16) { decode_small_floats(from, count, out, HALF); }
DECODER(float8e5m2) { decode_small_floats(from, count, out, E5M2); }
DECODER(float8e4m3fn) { decode_small_floats(from, count, out, E4M3); }
