// Evenly spaced integers.
#include "../base/simd.h"
#include "../job/zip.h"

typedef struct {
  ndgi_zip zip;
  uint32_t next, step;
} arange_job;

FAMILY_STATE(arange_job, arange_of)

static ndg_status count_on(ndg_job *job, const ndgi_numbers *inputs, uint8_t *out) {
  arange_job *arange = arange_of(job);
  const v128_t steps = wasm_i32x4_splat((int32_t)arange->step);
  const v128_t first_four = wasm_i32x4_mul(steps, wasm_i32x4_make(0, 1, 2, 3));
  uint32_t next = arange->next;
  for (size_t i = 0, lanes; i < inputs->count; i += lanes, next += (uint32_t)lanes * arange->step) {
    lanes = i + 4 <= inputs->count ? 4 : 1;
    store_piece(out + 4 * i, wasm_i32x4_add(wasm_i32x4_splat((int32_t)next), first_four),
                lanes == 4 ? 16 : 4);
  }
  arange->next = next;
  return NDG_OK;
}

static bool is_size(int64_t value) { return value >= -NDG_MAX_SIZE && value <= NDG_MAX_SIZE; }

static ndg_status describe(ndg_job *job, int64_t start, int64_t stop, int64_t step) {
  REQUIRE_ARGUMENT(is_size(start) && is_size(stop) && is_size(step) && step != 0);
  TRY(ndgi_zip_tensors(job, count_on, NULL, 0));
  const int64_t distance = step > 0 ? stop - start : start - stop;
  const int64_t length = distance > 0 ? (distance - 1) / abs64(step) + 1 : 0;
  // If the start fits, this is the first position that does not.
  const int64_t beyond = ((step > 0 ? INT32_MAX : INT32_MIN) - start) / step + 1;
  const int64_t position = start == (int32_t)start ? beyond : 0;
  if (position < length) {
    const int64_t value = start + position * step;
    job->report.dtype = NDG_INT32;
    TRY(ndgi_check_fit((ndgi_numbers){(const uint8_t *)&value, NDG_INT64, 1}, NDG_INT32, position,
                       &job->report.bad_value));
  }
  arange_of(job)->next = (uint32_t)start;
  arange_of(job)->step = (uint32_t)step;
  zip_of(job)->length = length;
  ndgi_add_axis(&job->plan, &job->report, length);
  return ndgi_end_zip(job, NDG_INT32);
}

ndg_status ndg_arange(ndg_job *job, int64_t start, int64_t stop, int64_t step) {
  static const ndgi_family family = ZIP_FAMILY(arange_job);
  return ndgi_described(job, &family, describe(job, start, stop, step));
}
