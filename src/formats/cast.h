// Cast: numbers of one real dtype to another.
#ifndef NDGI_CAST_H
#define NDGI_CAST_H

#include "../base/common.h"

// Numbers that lie one after another, aligned for their dtype.
typedef struct {
  const uint8_t *first;
  ndg_dtype dtype;
  size_t count;
} ndgi_numbers;

// Up to `most` of them, from number `first` on.
static inline ndgi_numbers part_of(ndgi_numbers numbers, size_t first, size_t most) {
  return (ndgi_numbers){numbers.first + first * dtype_bytes(numbers.dtype), numbers.dtype,
                        min_size(numbers.count - first, most)};
}

// Whether ndgi_check_fit passes every value of the dtype `from`.
bool ndgi_always_fits(ndg_dtype from, ndg_dtype to);

// Returns NDG_BAD_VALUE, and describes the first such number, if `dtype` is not a float and one is
// not whole or does not fit it. `position` is that of the first number.
ndg_status ndgi_check_fit(ndgi_numbers from, ndg_dtype dtype, int64_t position, ndg_bad_value *bad);

// Writes each number as an element of `dtype`. A float is rounded once: to the nearest, with ties
// to even. A number that ndgi_check_fit refuses gives an unspecified element.
void ndgi_cast(ndgi_numbers from, uint8_t *to, ndg_dtype dtype);

#endif
