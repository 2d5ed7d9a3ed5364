// What every job has in common.
#include "job.h"

_Static_assert(sizeof(ndg_job) <= NDG_WORKSPACE_BYTES, "the workspace must hold a job");

ndg_job *ndg_job_in(void *workspace) {
  ndg_job *job = workspace;
  job->route.scratch = &job->scratch;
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

void ndg_start(ndg_job *job, void *out, void *extra) {
  job->out = out;
  job->extra = extra;
  job->route.slab = extra && job->report.extra_is_optional
                        ? (ndgi_room){extra, job->report.extra_bytes}
                        : (ndgi_room){job->slab, NDG_SLAB_BYTES};
  job->route.feeds = false;
  job->runner->start(job);
}

ndg_status ndg_step(ndg_job *job) { return job->runner->step(job); }
