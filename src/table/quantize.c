// Encodes the rows of a tensor. A row's scale depends on all of it, so each is first brought
// together.
#include "../formats/decode.h"
#include "../job/zip.h"
#include "encode.h"

typedef struct {
  ndgi_zip zip;  // for its feed and its writer
  const ndg_format *format;
  int64_t rows, columns, rows_done;
  float *scales, *gathered;
  const float *row;      // once all of it is at hand: in the feed's piece, or gathered
  size_t read, written;  // of its columns
  float scale;
} quantize_job;

FAMILY_STATE(quantize_job, quantize_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  quantize_job *quantize = quantize_of(job);
  const bool has_scales = job->report.dtype == NDG_INT8;
  ndgi_reserve_zip(job, scratch);
  quantize->scales =
      ndgi_allocate(scratch, has_scales ? quantize->rows * (int64_t)sizeof(float) : 0);
  quantize->gathered =
      ndgi_allocate(scratch, quantize->rows > 0 ? quantize->columns * (int64_t)sizeof(float) : 0);
}

static void start(ndg_job *job) {
  quantize_job *quantize = quantize_of(job);
  quantize->rows_done = quantize->columns > 0 ? 0 : quantize->rows;
  quantize->read = quantize->written = 0;
  job->report.floats = quantize->scales;
  if (quantize->scales) memset(quantize->scales, 0, (size_t)quantize->rows * sizeof(float));
  ndgi_start_zip(job);
}

static void gather(const quantize_job *quantize, ndgi_numbers numbers, float *to) {
  if (numbers.dtype != NDG_FLOAT64 || quantize->format->decode != ndgi_decode_bit) {
    ndgi_cast(numbers, (uint8_t *)to, NDG_FLOAT32);
    return;
  }
  // Only the sign is wanted, which a float32 may not keep if it is given the size too.
  for (size_t i = 0; i < numbers.count; i++) {
    const double value = ((const double *)numbers.first)[i];
    to[i] = __builtin_isfinite(value) ? (float)(value > 0) : (float)value;
  }
}

static ndg_status read_row(ndg_job *job) {
  quantize_job *quantize = quantize_of(job);
  ndgi_feed *feed = quantize->zip.feed;
  const size_t columns = (size_t)quantize->columns;
  while (quantize->read < columns) {
    TRY(ndgi_feed_more(feed, &job->report.request));
    const ndgi_numbers numbers = numbers_at_hand(feed, columns - quantize->read);
    const bool is_ready = numbers.count == columns && numbers.dtype == NDG_FLOAT32;
    quantize->row = is_ready ? (const float *)numbers.first : quantize->gathered;
    if (!is_ready) gather(quantize, numbers, quantize->gathered + quantize->read);
    feed->taken += numbers.count;
    quantize->read += numbers.count;
  }
  const float greatest = ndgi_greatest_magnitude(quantize->row, columns);
  if (!ndgi_can_encode(quantize->format, greatest))
    return ndgi_fail(&job->report, NDG_NOT_FINITE, quantize->rows_done, 0);
  quantize->scale = greatest / 127;
  if (quantize->scales) quantize->scales[quantize->rows_done] = quantize->scale;
  return NDG_OK;
}

static ndg_status step(ndg_job *job) {
  quantize_job *quantize = quantize_of(job);
  ndgi_writer *writer = &quantize->zip.writer;
  const size_t columns = (size_t)quantize->columns;
  while (quantize->rows_done < quantize->rows) {
    if (quantize->read < columns) TRY(read_row(job));
    const size_t count = min_size(columns - quantize->written, TILE_BYTES);
    const size_t bytes = stored_bytes(quantize->format, count);
    TRY(ndgi_make_space(writer, bytes, &job->report.request));
    ndgi_encoder_for(quantize->format)(quantize->row + quantize->written, count, quantize->scale,
                                       writer->next);
    writer->next += bytes;
    if ((quantize->written += count) < columns) continue;
    quantize->read = quantize->written = 0;
    quantize->rows_done++;
  }
  return ndgi_close_writer(writer, &job->report.request);
}

static ndg_status describe(ndg_job *job, const ndg_tensor *x, size_t number) {
  quantize_job *quantize = quantize_of(job);
  const ndg_format *format = quantize->format = ndg_format_at(number);
  TRY(ndgi_zip_tensors(job, NULL, &x, 1));
  REQUIRE_ARGUMENT(is_real(x->dtype) && x->rank > 0 && format && ndgi_encoder_for(format));
  quantize->columns = x->shape[x->rank - 1];
  quantize->rows = ndgi_product(x->shape, x->rank - 1);
  REQUIRE_ARGUMENT(quantize->columns % (int64_t)format->block_length == 0);
  TRY(ndgi_check_visits(&job->report, x->shape, x->rank - 1));
  job->report.shape[x->rank - 1] =
      quantize->columns / (int64_t)format->block_length * (int64_t)format->block_bytes;
  return ndgi_end_zip(job, number == NDG_INT8 ? NDG_INT8 : NDG_UINT8);
}

ndg_status ndg_quantize(ndg_job *job, const ndg_tensor *x, size_t format) {
  static const ndgi_family family = {
      .state_bytes = sizeof(quantize_job), .reserve = reserve, .start = start, .step = step};
  return ndgi_described(job, &family, describe(job, x, format));
}
