// Distances between rows, and quick estimates of their dot products.
#ifndef NDGI_DISTANCE_H
#define NDGI_DISTANCE_H

#include "../base/common.h"

// The Euclidean distance, summed from differences. Nothing overflows or vanishes on the way.
float ndgi_distance(const float *a, const float *b, size_t count);

// Sets counts[i] to how many bits of the row at the signed offsets[i] differ from those of the
// query.
void ndgi_count_differences(const uint8_t *base, const uint32_t *offsets, size_t count,
                            const uint8_t *query, size_t bytes, float *counts);

enum { ESTIMATED_ROWS = 4, ESTIMATED_COLUMNS = 8 };

// Sets sums[i] to the dot product of such a row of int8 with the query, and unless it is NULL,
// squares[i] to that with itself. Both are exact until they become floats, and must fit an int32_t.
// There are at least ESTIMATED_COLUMNS columns, and the rows are a multiple of ESTIMATED_ROWS.
void ndgi_estimate(const uint8_t *base, const uint32_t *offsets, size_t count, const int16_t *query,
                   size_t columns, float *sums, float *squares);

#endif
