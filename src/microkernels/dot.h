// Dot products, with the decoding of the commonest formats fused in.
#ifndef NDGI_DOT_H
#define NDGI_DOT_H

#include "../base/common.h"

// Sets sums[i] to the dot product of the row at the signed offsets[i] with a vector of float32, and
// unless it is NULL, squares[i] to that of the row with itself. At least 16 columns of each are
// read.
//
// Column c is added to lane c % 16, but for a tail after the first 16, which lies in the last
// lanes. So every kernel gives the bits that the one for float32 would give for the decoded rows,
// unless a product is too small for a normal float. Where its sum is not finite, only the one for
// float32 is exact.
typedef void ndgi_dotter(const uint8_t *base, const uint32_t *offsets, size_t count,
                         const uint8_t *vector, size_t columns, float *sums, float *squares);

ndgi_dotter ndgi_dot_floats;

// The kernel that reads a format as it is stored, or NULL if there is none.
ndgi_dotter *ndgi_dotter_for(const ndg_format *format);

#endif
