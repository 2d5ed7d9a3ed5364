// Cast: numbers of one real dtype to another.
#ifndef NDG_CAST_H
#define NDG_CAST_H

#include "common.h"

// Numbers that lie one after another, aligned for their dtype.
typedef struct {
  const uint8_t *first;
  ndg_dtype dtype;
  size_t count;
} ndg_numbers;

// Writes each as a float of `dtype`, rounded once: to the nearest, with ties to even.
void ndg_cast(ndg_numbers from, uint8_t *to, ndg_dtype dtype);

#endif
