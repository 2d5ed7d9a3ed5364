#include "feed.h"

#include "../host/cost.h"
#include "../kernels/kernels.h"

// The most of a tensor that its feed stages at once.
enum { OWN_SLAB_BYTES = 448 << 10 };

// The copies of a lone element that make a piece.
enum { REPEATS = 1024 };

bool ndgi_feed_tensor(ndgi_feed *feed, const ndg_tensor *tensor, const int64_t *shape, int rank) {
  const int extra_axes = tensor->rank - rank;
  for (int axis = 0; axis < tensor->rank; axis++) {
    const int64_t size = tensor->shape[axis];
    if (size != 1 && (axis < extra_axes || size != shape[axis - extra_axes])) return false;
  }
  ndgi_plan *plan = &feed->own_plan;
  plan->stream = &feed->own_stream;
  ndgi_plan_begin(plan, tensor, &NDG_DEFAULT_RULE);
  for (int axis = 0; axis < rank; axis++) {
    ndgi_add_loop(plan, shape[axis]);
    if (axis + extra_axes >= 0) ndgi_walk(plan, DATA, DATA + 1, axis + extra_axes);
  }
  feed->plan = plan;
  feed->elements = ndgi_product(shape, rank);
  if (feed->elements > 0) ndgi_plan_end(plan);
  return true;
}

void ndgi_feed_plan(ndgi_feed *feed, const ndg_job *job, int64_t count) {
  feed->plan = &job->plan;
  feed->elements = count;
}

static const ndg_tensor *tensor_of(const ndgi_feed *feed) {
  return feed->plan->stream[DATA].tensor;
}

static int64_t bytes_of(const ndgi_feed *feed) {
  return feed->elements * (int64_t)dtype_bytes(tensor_of(feed)->dtype);
}

static bool has_wide_runs(const ndgi_feed *feed) { return feed->plan->run >= WIDE_RUN; }

static bool repeats(const ndgi_feed *feed) {
  return feed->plan == &feed->own_plan && tensor_of(feed)->storage && size_of(tensor_of(feed)) == 1;
}

static size_t repeated_bytes(const ndgi_feed *feed) {
  return (size_t)min64(feed->elements, REPEATS) * dtype_bytes(tensor_of(feed)->dtype);
}

void ndgi_reserve_feed(ndgi_feed *feed, ndgi_scratch *scratch) {
  if (repeats(feed)) {
    feed->fetched = ndgi_allocate(scratch, (int64_t)repeated_bytes(feed));
    return;
  }
  const ndgi_plan *plan = feed->plan;
  const bool is_held = host_holds(tensor_of(feed));
  const bool may_fill = plan->rule.mode == NDG_FILL || plan->rule.ignores;
  const int64_t yield_bytes = has_wide_runs(feed)
                                  ? bytes_of(feed) / plan->run * (int64_t)sizeof(double)
                                  : ndgi_most_yield(plan, feed->elements);
  ndgi_reserve_route(&feed->route, plan, yield_bytes, scratch);
  feed->fetched = ndgi_allocate(scratch, is_held ? min64(bytes_of(feed), TILE_BYTES) : 0);
  feed->fill_flags = ndgi_allocate(scratch, may_fill ? min64(feed->elements, TILE_BYTES) : 0);
  feed->cache = ndgi_allocate(scratch, ndgi_cache_bytes(plan, feed->elements));
  const bool stages = plan == &feed->own_plan && is_held && !has_wide_runs(feed);
  feed->own_slab.bytes = stages ? OWN_SLAB_BYTES : 0;
  feed->own_slab.at = ndgi_allocate(scratch, feed->own_slab.bytes);
}

static void start_repeating(ndgi_feed *feed) {
  const ndg_tensor *tensor = tensor_of(feed);
  const size_t width = dtype_bytes(tensor->dtype);
  memcpy(feed->fetched, (const uint8_t *)tensor->storage + (size_t)tensor->offset * width, width);
  repeat_start(feed->fetched, width, repeated_bytes(feed));
  feed->piece = feed->fetched;
  feed->filled = NULL;
  feed->repeats_left = feed->elements;
}

