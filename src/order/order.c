// Orders each line of a tensor, or its first k elements: a feed, through a selector, to a writer.
#include "../formats/keys.h"
#include "../host/writer.h"
#include "../job/feed.h"
#include "../lower/lower.h"
#include "selector.h"

typedef struct {
  ndgi_feed feed;
  ndgi_selector selector;
  ndgi_writer writer;
  size_t unwritten;  // of the finished line's result
} order_job;

FAMILY_STATE(order_job, order_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  order_job *order = order_of(job);
  if (job->report.count == 0) return;
  ndgi_reserve_feed(&order->feed, scratch);
  ndgi_reserve_selector(&order->selector, scratch);
  ndgi_open_writer(&order->writer, job->out, bytes_to_deliver(job), scratch);
}

static void start(ndg_job *job) {
  order_of(job)->unwritten = 0;
  if (job->report.count > 0) ndgi_start_feed(job, &order_of(job)->feed);
}

static ndg_status write_line(order_job *order, ndg_request *request) {
  while (order->unwritten > 0) {
    const size_t count = min_size(order->unwritten, WRITER_BYTES / sizeof(int32_t));
    TRY(ndgi_make_space(&order->writer, count * sizeof(int32_t), request));
    ndgi_write_positions(&order->selector, order->selector.k - order->unwritten, count,
                         (int32_t *)order->writer.next);
    order->writer.next += count * sizeof(int32_t);
    order->unwritten -= count;
  }
  return NDG_OK;
}

// Takes a stretch of the feed's piece, which may hold many lines.
static ndg_status take_stretch(order_job *order, ndg_request *request) {
  ndgi_selector *selector = &order->selector;
  ndgi_numbers numbers = numbers_at_hand(&order->feed, SIZE_MAX);
  const size_t lines =
      scans(selector) ? min_size(numbers.count, MOST_SCANNED) / selector->length : 0;
  if (lines > 0) numbers.count = lines * selector->length;
  TRY(ndgi_make_space(&order->writer, lines * sizeof(int32_t), request));
  float decoded[MOST_SCANNED];
  if (numbers.dtype != selector->dtype) numbers.count = min_size(numbers.count, MOST_SCANNED);
  const uint8_t *values = ndgi_widen(numbers, selector->dtype, (uint8_t *)decoded);
  if (lines > 0) {
    ndgi_scan_lines(selector, values, lines, (int32_t *)order->writer.next);
    order->writer.next += lines * sizeof(int32_t);
    order->feed.taken += numbers.count;
    return NDG_OK;
  }
  for (size_t i = 0, part; i < numbers.count && (i == 0 || !scans(selector)); i += part) {
    part = min_size(numbers.count - i, selector->length - selector->position);
    order->feed.taken += part;
    if (!ndgi_add_values(selector, values + i * dtype_bytes(selector->dtype), part)) continue;
    order->unwritten = selector->k;
    TRY(write_line(order, request));
  }
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  order_job *order = order_of(job);
  ndg_request *request = &job->report.request;
  if (job->report.count == 0) return NDG_OK;
  TRY(write_line(order, request));
  for (;;) {
    TRY(ndgi_feed_more(&order->feed, request));
    if (order->feed.count == 0) return ndgi_close_writer(&order->writer, request);
    TRY(take_stretch(order, request));
  }
}

// Plans a walk of x with `axis` innermost.
static ndg_status lower(ndgi_selector *selector, ndgi_plan *plan, ndg_report *report,
                        const ndg_tensor *x, int64_t axis, int64_t k, ndg_direction direction) {
  TRY(ndgi_begin(plan, report, x, &NDG_DEFAULT_RULE));
  REQUIRE_ARGUMENT(is_real(x->dtype) && k >= 0 && (unsigned)direction <= NDG_DESCENDING_NANS_LAST);
  int along = 0;
  TRY(ndgi_check_axis(report, axis, x->rank, &along));
  const int64_t length = x->shape[along];
  TRY(ndgi_check_line(report, length));
  ndgi_add_data_axes(plan, report, 0, along);
  ndgi_add_data_axes(plan, report, along + 1, x->rank);
  ndgi_add_data_axes(plan, report, along, along + 1);
  k = report->shape[x->rank - 1] = min64(k, length);
  *selector = ndgi_selector_for(x->dtype, length, k, direction);
  TRY(ndgi_end_as(plan, report, NDG_INT32));
  if (report->count > 0) ndgi_plan_end(plan);
  return NDG_OK;
}

ndg_status ndg_order(ndg_job *job, const ndg_tensor *x, int64_t axis, int64_t k,
                     ndg_direction direction) {
  static const ndgi_family family = {
      .state_bytes = sizeof(order_job), .reserve = reserve, .start = start, .step = step};
  order_job *order = order_of(job);
  const ndg_status status =
      lower(&order->selector, &job->plan, &job->report, x, axis, k, direction);
  if (status == NDG_OK) ndgi_feed_plan(&order->feed, job, size_of(x));
  return ndgi_described(job, &family, status);
}
