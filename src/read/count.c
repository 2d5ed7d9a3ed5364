// Counts the true entries of a mask, by running a plan that yields nothing.
#include "../job/job.h"
#include "../lower/lower.h"

typedef struct {
  int64_t repeats;  // the entries that each point stands for, since broadcast axes are not walked
} count_job;

FAMILY_STATE(count_job, count_of)

static void reserve(ndg_job *job, ndgi_scratch *scratch) {
  ndgi_reserve_route(&job->route, &job->plan, 0, scratch);
}

static void start(ndg_job *job) {
  const ndgi_routing routing = {.plan = &job->plan, .yield = NOTHING, .runs = ndgi_ready_plan(job)};
  if (routing.runs > 0) ndgi_start_route(job, &job->route, &routing, NULL);
}

static ndg_status run(ndg_job *job) {
  TRY(ndgi_finish_route(&job->route, &job->report.request));
  job->report.count = job->route.tile.first * count_of(job)->repeats;
  return NDG_OK;
}

static ndg_status step(ndg_job *job) { return ndgi_step_plan(job, run); }

static ndg_status lower(count_job *count, ndgi_plan *plan, ndg_report *report,
                        const ndg_tensor *mask) {
  TRY(ndgi_begin(plan, report, &ndgi_no_data, &NDG_DEFAULT_RULE));
  TRY(ndgi_add_mask(plan, report, mask));
  count->repeats = 1;
  for (int axis = 0; axis < mask->rank; axis++) {
    if (!is_empty(mask) && ndgi_stride(mask, axis) == 0) {
      count->repeats *= mask->shape[axis];
    } else {
      ndgi_add_index_axes(plan, report, mask, axis, axis + 1);
    }
  }
  return ndgi_end(plan, report);
}

ndg_status ndg_count(ndg_job *job, const ndg_tensor *mask) {
  static const ndgi_family family = {
      .state_bytes = sizeof(count_job), .reserve = reserve, .start = start, .step = step};
  return ndgi_described(job, &family, lower(count_of(job), &job->plan, &job->report, mask));
}
