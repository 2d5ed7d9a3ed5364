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

// Writes each as a float of `dtype`, rounded once: to the nearest, with ties to even.
void ndgi_cast(ndgi_numbers from, uint8_t *to, ndg_dtype dtype);

#endif
