#include "convert.h"

#include "../base/simd.h"
#include "../host/writer.h"
#include "../job/feed.h"
#include "../lower/lower.h"

typedef struct {
  ndgi_feed feed;
  ndgi_writer writer;
  int64_t converted;  // how many elements
} convert_job;

FAMILY_STATE(convert_job, convert_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  convert_job *convert = convert_of(job);
  ndgi_reserve_route(&job->route, &job->plan, 0, scratch);
  ndgi_reserve_feed(&convert->feed, scratch);
  ndgi_open_writer(&convert->writer, job->out, bytes_to_deliver(job), scratch);
}

static int64_t slab_to_borrow(const ndg_job *job, int64_t slab_bytes) {
  return ndgi_slab_for_gather(&job->plan, job->report.count, slab_bytes);
}

static void start(ndg_job *job) {
  convert_job *convert = convert_of(job);
  convert->converted = 0;
  // The rule's fill has the result's dtype. Until it is written, zeros stand in, which always fit.
  memset(job->plan.fill, 0, sizeof job->plan.fill);
  if (ndgi_ready_plan(job) > 0) ndgi_start_feed(job, &convert->feed);
}

// Writes the fill value to those of the feed's next `count` elements that are filled.
static void write_fills(const ndgi_feed *feed, size_t count, uint8_t *out, size_t width) {
  const v128_t fill = wasm_v128_load(feed->plan->rule.fill);
  for (size_t i = 0, run = feed->taken / feed->run_length; i < count; run++) {
    const size_t end = min_size((run + 1) * feed->run_length - feed->taken, count);
    for (; feed->filled[run] && i < end; i++) store_piece(out + i * width, fill, width);
    i = end;
  }
}

static ndg_status run(ndg_job *job) {
  convert_job *convert = convert_of(job);
  ndgi_feed *feed = &convert->feed;
  ndgi_writer *writer = &convert->writer;
  ndg_report *report = &job->report;
  const size_t width = dtype_bytes(report->dtype);
  for (;;) {
    TRY(ndgi_feed_more(feed, &report->request));
    if (feed->count == 0) return ndgi_close_writer(writer, &report->request);
    const size_t count = min_size(feed->count - feed->taken, TILE_BYTES / width);
    TRY(ndgi_make_space(writer, count * width, &report->request));
    if (feed->piece) {
      const ndgi_numbers numbers = numbers_at_hand(feed, count);
      TRY(ndgi_check_fit(numbers, report->dtype, convert->converted, &report->bad_value));
      ndgi_cast(numbers, writer->next, report->dtype);
    }
    if (feed->filled) write_fills(feed, count, writer->next, width);
    writer->next += count * width;
    feed->taken += count;
    convert->converted += (int64_t)count;
  }
}

static ndg_status step(ndg_job *job) { return ndgi_step_plan(job, run); }

ndg_status ndgi_convert_gather(ndg_job *job, ndg_dtype dtype) {
  static const ndgi_family family = {.state_bytes = sizeof(convert_job),
                                     .reserve = reserve,
                                     .start = start,
                                     .step = step,
                                     .slab_to_borrow = slab_to_borrow};
  const ndg_status status = is_real(data_of(job)->dtype)
                                ? ndgi_end_as(&job->plan, &job->report, dtype)
                                : NDG_BAD_ARGUMENT;
  ndgi_feed_plan(&convert_of(job)->feed, job, job->report.count);
  return ndgi_described(job, &family, status);
}