void ndgi_start_feed(ndg_job *job, ndgi_feed *feed) {
  feed->count = feed->taken = 0;
  feed->repeats_left = -1;
  if (repeats(feed)) {
    start_repeating(feed);
    return;
  }
  const bool is_wide = has_wide_runs(feed);
  const ndgi_routing routing = {
      .plan = feed->plan,
      .yield = is_wide ? offsets_for(tensor_of(feed)) : BYTES,
      .runs = bytes_of(feed) / feed->plan->run,
      .destination = TO_JOB,
      .fill_flags = is_wide ? NULL : feed->fill_flags,
      .slab = feed->plan == &feed->own_plan ? feed->own_slab : job->slab,
  };
  ndgi_start_route(job, &feed->route, &routing, feed->cache);
  if (is_wide)
    note_method(&job->report.methods,
                host_holds(tensor_of(feed)) ? NDG_ROUTE_HOST_MOVES : NDG_ROUTE_IN_PLACE);
  feed->runs_done = feed->bytes_done = 0;
}

// Makes the next part of a wide run the piece.
static ndg_status take_from_wide_run(ndgi_feed *feed, ndg_request *request) {
  static const uint8_t yes = 1;
  const ndg_tensor *data = tensor_of(feed);
  const ndgi_run_list runs = ndgi_runs_of_tile(&feed->route);
  const int64_t start = offset_in(&runs, (size_t)feed->runs_done),
                offset = start + feed->bytes_done;
  const int64_t bytes = min64(runs.bytes - feed->bytes_done, TILE_BYTES);
  if ((feed->bytes_done += bytes) == runs.bytes) {
    feed->bytes_done = 0;
    feed->runs_done++;
  }
  feed->count = feed->run_length = (size_t)bytes / dtype_bytes(data->dtype);
  feed->filled = start < 0 ? &yes : NULL;
  feed->piece = start < 0       ? NULL
                : data->storage ? (const uint8_t *)data->storage + offset
                                : feed->fetched;
  return start < 0 || data->storage ? NDG_OK
                                    : ndgi_fetch(request, data, offset, bytes, feed->fetched);
}

// Makes the route's tile the piece.
static ndg_status take_tile(ndgi_feed *feed, ndg_request *request) {
  const ndgi_route *route = &feed->route;
  feed->runs_done = route->tile.runs;
  feed->run_length = (size_t)feed->plan->run / dtype_bytes(tensor_of(feed)->dtype);
  feed->count = (size_t)route->tile.runs * feed->run_length;
  feed->filled = route->task.fills ? feed->fill_flags : NULL;
  feed->piece = route->host_moves ? feed->fetched : route->buffer;
  if (!route->host_moves) return NDG_OK;
  const ndgi_run_list runs = ndgi_runs_of_tile(route);
  return ndgi_gather_runs(request, (ndg_place){.tensor = tensor_of(feed)},
                          (ndg_place){.memory = feed->fetched}, &runs, false);
}

ndg_status ndgi_feed_more(ndgi_feed *feed, ndg_request *request) {
  if (feed->taken < feed->count) return NDG_OK;
  feed->count = feed->taken = 0;
  if (feed->repeats_left >= 0) {
    feed->count = (size_t)min64(feed->repeats_left, REPEATS);
    feed->repeats_left -= (int64_t)feed->count;
    return NDG_OK;
  }
  if (feed->runs_done == feed->route.tile.runs) {
    feed->runs_done = 0;
    TRY(ndgi_next_tile(&feed->route, request));
    if (feed->route.tile.runs == 0) return NDG_OK;
  }
  return has_wide_runs(feed) ? take_from_wide_run(feed, request) : take_tile(feed, request);
}
