// A write. Its gather's route yields the offsets of runs, a tile at a time, and a feed yields the
// values. write.c pairs the two off in batches, and write_batch.c brings each batch to x.
//
// It goes over the offsets once for each pass that it needs.
#ifndef NDGI_WRITE_H
#define NDGI_WRITE_H

#include "../job/feed.h"
#include "totals.h"

enum { MOST_SCATTERED_RUNS = 4096 };  // in a batch that needs more than its own offsets

typedef enum {
  JUDGE,    // refuses a bad index before anything is written
  RESET,    // without the element itself, it starts from the reduction's identity
  COMBINE,  // applies the values
  ROUND,    // stores the totals
  FINISHED,
} ndgi_pass;

// The same `bytes` bytes, from byte `shift`, of each of some consecutive runs.
typedef struct {
  uint8_t *offsets;  // as the route yields them
  size_t count, bytes;
  int64_t shift;
  const uint8_t *values;

  // For x that the host holds: whether the batch's part of it has been asked for, and which.
  enum { UNREAD, SPAN_READ, RUNS_READ, WRITTEN } state;
  int64_t low, span;
  size_t distinct;
} ndgi_write_batch;

typedef struct {
  const ndg_tensor *x;
  ndg_reduction reduction;
  bool includes_self, exact, clamps;
  int64_t runs;
  int64_t total_bytes;  // 0 if values are combined in x itself
  ndgi_totals totals;

  // Where all the runs of x are in memory: in place, or staged whole from byte `low`. Else NULL.
  int64_t low, span;
  uint8_t *memory;
  bool awaits_x;

  bool repeats_value;  // so that `repeated` serves every batch, and there is no feed
  bool has_begun;      // the pass
  ndgi_pass pass;
  size_t runs_left;  // of the route's tile, from the batch's offsets on
  ndgi_write_batch batch;
  int64_t blended;  // the elements that ndgi_blend has done
  int blend_stage;  // of the next ones: the mask is fetched, then x, then they are blended

  ndgi_room value_room;
  ndgi_plan value_plan;
  ndgi_route value_route;
  ndgi_scratch value_scratch;
  uint32_t local_offsets[MOST_SCATTERED_RUNS];
  double distinct_offsets[MOST_SCATTERED_RUNS];
  _Alignas(16) uint8_t repeated[TILE_BYTES / 4];
} ndgi_write_job;

// Whether a batch is applied straight from the route's offsets, and so may be a whole tile.
static inline bool is_direct(const ndgi_write_job *write, const ndgi_route *route) {
  return write->memory && route->task.yield == OFFSETS;
}

// Applies the job's batch. If it returns a request, call it again once that is served.
ndg_status ndgi_apply_batch(ndg_job *job);

// Whether the pass that has begun may be run by ndgi_blend, in the place of batches.
bool ndgi_blends(const ndg_job *job);

// Runs that pass. If it returns a request, call it again once that is served.
ndg_status ndgi_blend(ndg_job *job);

#endif
