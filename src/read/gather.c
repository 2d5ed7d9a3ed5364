// Runs a gather: its plan, then the diagnosis if an index is refused.
#include "../job/job.h"

static void diagnose(ndg_job *job, unsigned phase) {
  job->phase = phase;
  ndgi_diagnosis_start(job);
}

int64_t ndgi_ready_plan(ndg_job *job) {
  ndgi_plan *plan = &job->plan;
  const int64_t count = job->report.count;
  ndgi_fold(plan);
  if (count == 0) {
    diagnose(job, JUDGING);
    return 0;
  }
  job->phase = RUNNING;
  ndgi_plan_end(plan);
  const int64_t bytes = count * (int64_t)dtype_bytes(plan->stream[DATA].tensor->dtype);
  if (bytes % plan->run == 0) return bytes / plan->run;
  // A broadcast mask keeps whole runs, so any other count of it is wrong.
  diagnose(job, DIAGNOSING);
  return 0;
}

ndg_status ndgi_step_plan(ndg_job *job, ndg_status (*run)(ndg_job *job)) {
  if (job->phase == RUNNING) {
    const ndg_status status = run(job);
    if (status != NDG_BAD_INDEX) return status;
    diagnose(job, DIAGNOSING);
  }
  const ndg_status status = ndgi_diagnosis_step(job);
  return status == NDG_OK && job->phase == DIAGNOSING ? NDG_INPUT_CHANGED : status;
}

void ndgi_feed_all(ndg_job *job) {
  ndgi_plan *plan = &job->plan;
  const ndg_tensor *data = plan->stream[DATA].tensor;
  ndgi_plan_end(plan);
  const int64_t bytes = size_of(data) * (int64_t)dtype_bytes(data->dtype);
  ndgi_feed_start(&job->feed, &job->route, plan, bytes / plan->run);
}

static void start(ndg_job *job) {
  const ndg_tensor *data = job->plan.stream[DATA].tensor;
  const ndgi_yield yield = job->counts               ? NOTHING
                           : data->dtype == NDG_IOTA ? ndgi_offsets_for(data)
                                                     : BYTES;
  const int64_t runs = ndgi_ready_plan(job);
  if (runs > 0) ndgi_route_start(&job->route, &job->plan, yield, runs, job->out);
}

static ndg_status run_route(ndg_job *job) {
  TRY(ndgi_route_step(&job->route, &job->report.request));
  if (job->counts) job->report.count = job->route.written * job->repeats;
  return NDG_OK;
}

static ndg_status step(ndg_job *job) { return ndgi_step_plan(job, run_route); }

const ndgi_runner ndgi_gather_runner = {start, step};
