// Runs a gather whose result is converted to floats.
#include "../base/simd.h"
#include "../formats/cast.h"
#include "../lower/lower.h"

static void start(ndg_job *job) {
  const int64_t runs = ndgi_ready_plan(job);
  open_outlet(&job->outlet, job->out, &job->route.slab);
  if (runs > 0) ndgi_feed_start(&job->feed, &job->route, &job->plan, runs);
}

// Converts the next `count` elements of the piece.
static void convert_next(const ndg_job *job, size_t count, uint8_t *out) {
  const ndgi_feed *feed = &job->feed;
  const ndg_dtype dtype = job->plan.stream[DATA].tensor->dtype;
  const size_t first = feed->taken, width = dtype_bytes(job->report.dtype);
  ndgi_cast((ndgi_numbers){feed->piece + first * dtype_bytes(dtype), dtype, count}, out,
            job->report.dtype);
  for (size_t i = 0, run = first / feed->run_length; feed->filled && i < count; run++) {
    const size_t end = min_size((run + 1) * feed->run_length - first, count);
    for (; feed->filled[run] && i < end; i++)
      store_piece(out + i * width, wasm_v128_load64_zero(job->fill), width);
    i = end;
  }
}

static ndg_status run(ndg_job *job) {
  ndgi_outlet *outlet = &job->outlet;
  const size_t width = dtype_bytes(job->report.dtype);
  for (;;) {
    TRY(ndgi_feed_more(&job->feed, &job->report.request));
    if (job->feed.count == 0) return ndgi_make_room(outlet, OUTLET_BYTES, &job->report.request);
    const size_t count = min_size(job->feed.count - job->feed.taken, TILE_BYTES / width);
    TRY(ndgi_make_room(outlet, count * width, &job->report.request));
    convert_next(job, count, outlet->next);
    outlet->next += count * width;
    job->feed.taken += count;
  }
}

static ndg_status step(ndg_job *job) { return ndgi_step_plan(job, run); }

ndg_status ndg_convert(ndg_job *job, ndg_dtype dtype) {
  static const ndgi_runner runner = {start, step};
  REQUIRE_ARGUMENT(is_float(dtype));
  if (job->runner == &ndgi_gather_runner) {
    REQUIRE_ARGUMENT(is_real(job->plan.stream[DATA].tensor->dtype));
    job->runner = &runner;
  } else {
    REQUIRE_ARGUMENT(job->runner == &ndgi_table_runner && job->table.task != DOT &&
                     dtype != NDG_FLOAT64);
  }
  return ndgi_end_as(job, dtype);
}
