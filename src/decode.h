// Decode: stored numbers to float32. A new format is a decoder and a row in formats.c.
#ifndef NDG_DECODE_H
#define NDG_DECODE_H

#include "simd.h"

#define DECODER(format) void ndg_decode_##format(const uint8_t *from, size_t count, float *out)

ndg_decoder ndg_decode_bool, ndg_decode_int4, ndg_decode_uint4, ndg_decode_int8, ndg_decode_uint8,
    ndg_decode_int16, ndg_decode_uint16, ndg_decode_int32, ndg_decode_uint32, ndg_decode_int64,
    ndg_decode_uint64, ndg_decode_float8e4m3fn, ndg_decode_float8e5m2, ndg_decode_float16,
    ndg_decode_bfloat16, ndg_decode_float32, ndg_decode_float64;

ndg_decoder ndg_decode_q4_0, ndg_decode_q4_1, ndg_decode_q5_0, ndg_decode_q5_1, ndg_decode_q8_0,
    ndg_decode_q2_k, ndg_decode_q3_k, ndg_decode_q4_k, ndg_decode_q5_k, ndg_decode_q6_k,
    ndg_decode_iq4_nl, ndg_decode_iq4_xs;

// The bytes that `count` elements take, where that is whole blocks.
static inline size_t stored_bytes(const ndg_format *format, size_t count) {
  return (count >> __builtin_ctzl(format->block_length)) * format->block_bytes;
}

// Decodes any number of whole blocks, and touches no byte beyond them.
void ndg_decode(const ndg_format *format, const uint8_t *from, size_t count, float *out);

// Writes 16 signed bytes as floats, each times `scale` and then plus `bias`. The compiler drops a
// constant scale of 1, and a constant bias of -0.
SPECIALISED void write_scaled(float *out, v128_t bytes, v128_t scale, v128_t bias) {
  const v128_t low = wasm_i16x8_extend_low_i8x16(bytes), high = wasm_i16x8_extend_high_i8x16(bytes);
  const v128_t words[4] = {wasm_i32x4_extend_low_i16x8(low), wasm_i32x4_extend_high_i16x8(low),
                           wasm_i32x4_extend_low_i16x8(high), wasm_i32x4_extend_high_i16x8(high)};
  UNROLLED
  for (size_t i = 0; i < 4; i++) {
    const v128_t product = wasm_f32x4_mul(wasm_f32x4_convert_i32x4(words[i]), scale);
    wasm_v128_store(out + 4 * i, wasm_f32x4_add(product, bias));
  }
}

#define NO_BIAS wasm_f32x4_splat(-0.0F)

#endif
