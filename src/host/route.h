// Routes: running a plan when the host holds some of its tensors, through fixed scratch space.
//
//   In place     Everything is in memory, and the plan is one tile.
//   Staged       The part of the data that a tile reads is fetched, and its result delivered.
//   Host moves   Kernels yield offsets, and the host copies just those runs.
//
// On the last two, indices and masks that the host holds are fetched tile by tile.
#ifndef NDGI_ROUTE_H
#define NDGI_ROUTE_H

#include "../plan/task.h"
#include "request.h"
#include "scratch.h"

enum {
  // With a tile of each stream and of the result, the copies and the kernel share a 512 KB cache.
  TILE_BYTES = 64 << 10,
  // From this width, a copy of a run through scratch takes longer than the host does.
  WIDE_RUN = 3072,
  // From this width, the host copies a run in about the time that a kernel does.
  HOST_PACED_RUN = 1024,
  // A stream's tile may also hold one tuple of 64-bit indices.
  TILE_MARGIN = NDG_MAX_RANK * 8,
};

typedef struct {
  _Alignas(64) uint8_t skew[DELIVERY_SKEW];
  uint8_t out[TILE_BYTES];
  _Alignas(64) uint8_t indices[TILE_BYTES + MAX_STREAMS * TILE_MARGIN];
  uint16_t pairs[1 << 16];
} ndgi_scratch;

// Where a stream is staged, and which of its bytes are there.
typedef struct {
  uint8_t *area;  // NULL if it is not staged
  int64_t low, high;
} ndgi_stage;

typedef struct {
  ndgi_task task;
  ndgi_kernel *kernel;
  enum { NO_HANDOVER, RESULT_TILES, HOST_MOVES } handover;  // what the host takes after each tile
  uint8_t *out;
  bool stages_whole_data, more;
  int64_t expected, written;  // in runs
  // For a route under a feed, which takes a tile of the result at a time: it may also ask for
  // marks.
  bool feeds;
  uint8_t *marks;
  ndgi_scratch *scratch;
  ndgi_room slab;  // where data is staged: the part of the job's slab that it has not cut
  ndgi_cursor tiles;
  ndgi_stage stage[MAX_STREAMS];
} ndgi_route;

// Picks the route for a plan that writes `runs` runs to `out`, or to the host if that is NULL. For
// NOTHING, `runs` is only an upper bound.
void ndgi_route_start(ndgi_route *route, const ndgi_plan *plan, ndgi_yield yield, int64_t runs,
                      uint8_t *out);

// Runs tiles until the plan ends, fails or has a request.
ndg_status ndgi_route_step(ndgi_route *route, ndg_request *request);

// What it costs the host to move one run, in the bytes that it would copy in that time.
int64_t ndgi_host_run_cost(int64_t run);

// The size of a slab, larger than the job's own, that would repay staging the data of a plan that
// has not been ended and gives `count` elements; or 0.
int64_t ndgi_slab_to_borrow(const ndgi_plan *plan, int64_t count);

// The yield whose offsets can address the whole of a tensor's storage.
ndgi_yield ndgi_offsets_for(const ndg_tensor *tensor);

#endif
