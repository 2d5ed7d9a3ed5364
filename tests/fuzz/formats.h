// The reference for stored formats.
#ifndef FUZZ_FORMATS_H
#define FUZZ_FORMATS_H

#include "draw.h"

// Decodes `count` elements, which are whole blocks.
void decode_simply(const ndg_format *format, const uint8_t *from, size_t count, float *out);

#endif
