// Choosing between elements by their truths, without branching on those.
#ifndef NDGI_WHERE_H
#define NDGI_WHERE_H

#include "../base/common.h"

// Writes the element that repeats through `value` to each of `count` adjacent ones whose truth is
// not zero. The others are written back as they were.
void ndgi_fill_where(uint8_t *elements, const uint8_t *truths, size_t count, size_t width,
                     const uint8_t *value);

// Writes `count` elements: each from `chosen` if its truth is not zero, and otherwise from `other`.
void ndgi_blend_where(uint8_t *out, const uint8_t *truths, size_t count, size_t width,
                      const uint8_t *chosen, const uint8_t *other);

#endif
