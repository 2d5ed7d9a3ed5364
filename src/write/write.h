// A write. Its gather's route yields the offsets of runs, a tile at a time, and values.c supplies
// the values. write.c pairs the two off in batches, and batch.c brings each batch to x.
//
// It goes over the offsets once for each pass that it needs.
#ifndef NDGI_WRITE_H
#define NDGI_WRITE_H

#include "../host/cost.h"
#include "totals.h"
#include "values.h"

enum { MOST_SCATTERED_RUNS = 4096 };  // in a batch that needs more than its own offsets

typedef enum {
  JUDGE,    // refuses a bad index before anything is written
  RESET,    // without the element itself, it starts from the reduction's identity
  COMBINE,  // applies the values
  ROUND,    // stores the totals
  FINISHED,
} ndgi_pass;

// The same part, from byte `shift`, of each of some consecutive runs of the route's tile.
typedef struct {
  ndgi_run_list runs;  // whose `bytes` are those of the part; it has none between batches
  int64_t shift;
  const uint8_t *values;

  // For x that the host holds: what has been asked of the host for this batch.
  enum { UNREAD, SPAN_READ, RUNS_READ, WRITTEN } state;
  int64_t low, span;       // for SPAN_READ
  ndgi_run_list distinct;  // for RUNS_READ: the runs, each once
} ndgi_write_batch;

typedef struct {
  const ndg_tensor *x;
  ndgi_values values;
  ndg_reduction reduction;
  bool includes_self, exact, clamps;
  int64_t runs;
  int64_t total_bytes;  // 0 if values are combined in x itself
  ndgi_totals totals;

  // Where all the runs of x are in memory: in place, or staged whole from byte `low`. Else NULL.
  uint8_t *memory;
  int64_t low, span;
  bool awaits_x;  // the staged span has yet to be fetched

  ndgi_pass pass;
  bool is_pass_begun;
  int64_t runs_done;  // of the route's tile
  ndgi_write_batch batch;
  int64_t blended;                                 // the elements that ndgi_blend has done
  enum { FETCH_MASK, FETCH_X, BLEND } blend_step;  // what the next ones need

  uint8_t *total_memory;
  uint8_t *fetched;         // a batch's runs of x, or the hash map that finds the distinct ones
  uint8_t *fetched_mask;    // for ndgi_blend
  uint32_t *local_offsets;  // a batch's, from the start of the memory that holds its runs
  void *distinct_offsets;
} ndgi_write_job;

FAMILY_STATE(ndgi_write_job, write_of)

// How a write touches x, for the cost model.
static inline ndgi_access access_for(ndg_reduction reduction) {
  return reduction == NDG_REPLACE ? REPLACE : UPDATE;
}

// Applies the job's batch. If it returns a request, call it again once that is served.
ndg_status ndgi_apply_batch(ndg_job *job);

// Whether the pass that has begun may be run by ndgi_blend, in the place of batches.
bool ndgi_blends(const ndg_job *job);

// Runs that pass. If it returns a request, call it again once that is served.
ndg_status ndgi_blend(ndg_job *job);

#endif
