// Decode: stored numbers to float32. A new format is a decoder and a row in formats.c.
#ifndef NDGI_DECODE_H
#define NDGI_DECODE_H

#include "unpack.h"

#define DECODER(format) void ndgi_decode_##format(const uint8_t *from, size_t count, float *out)

ndg_decoder ndgi_decode_bit, ndgi_decode_bool, ndgi_decode_int2, ndgi_decode_uint2,
    ndgi_decode_int4, ndgi_decode_uint4, ndgi_decode_int8, ndgi_decode_uint8, ndgi_decode_int16,
    ndgi_decode_uint16, ndgi_decode_int32, ndgi_decode_uint32, ndgi_decode_int64,
    ndgi_decode_uint64, ndgi_decode_float8e4m3fn, ndgi_decode_float8e5m2, ndgi_decode_float16,
    ndgi_decode_bfloat16, ndgi_decode_float32, ndgi_decode_float64;

ndg_decoder ndgi_decode_q4_0, ndgi_decode_q4_1, ndgi_decode_q5_0, ndgi_decode_q5_1,
    ndgi_decode_q8_0, ndgi_decode_q2_k, ndgi_decode_q3_k, ndgi_decode_q4_k, ndgi_decode_q5_k,
    ndgi_decode_q6_k, ndgi_decode_iq4_nl, ndgi_decode_iq4_xs, ndgi_decode_iq3_s, ndgi_decode_q1_0,
    ndgi_decode_q2_0;

// The bytes that `count` elements take, where that is whole blocks.
static inline size_t stored_bytes(const ndg_format *format, size_t count) {
  return (count >> __builtin_ctzl(format->block_length)) * format->block_bytes;
}

// Decodes any number of whole blocks, and touches no byte beyond them.
void ndgi_decode(const ndg_format *format, const uint8_t *from, size_t count, float *out);

// The number at `from`, in a format whose block length is 1.
float ndgi_decode_one(const ndg_format *format, const uint8_t *from);

#endif
