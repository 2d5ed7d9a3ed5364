// Encode: finite float32 to stored numbers.
#ifndef NDGI_ENCODE_H
#define NDGI_ENCODE_H

#include "../base/common.h"

// Encodes whole blocks. `scale` is the row's, for the format that has one.
typedef void ndgi_encoder(const float *floats, size_t count, float scale, uint8_t *out);

// NULL if a format has none.
ndgi_encoder *ndgi_encoder_for(const ndg_format *format);

// Whether a row whose greatest magnitude is this would decode to finite values.
bool ndgi_can_encode(const ndg_format *format, float greatest);

// The greatest magnitude, which is not finite if any float is not.
float ndgi_greatest_magnitude(const float *floats, size_t count);

#endif
