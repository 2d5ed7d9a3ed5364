// A feed hands the elements of a tensor, or the result of a plan, to other C code: in row-major
// order, a piece at a time, wherever they are held. A job may have several.
//
// Describe it with ndgi_feed_tensor or ndgi_feed_plan, reserve and start it when the job is, then
// call ndgi_feed_more for each piece.
#ifndef NDGI_FEED_H
#define NDGI_FEED_H

#include "../formats/cast.h"
#include "job.h"

typedef struct {
  // The current piece, of at most TILE_BYTES. The reader counts the elements that it has `taken`.
  const uint8_t *piece;  // NULL if it is one run, and that is filled
  size_t count, taken;
  // For each `run_length` elements of the piece, whether they are filled; or NULL if none is.
  const uint8_t *filled;
  size_t run_length;

  const ndgi_plan *plan;
  int64_t elements;  // in all
  ndgi_route route;
  uint8_t *fetched, *fill_flags;
  void *cache;

  // Wide runs are read straight from the data, by their offsets in the route's tile.
  int64_t runs_done, bytes_done;

  // For a tensor.
  int64_t repeats_left;  // if it is one element in memory, which needs no route; else -1
  ndgi_plan own_plan;
  ndgi_stream own_stream;
  ndgi_scratch own_slab;
} ndgi_feed;

// Feeds a checked tensor, broadcast to a shape once any leading sizes of 1 are dropped. Returns
// false if it does not broadcast. The shape has at most NDG_MAX_SIZE elements.
bool ndgi_feed_tensor(ndgi_feed *feed, const ndg_tensor *tensor, const int64_t *shape, int rank);

// Feeds the `count` elements of the job's plan, which must have ended by the time the feed starts.
// It stages data in the job's slab.
void ndgi_feed_plan(ndgi_feed *feed, const ndg_job *job, int64_t count);

void ndgi_reserve_feed(ndgi_feed *feed, ndgi_scratch *scratch);

// Starts at the first element, of at least one. A feed may be started again.
void ndgi_start_feed(ndg_job *job, ndgi_feed *feed);

// Moves to the next piece if all of this one has been taken. After the last, `count` is 0. If it
// returns a request, call it again once that is served.
ndg_status ndgi_feed_more(ndgi_feed *feed, ndg_request *request);

// The elements of the piece that have not been taken, up to `most`.
static inline ndgi_numbers numbers_at_hand(const ndgi_feed *feed, size_t most) {
  const ndg_dtype dtype = feed->plan->stream[DATA].tensor->dtype;
  return part_of((ndgi_numbers){feed->piece, dtype, feed->count}, feed->taken, most);
}

#endif
