// The positions that a repeat reads. Their number depends on the counts, so those are added up
// first.
#include "../base/indices.h"
#include "../base/simd.h"
#include "../job/zip.h"

typedef struct {
  ndgi_zip zip;   // of the counts, as they were given
  int64_t share;  // how many slices each count is for
  int64_t total;  // so far, or while they are written, still to come
  int64_t left;   // of the current position's copies
  int32_t position;
} repeat_job;

FAMILY_STATE(repeat_job, repeat_of)

static ndg_status add_counts(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  (void)out;
  repeat_job *repeat = repeat_of(job);
  for (size_t i = 0; i < inputs->count; i++) {
    const int64_t count = ndgi_read_index(part_of(*inputs, i, 1).first, inputs->dtype);
    const int64_t position = repeat->zip.done + (int64_t)i;
    if (count < 0 && is_signed(inputs->dtype))
      return ndgi_fail(&job->report, NDG_NEGATIVE_COUNT, position, count);
    const int64_t capped = (uint64_t)count > INT32_MAX ? INT32_MAX + INT64_C(1) : count;
    if ((repeat->total += capped * repeat->share) > INT32_MAX)
      return ndgi_fail(&job->report, NDG_SUM_OVERFLOW, position, 0);
  }
  return NDG_OK;
}

static ndg_status step_count(ndg_job *job) {
  TRY(ndgi_step_zip(job));
  job->report.count = repeat_of(job)->total;
  return NDG_OK;
}

// Fills as much of `space` entries as the counts at hand give. Most counts are small, so four
// copies are stored whatever the count.
HOT size_t write_copies(repeat_job *repeat, int32_t *out, size_t space) {
  ndgi_feed *feed = repeat->zip.feed;
  const ndgi_numbers counts = numbers_at_hand(feed, SIZE_MAX);
  uint64_t left = (uint64_t)repeat->left;
  int32_t position = repeat->position;
  size_t at = 0, taken = 0;
  while (at < space && (left > 0 || taken < counts.count)) {
    if (left == 0) {
      left = (uint64_t)ndgi_read_index(part_of(counts, taken++, 1).first, counts.dtype);
      position++;
    }
    const size_t most = at + 4 <= space ? 4 : 1, copies = left < most ? (size_t)left : most;
    store_piece((uint8_t *)(out + at), wasm_i32x4_splat(position), most == 4 ? 16 : 4);
    at += copies;
    left -= copies;
  }
  feed->taken += taken;
  repeat->left = (int64_t)left;
  repeat->position = position;
  return at;
}

static ndg_status step_positions(ndg_job *job) {
  repeat_job *repeat = repeat_of(job);
  ndgi_writer *writer = &repeat->zip.writer;
  ndg_request *request = &job->report.request;
  while (repeat->total > 0) {
    const size_t space = (size_t)min64(repeat->total, TILE_BYTES / sizeof(int32_t));
    if (repeat->left == 0) TRY(ndgi_feed_more(repeat->zip.feed, request));
    if (repeat->zip.feed->count == 0) return NDG_INPUT_CHANGED;
    TRY(ndgi_make_space(writer, space * sizeof(int32_t), request));
    const size_t written = write_copies(repeat, (int32_t *)writer->next, space);
    writer->next += written * sizeof(int32_t);
    repeat->total -= (int64_t)written;
  }
  return repeat->left == 0 ? ndgi_close_writer(writer, request) : NDG_INPUT_CHANGED;
}

static ndg_status describe(ndg_job *job, const ndg_tensor *counts, int64_t length, int64_t total) {
  repeat_job *repeat = repeat_of(job);
  TRY(ndgi_zip_tensors(job, add_counts, &counts, 1));
  REQUIRE_ARGUMENT(is_integer(counts->dtype) && length >= 0 && total >= 0 && total <= INT32_MAX);
  TRY(ndgi_check_line(&job->report, length));
  const int64_t given = repeat->zip.length;
  if (counts->rank > 1 || (given != 1 && given != length))
    return ndgi_fail(&job->report, NDG_NOT_A_LIST, 0, length);
  repeat->share = given == 1 ? length : 1;
  repeat->total = job->report.shape[0] = total;
  repeat->left = 0;
  repeat->position = -1;
  job->report.rank = 1;
  return ndgi_end_zip(job, NDG_INT32);
}

ndg_status ndg_count_repeats(ndg_job *job, const ndg_tensor *counts, int64_t length) {
  static const ndgi_family family = {.state_bytes = sizeof(repeat_job),
                                     .reserve = ndgi_reserve_zip,
                                     .start = ndgi_start_zip,
                                     .step = step_count};
  return ndgi_described(job, &family, describe(job, counts, length, 0));
}

ndg_status ndg_repeats(ndg_job *job, const ndg_tensor *counts, int64_t length, int64_t total) {
  static const ndgi_family family = {.state_bytes = sizeof(repeat_job),
                                     .reserve = ndgi_reserve_zip,
                                     .start = ndgi_start_zip,
                                     .step = step_positions};
  ndg_status status = describe(job, counts, length, total);
  if (status == NDG_OK && length == 0 && total > 0) status = NDG_BAD_ARGUMENT;
  if (status == NDG_OK) {
    zip_of(job)->length = length;
    ndgi_feed_tensor(zip_of(job)->feed, counts, &length, 1);
  }
  return ndgi_described(job, &family, status);
}
