// Makes a job, shares out its memory, and starts and steps it, whatever its family.
#include "job.h"

#include "../kernels/kernels.h"

ndg_job *ndg_job_in(void *workspace, size_t bytes) {
  if (workspace == NULL || bytes < NDG_JOB_BYTES) return NULL;
  ndgi_scratch memory = ndgi_scratch_in(workspace, (int64_t)bytes);
  ndg_job *job = ndgi_allocate(&memory, sizeof *job);
  job->phase = UNUSABLE;
  job->workspace = memory;
  job->state = memory.at;
  job->may_deliver = bytes >= NDG_WORKSPACE_BYTES;
  job->plan.stream = job->streams;
  job->diagnosis.probe.stream = job->diagnosis.streams;
  return job;
}

const ndg_report *ndg_report_of(const ndg_job *job) { return &job->report; }

const ndg_role *ndg_role_of(ndg_job *job, int operand) {
  const ndgi_plan *plan = &job->plan;
  if (operand >= plan->operands) return NULL;
  const ndgi_operand *op = &plan->operand[operand < 0 ? 0 : operand];
  const ndgi_stream *stream = &plan->stream[operand < 0 ? DATA : plan->masked ? MASK : op->stream];
  job->role = (ndg_role){stream->tensor, op->tuple_axis, op->component, op->axis, op->axes, {0}};
  for (int axis = 0; axis < job->report.rank; axis++) {
    job->role.walks[axis] = (int)stream->walks[axis];
  }
  return &job->role;
}

// The workspace after the family's state.
static ndgi_scratch spare_workspace(const ndg_job *job) {
  ndgi_scratch spare = job->workspace;
  ndgi_allocate(&spare, (int64_t)job->family->state_bytes);
  return spare;
}

// One more cache line lets a write stage NDG_SLAB_BYTES of x after its DELIVERY_SKEW.
static int64_t slab_within(int64_t bytes) { return min64(bytes, NDG_SLAB_BYTES + CACHE_LINE); }

ndg_status ndgi_described(ndg_job *job, const ndgi_family *family, ndg_status status) {
  job->phase = status == NDG_OK ? DESCRIBED : UNUSABLE;
  job->report.methods = 0;
  TRY(status);
  job->family = family;
  job->out = NULL;
  job->delivers = job->may_deliver;
  ndgi_scratch measure = {NULL, 0};
  family->reserve(job, &measure);

  // Buffers that would take too much from the slab go in extra memory, all together.
  const int64_t needed = -measure.bytes, left = spare_workspace(job).bytes - needed;
  const bool fits = left >= (job->may_deliver ? NDG_SLAB_BYTES / 2 : 0);
  const int64_t borrowed =
      fits && family->slab_to_borrow ? family->slab_to_borrow(job, slab_within(left)) : 0;
  const int64_t extra = fits ? borrowed : needed;
  // With one more cache line, the memory may have any alignment.
  job->report.extra_bytes = extra > 0 ? extra + CACHE_LINE : 0;
  job->report.extra_is_optional = borrowed > 0;
  return NDG_OK;
}

ndg_status ndg_convert(ndg_job *job, ndg_dtype dtype) {
  if (job->phase == DESCRIBED && job->family->convert && is_real(dtype))
    return job->family->convert(job, dtype);
  return ndgi_described(job, NULL, NDG_BAD_ARGUMENT);
}

void ndg_start(ndg_job *job, void *out, void *extra) {
  const bool is_described = job->phase == DESCRIBED;
  job->phase = UNUSABLE;
  if (!is_described) return;
  const ndg_report *report = &job->report;
  ndgi_scratch spare = spare_workspace(job), lent = ndgi_scratch_in(extra, report->extra_bytes);
  ndgi_scratch *buffers = report->extra_bytes > 0 && !report->extra_is_optional ? &lent : &spare;
  job->out = out;
  job->delivers = out == NULL;
  job->family->reserve(job, buffers);
  if (buffers->bytes < 0) return;

  job->slab = (ndgi_scratch){spare.at, slab_within(spare.bytes)};
  if (extra && report->extra_is_optional) {
    job->slab = lent;
    note_method(&job->report.methods, NDG_BORROWED_SLAB);
  }
  job->phase = STARTED;
  job->family->start(job);
}

ndg_status ndg_step(ndg_job *job) {
  return job->phase == STARTED ? job->family->step(job) : NDG_BAD_ARGUMENT;
}

void ndgi_start_route(ndg_job *job, ndgi_route *route, const ndgi_routing *routing, void *cache) {
  route->task.methods = &job->report.methods;
  route->task.cache = cache;
  ndgi_choose_route(route, routing);
  route->kernel = ndgi_choose_kernel(&route->task, &route->boxes.box);
}
