// Keys: signed integers that are in the same order as the numbers that they stand for. Every NaN
// has the greatest key, and -0 has that of 0. Two dtypes meet in a third that holds all their
// values.
#ifndef NDGI_KEYS_H
#define NDGI_KEYS_H

#include "cast.h"

// Where no real dtype holds two others, their keys are pairs of int64_t: that of the nearest
// float64, then what is left over.
#define PAIRED NDG_COMPLEX128

// The narrowest dtype of 4 or 8 bytes that holds every value of two real ones, or else PAIRED. Its
// keys are as wide as it is.
ndg_dtype ndgi_common_dtype(ndg_dtype a, ndg_dtype b);

// The numbers in a real dtype that holds them: themselves, or a copy in `spare`.
const uint8_t *ndgi_widen(ndgi_numbers numbers, ndg_dtype dtype, uint8_t *spare);

// Their keys for a common dtype: the numbers themselves, or in `spare`, which holds as many.
const uint8_t *ndgi_keys(ndgi_numbers numbers, ndg_dtype common, uint8_t *spare);

static inline bool is_nan_key(const uint8_t *key, ndg_dtype common) {
  if (common == NDG_FLOAT32) return *(const int32_t *)key == INT32_MAX;
  return (common == NDG_FLOAT64 || common == PAIRED) && *(const int64_t *)key == INT64_MAX;
}

#endif
