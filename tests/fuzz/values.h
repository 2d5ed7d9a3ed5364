// Real numbers that are hard to tell apart, and the reference for their order.
#ifndef FUZZ_VALUES_H
#define FUZZ_VALUES_H

#include <float.h>

#include "tensors.h"

_Static_assert(LDBL_MANT_DIG >= 64, "a long double must hold every real dtype exactly");

// Any bits; or a few values, which tie; or values that climb or fall, and so keep beating the best
// so far, often by less than a float32 can tell. Now and then the dtype is not real.
tensor *draw_keys(const shape *s);

// The same, or integers at the limits of the dtypes.
tensor *draw_values(const shape *s);

// Values of any real dtype, mostly at or beside those of another tensor.
tensor *draw_values_near(const tensor *other, const shape *s);

long double value_at(const tensor *x, const int64_t *at);
long double *values_of(const tensor *t);  // in row-major order

ndg_direction draw_direction(void);  // perhaps a wrong one
bool is_direction(ndg_direction direction);

// Negative if a comes first, positive if b does, and 0 for equals.
int order_of(long double a, long double b, ndg_direction direction);

#endif
