// Relate: which of two numbers is the less, for many pairs at once.
#ifndef NDGI_RELATE_H
#define NDGI_RELATE_H

#include "../formats/keys.h"

// What must hold of a and b: either of the two that are set, or with `inverts` neither.
typedef struct {
  bool less, equal, inverts;
} ndgi_test;

// Writes 1 or 0 for each of `count` pairs. `lanes` is a float dtype of 4 or 8 bytes, or else says
// only how wide their keys are.
void ndgi_relate(const uint8_t *a, const uint8_t *b, size_t count, ndg_dtype lanes, ndgi_test test,
                 uint8_t *out);

#endif
