// The reference for conversion between real dtypes.
#ifndef FUZZ_CONVERSIONS_H
#define FUZZ_CONVERSIONS_H

#include "tensors.h"

// Whether a number is an element of a dtype that is not a float.
bool holds(ndg_dtype dtype, double number);

// An element of an array of any real dtype, as the nearest double.
double number_in(const uint8_t *elements, ndg_dtype dtype, int64_t ordinal);

// Converts the element at a storage position, or returns false if it does not fit.
bool convert_element(const tensor *t, int64_t position, ndg_dtype dtype, uint8_t *out);

// Checks that a report names that element, which does not fit, at a row-major `ordinal`.
void check_bad_value(const ndg_bad_value *bad, const tensor *t, int64_t position, int64_t ordinal);

// Numbers of one real dtype at and within the limits of another. Now and then a few lie beyond.
tensor *draw_convertible(ndg_dtype dtype, const shape *s, ndg_dtype target);

#endif
