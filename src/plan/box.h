// Boxes: the ranges of a plan that are run at once. A job is cut into tiles, which fit the scratch
// space, and a tile into blocks, which fit the first-level cache.
#ifndef NDGI_BOX_H
#define NDGI_BOX_H

#include "plan.h"

// `count` turns of the loop `level`, with every loop inside it whole. Its points are consecutive
// in the result.
typedef struct {
  int level;
  int64_t count;
  int64_t origin[MAX_STREAMS];  // each stream's offset at the first point
} ndgi_box;

// Walks one box in smaller ones.
typedef struct {
  ndgi_box box;
  int top;  // the level and count of the box being walked
  int64_t top_count;
  int64_t chunk;  // the count of a full box
  int64_t at[MAX_LOOPS];
} ndgi_cursor;

static inline int64_t box_extent(const ndgi_plan *plan, const ndgi_box *box, int loop) {
  return loop == box->level ? box->count : plan->extent[loop];
}

static inline int64_t box_points(const ndgi_plan *plan, const ndgi_box *box) {
  int64_t points = box->count;
  for (int loop = box->level + 1; loop < plan->loops; loop++) points *= plan->extent[loop];
  return points;
}

void ndgi_whole_box(const ndgi_plan *plan, ndgi_box *box);

// The bytes [*low, *high) of a stream that running the box may touch.
void ndgi_box_span(const ndgi_plan *plan, const ndgi_box *box, int stream, int64_t *low,
                   int64_t *high);

// The bytes [*low, *high) of the data that running a whole plan may touch.
void ndgi_data_span(const ndgi_plan *plan, int64_t *low, int64_t *high);

// Whether the stream takes the same step between all consecutive points of the box.
bool ndgi_is_even(const ndgi_plan *plan, const ndgi_box *box, int stream);

// Writes the stream's offset at each point of the box, from its origin and modulo 2^32.
void ndgi_lay_out(const ndgi_plan *plan, const ndgi_box *box, int stream, uint32_t *offsets);

// Sets to[i] = from[i] + shift, for arrays that do not overlap.
void ndgi_copy_shifted(uint32_t *to, const uint32_t *from, size_t count, uint32_t shift);

// Starts at the first of the boxes of `chunk` turns of the loop `level`.
void ndgi_cursor_start(ndgi_cursor *cursor, const ndgi_plan *plan, const ndgi_box *within,
                       int level, int64_t chunk);

// Starts with the largest boxes that have at most `points` points, and within which the loops move
// no stream s by more than travel[s] bytes. `travel` may be NULL.
void ndgi_cursor_fit(ndgi_cursor *cursor, const ndgi_plan *plan, const ndgi_box *within,
                     int64_t points, const int64_t *travel);

// Moves to the next box, or returns false if there is none.
bool ndgi_cursor_next(ndgi_cursor *cursor, const ndgi_plan *plan);

#endif
