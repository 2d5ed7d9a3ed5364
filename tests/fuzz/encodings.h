// The reference for the formats that ndg_quantize writes.
#ifndef FUZZ_ENCODINGS_H
#define FUZZ_ENCODINGS_H

#include "draw.h"

// Each checks the encoding of finite values: a row for int8, and one block for the others.

void check_int8(const float *values, int64_t count, const uint8_t *codes, float scale);
void check_q8_0(const float *values, const uint8_t *block);
void check_q4_0(const float *values, const uint8_t *block);
void check_bit(const float *values, const uint8_t *block);

#endif
