#include "encodings.h"

#include <math.h>

#include "formats.h"

enum { BLOCK_LENGTH = 32 };

// The first value of the greatest magnitude. As in the gguf package, a zero keeps its sign.
static float extreme_of(const float *values, int64_t count) {
  float extreme = count > 0 ? values[0] : 0;
  for (int64_t i = 0; i < count; i++) {
    if (fabsf(values[i]) > fabsf(extreme)) extreme = values[i];
  }
  return extreme;
}

void check_int8(const float *values, int64_t count, const uint8_t *codes, float scale) {
  CHECK(are_same(scale, fabsf(extreme_of(values, count)) / 127));
  for (int64_t i = 0; i < count; i++) {
    const float code = scale == 0 ? 0 : rintf(values[i] / scale);
    CHECK((int8_t)codes[i] == fminf(fmaxf(code, -127), 127));
  }
}

// Checks a block's scale, and returns its inverse. If that overflows, the codes are not defined.
static float check_scale(const uint8_t *block, float scale) {
  CHECK(are_same(float_in(block, NDG_FLOAT16, 0), round_to(NDG_FLOAT16, scale)));
  return scale == 0 ? 0 : 1 / scale;
}

void check_q8_0(const float *values, const uint8_t *block) {
  const float inverse = check_scale(block, fabsf(extreme_of(values, BLOCK_LENGTH)) / 127);
  for (int i = 0; i < BLOCK_LENGTH && isfinite(inverse); i++)
    CHECK((int8_t)block[2 + i] == roundf(values[i] * inverse));
}

void check_q4_0(const float *values, const uint8_t *block) {
  const float inverse = check_scale(block, extreme_of(values, BLOCK_LENGTH) / -8);
  for (int i = 0; i < BLOCK_LENGTH && isfinite(inverse); i++) {
    const int level = i < 16 ? block[2 + i] % 16 : block[2 + i - 16] / 16;
    CHECK(level == (int)fminf(fmaf(values[i], inverse, 8.5F), 15));
  }
}

void check_bit(const float *values, const uint8_t *block) {
  for (int i = 0; i < 8; i++) CHECK((*block >> (7 - i) & 1) == (values[i] > 0));
}
