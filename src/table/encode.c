#include "encode.h"

#include "../base/simd.h"
#include "../formats/decode.h"
#include "../formats/floats.h"

enum { BLOCK_LENGTH = 32 };

// As integers, the bits of magnitudes are in order, with NaN above infinity.
__attribute__((noinline)) float ndgi_greatest_magnitude(const float *floats, size_t count) {
  const v128_t unsigned_bits = WORDS_OF(INT32_MAX);
  v128_t greatest = wasm_i32x4_splat(0);
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    const v128_t front = wasm_v128_and(wasm_v128_load(floats + i), unsigned_bits);
    const v128_t back = wasm_v128_and(wasm_v128_load(floats + i + 4), unsigned_bits);
    greatest = wasm_i32x4_max(greatest, wasm_i32x4_max(front, back));
  }
  for (; i < count; i++)
    greatest =
        wasm_i32x4_max(greatest, wasm_v128_and(wasm_v128_load32_zero(floats + i), unsigned_bits));
  greatest = wasm_i32x4_max(greatest, wasm_i32x4_shuffle(greatest, greatest, 2, 3, 2, 3));
  greatest = wasm_i32x4_max(greatest, wasm_i32x4_shuffle(greatest, greatest, 1, 1, 1, 1));
  return wasm_f32x4_extract_lane(greatest, 0);
}

// Adding 1.5 * 2^23 leaves the nearest integer, with ties to even, in the low bits.
SPECIALISED v128_t rounded(v128_t floats, v128_t shifter) {
  return wasm_i32x4_sub(wasm_f32x4_add(floats, shifter), shifter);
}

SPECIALISED v128_t to_bytes(v128_t front, v128_t back) {
  const v128_t shorts = wasm_i16x8_narrow_i32x4(front, back);
  return wasm_i8x16_narrow_i16x8(shorts, shorts);
}

// A quotient is above 127 only where the scale is subnormal, and so inexact.
static void encode_int8(const float *floats, size_t count, float scale, uint8_t *out) {
  const v128_t scales = wasm_f32x4_splat(scale > 0 ? scale : __builtin_inff());
  const v128_t shifter = FLOATS_OF(0x1.8p23F), least = BYTES_OF(-127);
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
    const v128_t front = rounded(wasm_f32x4_div(wasm_v128_load(floats + i), scales), shifter);
    const v128_t back = rounded(wasm_f32x4_div(wasm_v128_load(floats + i + 4), scales), shifter);
    wasm_v128_store64_lane(out + i, wasm_i8x16_max(to_bytes(front, back), least), 0);
  }
  for (; i < count; i++) {
    const v128_t one = rounded(wasm_f32x4_div(wasm_v128_load32_zero(floats + i), scales), shifter);
    wasm_v128_store8_lane(out + i, wasm_i8x16_max(to_bytes(one, one), least), 0);
  }
}

// Stores a block's scale, and returns what its values are multiplied by. A scale whose inverse
// overflows is 0 as a float16, so the codes do not matter.
static float begin_block(float scale, uint8_t *block) {
  ndgi_to_short_floats(&scale, 1, block, NDG_FLOAT16);
  const float inverse = 1 / scale;
  return __builtin_isfinite(inverse) ? inverse : 0;
}

// Ties go away from zero, as ggml's roundf has them.
static void encode_q8_0(const float *floats, size_t count, float scale, uint8_t *out) {
  (void)scale;
  const v128_t sign = WORDS_OF(INT32_MIN), under_half = FLOATS_OF(0x1.fffffep-2F);
  for (const float *end = floats + count; floats < end;) {
    const v128_t inverse =
        wasm_f32x4_splat(begin_block(ndgi_greatest_magnitude(floats, BLOCK_LENGTH) / 127, out));
    out += 2;
    for (size_t i = 0; i < BLOCK_LENGTH; i += 4, floats += 4, out += 4) {
      const v128_t four = wasm_f32x4_mul(wasm_v128_load(floats), inverse);
      const v128_t codes = wasm_i32x4_trunc_sat_f32x4(
          wasm_f32x4_add(four, wasm_v128_bitselect(four, under_half, sign)));
      wasm_v128_store32_lane(out, to_bytes(codes, codes), 0);
    }
  }
}

// The product and the sum are rounded once, as by the fused instruction that ggml is built with.
static int level_of(float value, float inverse) {
  const int level = (int)(float)((double)value * inverse + 8.5);
  return level < 15 ? level : 15;
}

static void encode_q4_0(const float *floats, size_t count, float scale, uint8_t *out) {
  (void)scale;
  for (const float *end = floats + count; floats < end; floats += BLOCK_LENGTH) {
    const float greatest = ndgi_greatest_magnitude(floats, BLOCK_LENGTH), *first = floats;
    while (__builtin_fabsf(*first) != greatest) first++;
    const float inverse = begin_block(*first / -8, out);
    out += 2;
    for (size_t i = 0; i < BLOCK_LENGTH / 2; i++)
      *out++ = (uint8_t)(level_of(floats[i], inverse) |
                         level_of(floats[i + BLOCK_LENGTH / 2], inverse) << 4);
  }
}

static void encode_bit(const float *floats, size_t count, float scale, uint8_t *out) {
  (void)scale;
  const v128_t zero = FLOATS_OF(0);
  for (const float *end = floats + count; floats < end; floats += 8) {
    const v128_t front = wasm_f32x4_gt(wasm_v128_load(floats), zero);
    const v128_t back = wasm_f32x4_gt(wasm_v128_load(floats + 4), zero);
    *out++ =
        (uint8_t)wasm_i16x8_bitmask(wasm_i16x8_shuffle(front, back, 14, 12, 10, 8, 6, 4, 2, 0));
  }
}

ndgi_encoder *ndgi_encoder_for(const ndg_format *format) {
  ndg_decoder *const decode = format->decode;
  return decode == ndgi_decode_int8   ? encode_int8
         : decode == ndgi_decode_q8_0 ? encode_q8_0
         : decode == ndgi_decode_q4_0 ? encode_q4_0
         : decode == ndgi_decode_bit  ? encode_bit
                                      : NULL;
}

bool ndgi_can_encode(const ndg_format *format, float greatest) {
  const float least_infinite_float16 = 65520;
  ndg_decoder *const decode = format->decode;
  if (decode == ndgi_decode_q8_0) return greatest / 127 < least_infinite_float16;
  if (decode == ndgi_decode_q4_0) return greatest / 8 < least_infinite_float16;
  return __builtin_isfinite(decode == ndgi_decode_int8 ? greatest / 127 * 127 : greatest);
}
