// The one table of formats. The binding's list is generated from it.
#include "decode.h"

#define FORMAT(name, block_length, block_bytes) \
  { #name, block_length, block_bytes, ndgi_decode_##name }

// clang-format off
static const ndg_format FORMATS[] = {
    [NDG_BOOL] = FORMAT(bool, 1, 1),
    [NDG_INT8] = FORMAT(int8, 1, 1),        [NDG_UINT8] = FORMAT(uint8, 1, 1),
    [NDG_INT16] = FORMAT(int16, 1, 2),      [NDG_UINT16] = FORMAT(uint16, 1, 2),
    [NDG_INT32] = FORMAT(int32, 1, 4),      [NDG_UINT32] = FORMAT(uint32, 1, 4),
    [NDG_INT64] = FORMAT(int64, 1, 8),      [NDG_UINT64] = FORMAT(uint64, 1, 8),
    [NDG_FLOAT16] = FORMAT(float16, 1, 2),  [NDG_BFLOAT16] = FORMAT(bfloat16, 1, 2),
    [NDG_FLOAT32] = FORMAT(float32, 1, 4),  [NDG_FLOAT64] = FORMAT(float64, 1, 8),
    FORMAT(int2, 4, 1),          FORMAT(uint2, 4, 1),
    FORMAT(int4, 2, 1),          FORMAT(uint4, 2, 1),
    FORMAT(float8e4m3fn, 1, 1),  FORMAT(float8e5m2, 1, 1),
    FORMAT(q4_0, 32, 18),        FORMAT(q4_1, 32, 20),
    FORMAT(q5_0, 32, 22),        FORMAT(q5_1, 32, 24),
    FORMAT(q8_0, 32, 34),
    FORMAT(q2_k, 256, 84),       FORMAT(q3_k, 256, 110),
    FORMAT(q4_k, 256, 144),      FORMAT(q5_k, 256, 176),
    FORMAT(q6_k, 256, 210),
    FORMAT(iq4_nl, 32, 18),      FORMAT(iq4_xs, 256, 136),
    FORMAT(iq3_s, 256, 110),     FORMAT(q1_0, 128, 18),
    FORMAT(q2_0, 64, 18),        FORMAT(bit, 8, 1),
};
// clang-format on

const ndg_format *ndg_format_at(size_t number) {
  return number < sizeof FORMATS / sizeof *FORMATS ? &FORMATS[number] : NULL;
}

void ndgi_decode(const ndg_format *format, const uint8_t *from, size_t count, float *out) {
  if (count >= 16) {
    format->decode(from, count / 16 * 16, out);
    // A tail is decoded as the last 16, which writes some elements twice.
    if (count % 16) format->decode(from + stored_bytes(format, count - 16), 16, out + count - 16);
    return;
  }
  uint8_t padded[16 * sizeof(double)] = {0};
  float decoded[16];
  memcpy(padded, from, stored_bytes(format, count));
  format->decode(padded, 16, decoded);
  memcpy(out, decoded, count * sizeof *out);
}

float ndgi_decode_one(const ndg_format *format, const uint8_t *from) {
  float single;
  double wide;
  // The dtypes that scales usually have are read without the decoder's padding.
  switch (format - FORMATS) {
    case NDG_FLOAT16: return half_at(from);
    case NDG_FLOAT32: memcpy(&single, from, sizeof single); return single;
    case NDG_FLOAT64: memcpy(&wide, from, sizeof wide); return (float)wide;
    default: ndgi_decode(format, from, 1, &single); return single;
  }
}
