// Masks: which entries are true, and keeping only those.
#ifndef NDGI_MASK_H
#define NDGI_MASK_H

#include "common.h"

// Whether a number is not zero. NaN is true and -0.0 is false.
bool ndgi_is_true(const uint8_t *at, ndg_dtype dtype);

// Returns a byte for each of `count` adjacent entries, non-zero where the entry is true. The bytes
// are the entries themselves, or lie in `spare`.
const uint8_t *ndgi_truths(const uint8_t *entries, ndg_dtype dtype, size_t count, uint8_t *spare);

size_t ndgi_count_true(const uint8_t *truths, size_t count);

static inline bool packs_width(int64_t width) {
  return width == 1 || width == 2 || width == 4 || width == 8;
}

// Copies those of `count` adjacent items whose truth is non-zero to `out`, without branching on the
// truths. `out` holds `capacity` items, enough for the kept ones; the rest of it may be
// overwritten.
void ndgi_pack(uint8_t *out, size_t capacity, const uint8_t *items, const uint8_t *truths,
               size_t count, size_t width);

#endif
