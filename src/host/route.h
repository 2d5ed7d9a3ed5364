// Routes: running a plan a tile at a time, when the host holds some of its tensors.
//
//   In place     The data is in memory.
//   Staged       The span of the data that a tile reads is fetched into the slab.
//   Host moves   The kernel yields offsets, so that the host can copy just those runs.
//
// On each, indices and masks that the host holds are fetched tile by tile. A route requests only
// its inputs. It says when a tile is ready, and what becomes of that is up to its job.
#ifndef NDGI_ROUTE_H
#define NDGI_ROUTE_H

#include "../plan/task.h"
#include "request.h"
#include "scratch.h"

// With a tile of each stream and of the result, the copies and the kernel share a 512 KB cache.
enum { TILE_BYTES = 64 << 10 };

// Where a plan's yield is going.
typedef enum {
  TO_MEMORY,  // to `out`, which holds all of it
  TO_HOST,    // to a result that the host holds
  TO_JOB,     // to more C code, which takes at most TILE_BYTES at a time
} ndgi_destination;

// What a route is to do.
typedef struct {
  const ndgi_plan *plan;  // which has ended
  ndgi_yield yield;
  int64_t runs;  // that it gives; for NOTHING, only an upper bound
  ndgi_destination destination;
  uint8_t *out;
  uint8_t *fill_flags;  // if not NULL, gets a byte for each run of a tile: whether it is filled
  ndgi_scratch slab;
} ndgi_routing;

// Where a stream is staged, and which of its bytes are there.
typedef struct {
  uint8_t *area;  // NULL if it is not staged
  int64_t low, high;
} ndgi_stage;

typedef struct {
  // The tile that is ready: `runs` runs of the plan, from number `first` on. What `task.yield` says
  // of each is in `buffer`, or else already at its place in `out`.
  struct {
    int64_t first, runs;
  } tile;
  bool host_moves;  // bytes were asked for, but the tile has their offsets
  uint8_t *buffer, *index_area;

  ndgi_routing routing;
  ndgi_task task;
  ndgi_kernel *kernel;
  bool stages_whole_data, more;
  ndgi_cursor boxes;
  ndgi_stage stage[MAX_STREAMS];
} ndgi_route;

// Takes the buffers for a plan, which need not have ended. `yield_bytes` bounds all that will pass
// through `buffer`.
void ndgi_reserve_route(ndgi_route *route, const ndgi_plan *plan, int64_t yield_bytes,
                        ndgi_scratch *scratch);

// That bound, for the bytes or the offsets of a plan that gives `count` elements.
int64_t ndgi_most_yield(const ndgi_plan *plan, int64_t count);

// The slab, if any, that a gather of `count` elements should borrow in place of one of
// `slab_bytes`. Its plan has not ended.
int64_t ndgi_slab_for_gather(const ndgi_plan *plan, int64_t count, int64_t slab_bytes);

// Picks the route, and so the task and the size of its boxes. The caller has set `task.methods` and
// `task.cache`, and then sets `kernel`.
void ndgi_choose_route(ndgi_route *route, const ndgi_routing *routing);

// Makes the next tile ready. After the last, that has no runs, and its `first` is how many there
// were. If it returns a request, call it again once that is served.
ndg_status ndgi_next_tile(ndgi_route *route, ndg_request *request);

// Runs all the tiles that are left, of a route that yields NOTHING.
ndg_status ndgi_finish_route(ndgi_route *route, ndg_request *request);

// Whether nothing can follow the tile that is ready, not even a failure.
static inline bool is_last_tile(const ndgi_route *route) {
  return !route->more && route->tile.first + route->tile.runs == route->routing.runs;
}

// The runs of a tile of offsets.
ndgi_run_list ndgi_runs_of_tile(const ndgi_route *route);

#endif
