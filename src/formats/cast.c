#include "cast.h"

#include "../base/indices.h"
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

static void store_words(const int32_t *words, size_t count, uint8_t *to, size_t width) {
#define STORE(type)                                                    \
  for (size_t i = 0; i < count; i++) ((type *)to)[i] = (type)words[i]; \
  return
  switch (width) {
    case 1: VECTORISED STORE(uint8_t);
    case 2: VECTORISED STORE(uint16_t);
    case 8: VECTORISED STORE(int64_t);
    default: memcpy(to, words, count * width);
  }
}

static void floats_to_integers(ndgi_numbers from, uint8_t *to, size_t width) {
  double doubles[STRETCH + 3];
  to_doubles(from, doubles, false);
  if (width == 8) {
    for (size_t i = 0; i < from.count; i++) {
      const double size = __builtin_fabs(doubles[i]);
      const uint64_t bits = size < 0x1p64 ? (uint64_t)size : 0;
      ((uint64_t *)to)[i] = doubles[i] < 0 ? -bits : bits;
    }
    return;
  }
  // Adding 1.5 * 2^52 to a whole number leaves it in the low word, be it signed or not.
  const v128_t shifter = hoisted(wasm_f64x2_splat(0x1.8p52));
  int32_t words[STRETCH];
  memset(doubles + from.count, 0, 3 * sizeof *doubles);
  for (size_t i = 0; i < from.count; i += 4) {
    const v128_t front = wasm_f64x2_add(wasm_v128_load(doubles + i), shifter);
    const v128_t back = wasm_f64x2_add(wasm_v128_load(doubles + i + 2), shifter);
    wasm_v128_store(words + i, wasm_i32x4_shuffle(front, back, 0, 2, 4, 6));
  }
  store_words(words, from.count, to, width);
}

static void integers_to_integers(ndgi_numbers from, uint8_t *to, ndg_dtype dtype) {
  uint8_t bits[STRETCH];
  if (from.dtype == NDG_BOOL) {
    VECTORISED
    for (size_t i = 0; i < from.count; i++) bits[i] = from.first[i] != 0;
    from = (ndgi_numbers){bits, NDG_UINT8, from.count};
  }
  const size_t step = dtype_bytes(from.dtype), width = dtype_bytes(dtype);
  if (step == width) {
    memcpy(to, from.first, from.count * width);
    return;
  }
  int32_t spare[STRETCH];
  const int32_t *words =
      ndgi_words((ndgi_indices){from.first, from.dtype, step, from.count}, spare);
  if (words) store_words(words, from.count, to, width);
  for (size_t i = 0; !words && i < from.count; i++)
    store_integer(to + i * width, (uint64_t)ndgi_read_index(from.first + i * step, from.dtype),
                  dtype);
}

void ndgi_cast(ndgi_numbers from, uint8_t *to, ndg_dtype dtype) {
  // These two need no buffer in between.
  if (dtype == NDG_FLOAT32) {
    ndgi_decode(ndg_format_at(from.dtype), from.first, from.count, (float *)to);
    return;
  }
  if (from.dtype == NDG_FLOAT32 && is_short_float(dtype)) {
    ndgi_to_short_floats((const float *)from.first, from.count, to, dtype);
    return;
  }
  for (size_t done = 0; done < from.count; done += STRETCH) {
    const ndgi_numbers stretch = part_of(from, done, STRETCH);
    uint8_t *out = to + done * dtype_bytes(dtype);
    if (dtype == NDG_FLOAT64) {
      to_doubles(stretch, (double *)out, false);
    } else if (is_short_float(dtype)) {
      to_short_floats(stretch, out, dtype);
    } else if (is_float(from.dtype)) {
      floats_to_integers(stretch, out, dtype_bytes(dtype));
    } else {
      integers_to_integers(stretch, out, dtype);
    }
  }
}
