// Accumulate: a few weighted rows into a bag of float32, which stays in registers meanwhile.
#ifndef NDGI_ACCUMULATE_H
#define NDGI_ACCUMULATE_H

#include "../base/common.h"

enum { GROUP_ROWS = 8 };

typedef struct {
  size_t count;
  const float *weights;
  const uint8_t *rows[GROUP_ROWS];
} ndgi_row_group;

// Adds the columns [first, end) of rows of float32 to the bag, in order. With `takes_max` it keeps
// the greatest instead, and ignores the weights.
void ndgi_accumulate_floats(const ndgi_row_group *group, size_t first, size_t end, float *bag,
                            bool takes_max);

// Adds up to `count` columns of rows of float16, 16 at a time. Returns how many it has done: it
// stops before a tail, an infinity or a NaN.
size_t ndgi_accumulate_halves(const ndgi_row_group *group, size_t count, float *bag);

#endif
