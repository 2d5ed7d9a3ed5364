// Diagnose: names the first refused index. Kernels meet indices in the result's order, and an empty
// result meets none, so each operand is walked again in its own order.
#include "../plan/resolve.h"
#include "job.h"

void ndgi_diagnosis_start(ndg_job *job) {
  job->route.feeds = false;
  job->diagnosis.operand = 0;
  job->diagnosis.running = job->diagnosis.found = false;
}

// Whether the probe walks this axis of an operand's tensor. Broadcast copies cannot come first.
static bool is_walked(const ndg_tensor *indices, const ndgi_operand *operand, int axis) {
  return axis != operand->tuple_axis && indices->strides[axis] != 0;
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
  ndgi_route_start(&job->route, probe, NOTHING, NDG_MAX_SIZE, NULL);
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

ndg_status ndgi_diagnosis_step(ndg_job *job) {
  ndgi_diagnosis *diagnosis = &job->diagnosis;
  for (; diagnosis->operand < job->plan.operands; diagnosis->operand++) {
    const ndgi_operand *operand = &job->plan.operand[diagnosis->operand];
    const ndg_tensor *indices = job->plan.stream[operand->stream].tensor;
    if (diagnosis->found && operand->component == 0) break;  // a tensor further right
    if (is_empty(indices) || !ndgi_can_refuse(&job->plan.rule, operand)) continue;

    if (!diagnosis->running) start_probe(job, operand);
    const ndg_status status = ndgi_route_step(&job->route, &job->report.request);
    diagnosis->running = is_request(status);
    if (diagnosis->running) return status;
    if (status == NDG_BAD_INDEX) note_culprit(job, operand);
  }
  return diagnosis->found ? NDG_BAD_INDEX : NDG_OK;
}
