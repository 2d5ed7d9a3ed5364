// A feed hands the result of a plan to other C code, a piece at a time, wherever its data is held.
#ifndef NDGI_FEED_H
#define NDGI_FEED_H

#include "../host/route.h"

typedef struct {
  // The current piece, of at most TILE_BYTES. The reader counts the elements that it has `taken`.
  const uint8_t *piece;
  size_t count, taken;
  // For each `run_length` elements of the piece, whether they are filled; or NULL if none is.
  const uint8_t *filled;
  size_t run_length;

  ndgi_route *route;
  uint8_t *buffer;
  // Wide runs are read straight from the data, by their offsets.
  int64_t runs_left, bytes_done;
  const uint8_t *next_offset;
} ndgi_feed;

// Starts on a plan that has ended, and gives `runs` runs.
void ndgi_feed_start(ndgi_feed *feed, ndgi_route *route, const ndgi_plan *plan, int64_t runs);

// Moves to the next piece if all of this one has been taken. After the last, `count` is 0. If it
// returns a request, call it again once that is served.
ndg_status ndgi_feed_more(ndgi_feed *feed, ndg_request *request);

#endif
