#include "feed.h"

void ndgi_feed_start(ndgi_feed *feed, ndgi_route *route, const ndgi_plan *plan, int64_t runs) {
  const bool wide = plan->run >= WIDE_RUN;
  feed->route = route;
  feed->buffer = cut_from(&route->slab, TILE_BYTES);
  feed->count = feed->taken = 0;
  feed->runs_left = feed->bytes_done = 0;
  route->feeds = !wide;
  const bool may_fill = plan->rule.mode == NDG_FILL || plan->rule.ignores;
  route->marks = may_fill ? cut_from(&route->slab, TILE_BYTES) : NULL;
  ndgi_route_start(route, plan, wide ? ndgi_offsets_for(plan->stream[DATA].tensor) : BYTES, runs,
                   NULL);
}

static ndg_status next_of_wide_run(ndgi_feed *feed, ndg_request *request) {
  static const uint8_t yes = 1;
  const ndgi_task *task = &feed->route->task;
  const ndg_tensor *data = task->plan->stream[DATA].tensor;
  const int64_t start = task->yield == OFFSETS ? *(const int32_t *)feed->next_offset
                                               : (int64_t)(*(const double *)feed->next_offset);
  const int64_t offset = start + feed->bytes_done;
  const int64_t bytes = min64(task->plan->run - feed->bytes_done, TILE_BYTES);
  if ((feed->bytes_done += bytes) == task->plan->run) {
    feed->bytes_done = 0;
    feed->next_offset += task->width;
    feed->runs_left--;
  }
  feed->count = feed->run_length = (size_t)bytes / dtype_bytes(data->dtype);
  feed->filled = start < 0 ? &yes : NULL;
  feed->piece =
      start >= 0 && data->storage ? (const uint8_t *)data->storage + offset : feed->buffer;
  return start >= 0 && !data->storage ? ndgi_fetch(request, data, offset, bytes, feed->buffer)
                                      : NDG_OK;
}

ndg_status ndgi_feed_more(ndgi_feed *feed, ndg_request *request) {
  const ndgi_route *route = feed->route;
  if (feed->taken < feed->count) return NDG_OK;
  feed->taken = 0;
  if (feed->runs_left > 0) return next_of_wide_run(feed, request);
  const int64_t before = route->written;
  const ndg_status status = ndgi_route_step(feed->route, request);
  const int64_t runs = route->written - before;
  feed->count = 0;
  // Any request but the one that would hand a tile over goes on to the host.
  if (!is_request(status) || runs == 0) return status;
  if (!route->feeds) {
    feed->runs_left = runs;
    feed->next_offset = route->scratch->out;
    return next_of_wide_run(feed, request);
  }
  const ndgi_plan *plan = route->task.plan;
  feed->run_length = (size_t)plan->run / dtype_bytes(plan->stream[DATA].tensor->dtype);
  feed->count = (size_t)runs * feed->run_length;
  feed->filled = route->task.fills ? route->marks : NULL;
  feed->piece = route->scratch->out;
  if (status != NDG_GATHER_RUNS) return NDG_OK;
  feed->piece = feed->buffer;
  request->to = (ndg_place){.memory = feed->buffer};
  request->last = false;
  return status;
}
