// Diagnose: names the first refused index. Kernels meet indices in the result's order, and an empty
// result meets none, so each operand is walked again in its own order.
#include "../plan/resolve.h"
#include "job.h"

ndg_status ndgi_refuse(ndg_report *report, const ndg_tensor *indices, int64_t position,
                       int64_t index, int64_t length) {
  ndg_culprit *culprit = &report->culprit;
  *culprit = (ndg_culprit){.tensor = indices, .index = index, .length = length, .size = length};
  for (int axis = indices->rank - 1; axis >= 0; position /= indices->shape[axis--]) {
    culprit->position[axis] = position % indices->shape[axis];
  }
  return NDG_BAD_INDEX;
}

void ndgi_start_diagnosis(ndg_job *job) {
  job->diagnosis.operand = 0;
  job->diagnosis.running = job->diagnosis.found = false;
}

// Whether the probe walks this axis of an operand's tensor. Broadcast copies cannot come first.
static bool is_walked(const ndg_tensor *indices, const ndgi_operand *operand, int axis) {
  return axis != operand->tuple_axis && ndgi_stride(indices, axis) != 0;
}

static void start_probe(ndg_job *job, const ndgi_operand *operand) {
  const ndgi_plan *plan = &job->plan;
  const ndg_tensor *indices = plan->stream[operand->stream].tensor;
  ndgi_plan *probe = &job->diagnosis.probe;
  ndgi_plan_begin(probe, &ndgi_no_data, &plan->rule);
  // The only operand of a masked plan has the shape of the mask.
  probe->masked = plan->masked;
  if (plan->masked) ndgi_add_stream(probe, plan->stream[MASK].tensor);
  const int stream = ndgi_add_stream(probe, indices);
  if (operand->tuple_axis >= 0) {
    probe->stream[stream].origin +=
        operand->component * ndgi_byte_stride(indices, operand->tuple_axis);
  }
  probe->operand[probe->operands++] =
      (ndgi_operand){.stream = stream, .length = operand->length, .size = operand->size};
  for (int axis = 0; axis < indices->rank; axis++) {
    if (!is_walked(indices, operand, axis)) continue;
    ndgi_add_loop(probe, indices->shape[axis]);
    ndgi_walk(probe, DATA + 1, probe->streams, axis);
  }
  ndgi_plan_end(probe);
  ndgi_start_route(job, &job->route,
                   &(ndgi_routing){.plan = probe, .yield = NOTHING, .runs = NDG_MAX_SIZE}, NULL);
}

static bool precedes(const int64_t *a, const int64_t *b, int rank) {
  for (int axis = 0; axis < rank; axis++) {
    if (a[axis] != b[axis]) return a[axis] < b[axis];
  }
  return false;
}

// Reports the index at which the probe stopped, unless another of its tensor came before it.
static void note_culprit(ndg_job *job, const ndgi_operand *operand) {
  const ndg_tensor *indices = job->plan.stream[operand->stream].tensor;
  ndg_culprit culprit = {
      .tensor = job->plan.masked ? job->plan.stream[MASK].tensor : indices,
      .index = job->route.task.refused,
      .axis = operand->flattened ? -1 : operand->axis,
      .length = operand->length,
      .size = operand->size,
  };
  int64_t ordinal = job->route.task.visited;
  for (int axis = indices->rank - 1; axis >= 0; axis--) {
    if (axis == operand->tuple_axis) culprit.position[axis] = operand->component;
    if (!is_walked(indices, operand, axis)) continue;
    culprit.position[axis] = ordinal % indices->shape[axis];
    ordinal /= indices->shape[axis];
  }
  ndg_culprit *first = &job->report.culprit;
  if (!job->diagnosis.found || precedes(culprit.position, first->position, indices->rank)) {
    *first = culprit;
  }
  job->diagnosis.found = true;
}

ndg_status ndgi_step_diagnosis(ndg_job *job) {
  ndgi_diagnosis *diagnosis = &job->diagnosis;
  for (; diagnosis->operand < job->plan.operands; diagnosis->operand++) {
    const ndgi_operand *operand = &job->plan.operand[diagnosis->operand];
    const ndg_tensor *indices = job->plan.stream[operand->stream].tensor;
    if (diagnosis->found && operand->component == 0) break;  // a tensor further right
    if (is_empty(indices) || !ndgi_can_refuse(&job->plan.rule, operand)) continue;

    if (!diagnosis->running) start_probe(job, operand);
    const ndg_status status = ndgi_finish_route(&job->route, &job->report.request);
    diagnosis->running = is_request(status);
    if (diagnosis->running) return status;
    if (status == NDG_BAD_INDEX) note_culprit(job, operand);
  }
  return diagnosis->found ? NDG_BAD_INDEX : NDG_OK;
}

static void only_diagnose(ndg_job *job, ndg_status verdict) {
  job->only_diagnoses = true;
  job->verdict = verdict;
  ndgi_start_diagnosis(job);
}

int64_t ndgi_ready_plan(ndg_job *job) {
  ndgi_plan *plan = &job->plan;
  const int64_t bytes = job->report.count * (int64_t)dtype_bytes(data_of(job)->dtype);
  ndgi_fold(plan);
  if (bytes > 0) ndgi_plan_end(plan);
  job->only_diagnoses = false;
  if (bytes > 0 && bytes % plan->run == 0) return bytes / plan->run;
  // A broadcast mask keeps whole runs, so any other count of it is wrong.
  only_diagnose(job, bytes == 0 ? NDG_OK : NDG_INPUT_CHANGED);
  return 0;
}

ndg_status ndgi_step_plan(ndg_job *job, ndg_status (*run)(ndg_job *job)) {
  if (!job->only_diagnoses) {
    const ndg_status status = run(job);
    if (status != NDG_BAD_INDEX && status != NDG_BAD_VALUE) return status;
    // An index that is refused once, and not again, has changed.
    only_diagnose(job, status == NDG_BAD_INDEX ? NDG_INPUT_CHANGED : status);
  }
  TRY(ndgi_step_diagnosis(job));
  return job->verdict;
}
