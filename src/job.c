#include "job.h"

_Static_assert(sizeof(ndg_job) <= NDG_WORKSPACE_BYTES, "the workspace must hold a job");

ndg_job *ndg_job_in(void *workspace) {
  ndg_job *job = workspace;
  job->route.scratch = &job->scratch;
  return job;
}

const ndg_report *ndg_report_of(const ndg_job *job) { return &job->report; }

ndg_role ndg_role_of(const ndg_job *job, int operand) {
  const ndg_plan *plan = &job->plan;
  if (operand >= plan->operands) return (ndg_role){.tensor = NULL};
  const ndg_operand *op = &plan->operand[operand < 0 ? 0 : operand];
  const ndg_stream *stream = &plan->stream[operand < 0 ? DATA : plan->masked ? MASK : op->stream];
  return (ndg_role){stream->tensor, op->tuple_axis, op->component,
                    op->axis,       op->axes,       stream->walks};
}

static void diagnose(ndg_job *job, unsigned phase) {
  job->phase = phase;
  ndg_diagnosis_start(job);
}

void ndg_start(ndg_job *job, void *out) {
  ndg_plan *plan = &job->plan;
  const ndg_tensor *data = plan->stream[DATA].tensor;
  const int64_t count = job->report.count;
  ndg_fold(plan);
  if (count == 0) {
    diagnose(job, JUDGING);
    return;
  }
  job->phase = RUNNING;
  ndg_plan_end(plan);
  const ndg_yield yield = job->counts               ? NOTHING
                          : data->dtype == NDG_IOTA ? ndg_offsets_for(data)
                                                    : BYTES;
  const int64_t bytes = count * (int64_t)dtype_bytes(data->dtype), runs = bytes / plan->run;
  // A broadcast mask keeps whole runs, so any other count of it is wrong.
  if (runs * plan->run != bytes) {
    diagnose(job, DIAGNOSING);
    return;
  }
  ndg_route_start(&job->route, plan, yield, runs, out);
}

ndg_status ndg_step(ndg_job *job) {
  if (job->phase == RUNNING) {
    const ndg_status status = ndg_route_step(&job->route, &job->report.request);
    if (status == NDG_OK && job->counts) job->report.count = job->route.written * job->repeats;
    if (status != NDG_BAD_INDEX) return status;
    diagnose(job, DIAGNOSING);
  }
  const ndg_status status = ndg_diagnosis_step(job);
  return status == NDG_OK && job->phase == DIAGNOSING ? NDG_INPUT_CHANGED : status;
}
