#include "values.h"

#include "../lower/lower.h"
#include "../microkernels/combine.h"

enum { MOST_REPEATED_BYTES = TILE_BYTES / 4 };

ndg_status ndgi_describe_values(ndgi_values *values, const ndg_tensor *tensor, ndg_dtype dtype,
                                ndg_report *report) {
  TRY(ndgi_check_view(report, tensor));
  REQUIRE_ARGUMENT(tensor->dtype == dtype || (is_real(tensor->dtype) && is_real(dtype)));
  if (!ndgi_feed_tensor(&values->feed, tensor, report->shape, report->rank))
    return NDG_VALUES_MISMATCH;
  values->tensor = tensor;
  values->dtype = dtype;
  values->awaits_check = !ndgi_always_fits(tensor->dtype, dtype) && !is_empty(tensor);
  if (!values->awaits_check) return NDG_OK;
  ndgi_feed_tensor(&values->unbroadcast, tensor, tensor->shape, tensor->rank);
  return ndgi_check_visits(report, tensor->shape, tensor->rank);
}

static bool is_single(const ndgi_values *values) {
  return values->tensor->storage && size_of(values->tensor) == 1;
}

static bool converts(const ndgi_values *values) { return values->tensor->dtype != values->dtype; }

void ndgi_reserve_values(ndgi_values *values, ndgi_scratch *scratch) {
  const int64_t bytes = values->feed.elements * (int64_t)dtype_bytes(values->dtype);
  if (values->awaits_check) ndgi_reserve_feed(&values->unbroadcast, scratch);
  if (bytes == 0) return;
  // A blend loads a whole vector of it.
  values->repeated_bytes = (size_t)min64(bytes + 16, MOST_REPEATED_BYTES);
  values->repeated = ndgi_allocate(scratch, (int64_t)values->repeated_bytes);
  if (is_single(values)) return;
  ndgi_reserve_feed(&values->feed, scratch);
  if (converts(values)) values->converted = ndgi_allocate(scratch, min64(bytes, TILE_BYTES));
}

void ndgi_start_check(ndg_job *job, ndgi_values *values) {
  values->checked = 0;
  if (values->awaits_check) ndgi_start_feed(job, &values->unbroadcast);
}

ndg_status ndgi_step_check(ndgi_values *values, ndg_report *report) {
  ndgi_feed *feed = &values->unbroadcast;
  while (values->awaits_check) {
    TRY(ndgi_feed_more(feed, &report->request));
    TRY(ndgi_check_fit(numbers_at_hand(feed, feed->count), values->dtype, values->checked,
                       &report->bad_value));
    feed->taken = feed->count;
    values->checked += (int64_t)feed->count;
    values->awaits_check = values->checked < feed->elements;
  }
  return NDG_OK;
}

// Fills `repeated` with the element at its start.
static void repeat(ndgi_values *values) {
  values->repeats = true;
  repeat_start(values->repeated, dtype_bytes(values->dtype), values->repeated_bytes);
}

void ndgi_supply_values(ndg_job *job, ndgi_values *values) {
  const ndg_tensor *tensor = values->tensor;
  if (!is_single(values)) {
    values->repeats = false;
    ndgi_start_feed(job, &values->feed);
    return;
  }
  const size_t width = dtype_bytes(tensor->dtype);
  const uint8_t *value = (const uint8_t *)tensor->storage + (size_t)tensor->offset * width;
  if (converts(values)) {
    ndgi_cast((ndgi_numbers){value, tensor->dtype, 1}, values->repeated, values->dtype);
  } else {
    memcpy(values->repeated, value, width);
  }
  repeat(values);
}

void ndgi_supply_identity(ndgi_values *values, ndg_reduction reduction) {
  ndgi_write_identity(values->repeated, values->dtype, reduction);
  repeat(values);
}

ndg_status ndgi_values_at_hand(ndgi_values *values, size_t *bytes, ndg_request *request) {
  ndgi_feed *feed = &values->feed;
  *bytes = values->repeated_bytes;
  if (values->repeats) return NDG_OK;
  TRY(ndgi_feed_more(feed, request));
  *bytes = min_size((feed->count - feed->taken) * dtype_bytes(values->dtype), TILE_BYTES);
  return NDG_OK;
}

const uint8_t *ndgi_take_values(ndgi_values *values, size_t bytes) {
  if (values->repeats) return values->repeated;
  const ndgi_numbers numbers = numbers_at_hand(&values->feed, bytes / dtype_bytes(values->dtype));
  values->feed.taken += numbers.count;
  if (!converts(values)) return numbers.first;
  ndgi_cast(numbers, values->converted, values->dtype);
  return values->converted;
}
