// Finds the values that may be among the least, so that a selector looks at few others.
#ifndef NDGI_CONTEND_H
#define NDGI_CONTEND_H

#include "../formats/cast.h"

enum { CONTEST_GROUP = 16 };

// Goes through values of 4 or 8 bytes, a group at a time from `*at`, and leaves `*at` at the first
// group in which a key may be at most `limit`. Returns a bit for each such value. A key is the
// value's bits xor `flip`: as a signed integer, or for a float, as a sign and a magnitude. No NaN
// is passed over.
unsigned ndgi_find_contenders(ndgi_numbers values, size_t *at, int64_t flip, int64_t limit);

// Writes the position of the first of the least in each of some lines.
void ndgi_find_least(const int64_t *keys, size_t lines, size_t length, int32_t *out);

#endif
