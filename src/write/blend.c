// The write of one value wherever a mask is true, to adjacent elements. It blends whole vectors,
// and so needs no offsets.
#include "../base/mask.h"
#include "../job/job.h"

bool ndgi_blends(const ndg_job *job) {
  const ndgi_plan *plan = &job->plan;
  const ndgi_write_job *write = &job->write;
  if (!plan->masked || plan->operands > 0 || plan->loops > 1) return false;
  const ndgi_stream *data = &plan->stream[DATA], *mask = &plan->stream[MASK];
  return write->reduction == NDG_REPLACE && !write->exact && write->repeats_value &&
         plan->run <= 16 && 16 % plan->run == 0 && data->step[0] == plan->run &&
         mask->step[0] == 1 && dtype_bytes(mask->tensor->dtype) == 1;
}

// Where a stretch of a stream is: in place, or in `area` once it has been fetched.
static uint8_t *place_of(const ndgi_stream *stream, int64_t offset, uint8_t *area) {
  return stream->tensor->storage ? (uint8_t *)stream->tensor->storage + offset : area;
}

ndg_status ndgi_blend(ndg_job *job) {
  ndgi_write_job *write = &job->write;
  ndg_request *request = &job->report.request;
  const ndgi_stream *data = &job->plan.stream[DATA], *mask = &job->plan.stream[MASK];
  const int64_t run = job->plan.run, length = job->plan.extent[0];
  uint8_t *const mask_area = job->route.slab.at, *const data_area =
                                                     mask_area + TILE_BYTES + DELIVERY_SKEW;
  while (write->blended < length) {
    const int64_t count = min64(length - write->blended, TILE_BYTES / run);
    const int64_t in_mask = mask->origin + write->blended,
                  in_data = data->origin + write->blended * run;
    const int stage = write->blend_stage++;
    if (stage == 0 && !mask->tensor->storage)
      return ndgi_fetch(request, mask->tensor, in_mask, count, mask_area);
    if (stage == 1 && !data->tensor->storage)
      return ndgi_fetch(request, data->tensor, in_data, count * run, data_area);
    if (stage < 2) continue;
    ndgi_fill_where(place_of(data, in_data, data_area), place_of(mask, in_mask, mask_area),
                    (size_t)count, (size_t)run, write->repeated);
    write->blended += count;
    write->blend_stage = 0;
    if (!data->tensor->storage)
      return ndgi_write_back(request, data_area, data->tensor, in_data, count * run);
  }
  return NDG_OK;
}
