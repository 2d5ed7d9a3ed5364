// The reference for stored formats, and for rounding to them.
#ifndef FUZZ_FORMATS_H
#define FUZZ_FORMATS_H

#include "tensors.h"

void decode_block(const ndg_format *format, const uint8_t *from, float *out);

// The number of a format that exists.
size_t format_named(const char *name);

// A float32 as an entry for draw_listed.
int64_t bits_of(float number);

// The element of a real tensor at a storage position.
float number_at(const tensor *t, int64_t position);

// The same, rounded once to a float dtype.
double converted_at(const tensor *t, int64_t position, ndg_dtype dtype);

// An element of an array of any float dtype.
double float_in(const uint8_t *floats, ndg_dtype dtype, int64_t ordinal);

// The nearest value of a float dtype, with ties to even.
double round_to(ndg_dtype dtype, double value);

// Whether two floats have the same bits, or are both NaN.
bool are_same(double a, double b);

#endif
