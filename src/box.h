// Boxes: the ranges of a plan that are run at once. A job is cut into tiles, which fit the scratch
// space, and a tile into blocks, which fit the first-level cache.
#ifndef NDG_BOX_H
#define NDG_BOX_H

#include "plan.h"

// `count` turns of the loop `level`, with every loop inside it whole. Its points are consecutive
// in the result.
typedef struct {
  int level;
  int64_t count;
  int64_t origin[MAX_STREAMS];  // each stream's offset at the first point
} ndg_box;

// Walks one box in smaller ones.
typedef struct {
  ndg_box box;
  int top;  // the level and count of the box being walked
  int64_t top_count;
  int64_t chunk;  // the count of a full box
  int64_t at[MAX_LOOPS];
} ndg_cursor;

static inline int64_t box_extent(const ndg_plan *plan, const ndg_box *box, int loop) {
  return loop == box->level ? box->count : plan->extent[loop];
}

static inline int64_t box_points(const ndg_plan *plan, const ndg_box *box) {
  int64_t points = box->count;
  for (int loop = box->level + 1; loop < plan->loops; loop++) points *= plan->extent[loop];
  return points;
}

void ndg_whole_box(const ndg_plan *plan, ndg_box *box);

// The bytes [*low, *high) of a stream that running the box may touch.
void ndg_box_span(const ndg_plan *plan, const ndg_box *box, int stream, int64_t *low,
                  int64_t *high);

// Whether the stream takes the same step between all consecutive points of the box.
bool ndg_is_even(const ndg_plan *plan, const ndg_box *box, int stream);

// Writes the stream's offset at each point of the box, from its origin and modulo 2^32.
void ndg_lay_out(const ndg_plan *plan, const ndg_box *box, int stream, uint32_t *offsets);

// Sets to[i] = from[i] + shift, for arrays that do not overlap.
void ndg_copy_shifted(uint32_t *to, const uint32_t *from, size_t count, uint32_t shift);

// Starts at the first of the boxes of `chunk` turns of the loop `level`.
void ndg_cursor_start(ndg_cursor *cursor, const ndg_plan *plan, const ndg_box *within, int level,
                      int64_t chunk);

// Starts with the largest boxes that have at most `points` points, and within which the loops move
// no stream s by more than travel[s] bytes. `travel` may be NULL.
void ndg_cursor_fit(ndg_cursor *cursor, const ndg_plan *plan, const ndg_box *within, int64_t points,
                    const int64_t *travel);

// Moves to the next box, or returns false if there is none.
bool ndg_cursor_next(ndg_cursor *cursor, const ndg_plan *plan);

#endif
