// The write of one value wherever a mask is true, to adjacent elements. It blends whole vectors,
// and so needs no offsets.
#include "../microkernels/where.h"
#include "write.h"

bool ndgi_blends(const ndg_job *job) {
  const ndgi_plan *plan = &job->plan;
  const ndgi_write_job *write = write_of(job);
  if (!plan->masked || plan->operands > 0 || plan->loops > 1) return false;
  const ndgi_stream *data = &plan->stream[DATA], *mask = &plan->stream[MASK];
  return write->reduction == NDG_REPLACE && !write->exact && write->values.repeats &&
         plan->run <= 16 && 16 % plan->run == 0 && data->step[0] == plan->run &&
         mask->step[0] == 1 && dtype_bytes(mask->tensor->dtype) == 1;
}

// Where a stretch of a stream is: in place, or in `area` once it has been fetched.
static uint8_t *place_of(const ndgi_stream *stream, int64_t offset, uint8_t *area) {
  return stream->tensor->storage ? (uint8_t *)stream->tensor->storage + offset : area;
}

ndg_status ndgi_blend(ndg_job *job) {
  ndgi_write_job *write = write_of(job);
  ndg_request *request = &job->report.request;
  const ndgi_stream *data = &job->plan.stream[DATA], *mask = &job->plan.stream[MASK];
  const int64_t run = job->plan.run, length = job->plan.extent[0];
  note_method(&job->report.methods, NDG_WRITE_BLENDED);
  while (write->blended < length) {
    const int64_t count = min64(length - write->blended, TILE_BYTES / run);
    const int64_t in_mask = mask->origin + write->blended,
                  in_data = data->origin + write->blended * run;
    const unsigned step = write->blend_step++;
    if (step == FETCH_MASK && !mask->tensor->storage)
      return ndgi_fetch(request, mask->tensor, in_mask, count, write->fetched_mask);
    if (step == FETCH_X && !data->tensor->storage)
      return ndgi_fetch(request, data->tensor, in_data, count * run, write->fetched);
    if (step != BLEND) continue;
    ndgi_fill_where(place_of(data, in_data, write->fetched),
                    place_of(mask, in_mask, write->fetched_mask), (size_t)count, (size_t)run,
                    write->values.repeated);
    write->blended += count;
    write->blend_step = FETCH_MASK;
    if (!data->tensor->storage)
      return ndgi_write_back(request, write->fetched, data->tensor, in_data, count * run);
  }
  return NDG_OK;
}
