// Decode: stored numbers to float32. A new format is a decoder and a row in formats.c.
#ifndef NDG_DECODE_H
#define NDG_DECODE_H

#include "unpack.h"

#define DECODER(format) void ndg_decode_##format(const uint8_t *from, size_t count, float *out)

ndg_decoder ndg_decode_bool, ndg_decode_int2, ndg_decode_uint2, ndg_decode_int4, ndg_decode_uint4,
    ndg_decode_int8, ndg_decode_uint8, ndg_decode_int16, ndg_decode_uint16, ndg_decode_int32,
    ndg_decode_uint32, ndg_decode_int64, ndg_decode_uint64, ndg_decode_float8e4m3fn,
    ndg_decode_float8e5m2, ndg_decode_float16, ndg_decode_bfloat16, ndg_decode_float32,
    ndg_decode_float64;

ndg_decoder ndg_decode_q4_0, ndg_decode_q4_1, ndg_decode_q5_0, ndg_decode_q5_1, ndg_decode_q8_0,
    ndg_decode_q2_k, ndg_decode_q3_k, ndg_decode_q4_k, ndg_decode_q5_k, ndg_decode_q6_k,
    ndg_decode_iq4_nl, ndg_decode_iq4_xs, ndg_decode_iq3_s, ndg_decode_q1_0, ndg_decode_q2_0;

// The bytes that `count` elements take, where that is whole blocks.
static inline size_t stored_bytes(const ndg_format *format, size_t count) {
  return (count >> __builtin_ctzl(format->block_length)) * format->block_bytes;
}

// Decodes any number of whole blocks, and touches no byte beyond them.
void ndg_decode(const ndg_format *format, const uint8_t *from, size_t count, float *out);

// The number at `from`, in a format whose block length is 1.
float ndg_decode_one(const ndg_format *format, const uint8_t *from);

#endif
