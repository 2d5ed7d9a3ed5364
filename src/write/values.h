// The values of a write: checked, broadcast, and converted to the dtype of x a batch at a time.
#ifndef NDGI_VALUES_H
#define NDGI_VALUES_H

#include "../job/feed.h"

typedef struct {
  const ndg_tensor *tensor;
  ndg_dtype dtype;  // of x
  ndgi_feed feed;   // broadcast to the elements that are addressed
  uint8_t *converted;

  // If some may not fit, they are all read once before the write begins.
  bool awaits_check;
  ndgi_feed unbroadcast;
  int64_t checked;  // how many

  // One element, over and over, which serves every batch in place of the feed.
  bool repeats;
  uint8_t *repeated;
  size_t repeated_bytes;
} ndgi_values;

// Checks that a tensor can be written to the elements of `dtype` that the report describes.
ndg_status ndgi_describe_values(ndgi_values *values, const ndg_tensor *tensor, ndg_dtype dtype,
                                ndg_report *report);

void ndgi_reserve_values(ndgi_values *values, ndgi_scratch *scratch);

void ndgi_start_check(ndg_job *job, ndgi_values *values);

// Returns a request, NDG_BAD_VALUE with the value reported, or NDG_OK once all are known to fit.
ndg_status ndgi_step_check(ndgi_values *values, ndg_report *report);

// Starts a pass that supplies the values from the first.
void ndgi_supply_values(ndg_job *job, ndgi_values *values);

// Starts a pass that supplies only the identity of a reduction.
void ndgi_supply_identity(ndgi_values *values, ndg_reduction reduction);

// Sets `*bytes` to how much can be taken at once, at most TILE_BYTES. If it returns a request, call
// it again once that is served.
ndg_status ndgi_values_at_hand(ndgi_values *values, size_t *bytes, ndg_request *request);

// Takes some of that, as elements of x's dtype. They last until the next call of either function.
const uint8_t *ndgi_take_values(ndgi_values *values, size_t bytes);

#endif
