// Reading indices of any integer type.
#ifndef NDGI_INDICES_H
#define NDGI_INDICES_H

#include "common.h"

// Indices that lie `step` bytes apart.
typedef struct {
  const uint8_t *first;
  ndg_dtype dtype;
  size_t step, count;
} ndgi_indices;

// Reads an index at its full value. A uint64 keeps its bits.
int64_t ndgi_read_index(const uint8_t *at, ndg_dtype dtype);

// Whether ndgi_words reads indices that lie `step` bytes apart.
static inline bool reads_in_place(ndg_dtype dtype, int64_t step) {
  return step == (int64_t)dtype_bytes(dtype) || (dtype == NDG_INT32 && step == 8);
}

// The indices as adjacent words, padded with zeros to a multiple of 16: themselves, or a copy in
// `spare`. NULL if one does not fit in an int32_t.
const int32_t *ndgi_words(ndgi_indices indices, int32_t *spare);

#endif
