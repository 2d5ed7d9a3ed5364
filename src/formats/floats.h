// Work on arrays of float32.
#ifndef NDGI_FLOATS_H
#define NDGI_FLOATS_H

#include "../base/common.h"

void ndgi_fill_floats(float *out, size_t count, float value);

void ndgi_divide_floats(const float *floats, size_t count, float divisor, float *out);

// Scales a vector to length 1, unless it is zeros. No square overflows or vanishes on the way.
void ndgi_normalize(float *vector, size_t count);

// Writes the nearest NDG_FLOAT16 or NDG_BFLOAT16 to each, with ties to even. `out` may be `floats`.
void ndgi_to_short_floats(const float *floats, size_t count, uint8_t *out, ndg_dtype dtype);

// One NDG_FLOAT16 or NDG_BFLOAT16.
float ndgi_load_short_float(const uint8_t *from, ndg_dtype dtype);

// Stores one float of any width, rounded once.
void ndgi_store_float(uint8_t *to, double value, ndg_dtype dtype);

typedef union {
  float value;
  uint32_t bits;
} float_bits;

// A float32 that rounds to a 16-bit float as the double itself would. If it is not exact, it lies
// nearer to zero and has an odd last bit, so it is never taken for a tie.
static inline float rounded_to_odd(double value) {
  float_bits near = {(float)value};
  if (near.value == value || __builtin_isnan(value)) return near.value;
  near.bits = (near.bits - (__builtin_fabs(near.value) > __builtin_fabs(value))) | 1;
  return near.value;
}

// A power of two, up to `most`, that brings the largest of some doubles between 2^-64 and 2^65. It
// is 1 if that one is there already. A vector times it keeps its direction as float32.
double ndgi_unit_for(const uint8_t *doubles, size_t count, double most);

// The `most` for a vector's first doubles.
#define GREATEST_UNIT 0x1p959

// Sets each float to a double times `unit`.
void ndgi_narrow(const uint8_t *doubles, size_t count, double unit, float *out);

// Multiplies each float by a power of two.
void ndgi_rescale(float *floats, size_t count, double factor);

#endif
