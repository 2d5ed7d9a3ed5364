// What values make of one element, worked out in scalar arithmetic.
#ifndef FUZZ_REDUCTIONS_H
#define FUZZ_REDUCTIONS_H

#include "tensors.h"

typedef struct {
  ndg_dtype dtype;
  ndg_reduction reduction;
  ndg_arithmetic arithmetic;
  bool converts;  // the values had another dtype
} method;

// An element so far. It starts as zeros, and its method says which member holds it.
typedef struct {
  int64_t count;  // of the values that it has had
  union {
    uint8_t bytes[16];
    uint64_t integer[2];  // an __int128, which an allocation may not be aligned for
    double parts[2];
  };
  double shrunk;  // a sum of floats on a scale where it cannot overflow
} outcome;

bool is_allowed(method m);
void apply_value(outcome *o, const uint8_t *value, method m);

// Checks an element against its outcome once all of its values have been applied.
void check_outcome(const outcome *o, const uint8_t *given, method m);

#endif
