#include "cast.h"

#include "decode.h"
#include "floats.h"

enum { STRETCH = 512 };  // the numbers that pass through a buffer at once

// A 64-bit magnitude as a double that rounds to fewer bits as the magnitude itself would. Any low
// bits that it drops leave a trace in the lowest bit that it keeps.
static double with_sticky_bit(uint64_t magnitude) {
  const uint64_t low = magnitude >> 53 ? magnitude & 2047 : 0;
  return (double)((magnitude - low) | (uint64_t)(low != 0) << 11);
}

// `rounds_again` says that the doubles are on their way to a narrower float.
static void to_doubles(ndgi_numbers from, double *to, bool rounds_again) {
#define EACH(type, value)                              \
  for (size_t i = 0; i < from.count; i++) {            \
    const type number = ((const type *)from.first)[i]; \
    to[i] = (value);                                   \
  }                                                    \
  return
  float decoded[STRETCH];
  if (fits_float(from.dtype) && from.dtype != NDG_FLOAT32) {
    ndgi_decode(ndg_format_at(from.dtype), from.first, from.count, decoded);
    from.first = (const uint8_t *)decoded;
  }
  switch (from.dtype) {
    case NDG_INT32: VECTORISED EACH(int32_t, number);
    case NDG_UINT32: VECTORISED EACH(uint32_t, number);
    case NDG_INT64:
      EACH(int64_t, !rounds_again ? (double)number
                    : number < 0  ? -with_sticky_bit(-(uint64_t)number)
                                  : with_sticky_bit((uint64_t)number));
    case NDG_UINT64: EACH(uint64_t, rounds_again ? with_sticky_bit(number) : (double)number);
    case NDG_FLOAT64: VECTORISED EACH(double, number);
    default: VECTORISED EACH(float, number);
  }
}

static void to_short_floats(ndgi_numbers from, uint8_t *to, ndg_dtype dtype) {
  float floats[STRETCH];
  if (fits_float(from.dtype)) {
    ndgi_decode(ndg_format_at(from.dtype), from.first, from.count, floats);
  } else {
    double doubles[STRETCH];
    to_doubles(from, doubles, true);
    for (size_t i = 0; i < from.count; i++) floats[i] = rounded_to_odd(doubles[i]);
  }
  ndgi_to_short_floats(floats, from.count, to, dtype);
}

void ndgi_cast(ndgi_numbers from, uint8_t *to, ndg_dtype dtype) {
  if (dtype == NDG_FLOAT32) {
    ndgi_decode(ndg_format_at(from.dtype), from.first, from.count, (float *)to);
    return;
  }
  for (size_t done = 0; done < from.count; done += STRETCH) {
    const ndgi_numbers stretch = {from.first + done * dtype_bytes(from.dtype), from.dtype,
                                  min_size(from.count - done, STRETCH)};
    uint8_t *out = to + done * dtype_bytes(dtype);
    if (dtype == NDG_FLOAT64) to_doubles(stretch, (double *)out, false);
    if (dtype != NDG_FLOAT64) to_short_floats(stretch, out, dtype);
  }
}
