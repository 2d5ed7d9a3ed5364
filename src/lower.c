#include "lower.h"

ndg_status ndg_fail(ndg_job *job, ndg_status status, int64_t first, int64_t second) {
  job->report.facts[0] = first;
  job->report.facts[1] = second;
  return status;
}

ndg_status ndg_begin(ndg_job *job, const ndg_tensor *x, const ndg_rule *rule) {
  TRY(ndg_fail(job, ndg_check_tensor(x), x->rank, 0));
  if ((unsigned)rule->mode > NDG_FAST) return NDG_BAD_ARGUMENT;
  if (x->dtype == NDG_IOTA && !is_empty(x)) {
    // Positions are yielded in a type that holds `length`, with negative ones taken for fills.
    int64_t lowest = 0, highest = 0;
    ndg_extremes(x, &lowest, &highest);
    if (lowest < 0 || highest >= x->length) return NDG_BAD_ARGUMENT;
  }
  job->counts = false;
  job->report.rank = 0;
  ndg_plan_begin(&job->plan, x, rule);
  return NDG_OK;
}

ndg_status ndg_check_indices(ndg_job *job, const ndg_tensor *indices) {
  TRY(ndg_fail(job, ndg_check_tensor(indices), indices->rank, 0));
  const bool integers = indices->dtype >= NDG_INT8 && indices->dtype <= NDG_UINT64;
  return integers || indices->dtype == NDG_IOTA ? NDG_OK : NDG_BAD_ARGUMENT;
}

ndg_status ndg_check_axis(ndg_job *job, int64_t given, int rank, int *axis) {
  if (given < -rank || given >= rank) return ndg_fail(job, NDG_BAD_AXIS, given, rank);
  *axis = (int)(given < 0 ? given + rank : given);
  return NDG_OK;
}

static bool add_size(ndg_report *report, int64_t size) {
  if (report->rank++ >= NDG_MAX_RANK) return false;
  report->shape[report->rank - 1] = size;
  return true;
}

void ndg_add_axis(ndg_job *job, int64_t size) {
  if (add_size(&job->report, size)) ndg_add_loop(&job->plan, size);
}

void ndg_add_data_axes(ndg_job *job, int first, int end) {
  for (int axis = first; axis < end; axis++) {
    ndg_add_axis(job, job->plan.stream[DATA].tensor->shape[axis]);
    ndg_walk(&job->plan, DATA, DATA + 1, axis);
  }
}

void ndg_add_index_axes(ndg_job *job, const ndg_tensor *indices, int first, int end) {
  for (int axis = first; axis < end; axis++) {
    ndg_add_axis(job, indices->shape[axis]);
    ndg_walk(&job->plan, DATA + 1, job->plan.streams, axis);
  }
}

void ndg_add_shared_axis(ndg_job *job, int64_t size, int data_axis, int index_axis) {
  ndg_add_axis(job, size);
  ndg_walk(&job->plan, DATA, DATA + 1, data_axis);
  ndg_walk(&job->plan, DATA + 1, job->plan.streams, index_axis);
}

ndg_status ndg_add_mask(ndg_job *job, const ndg_tensor *mask) {
  TRY(ndg_fail(job, ndg_check_tensor(mask), mask->rank, 0));
  if (mask->dtype >= NDG_OPAQUE) return NDG_BAD_ARGUMENT;
  job->plan.masked = true;
  ndg_add_stream(&job->plan, mask);
  return NDG_OK;
}

ndg_status ndg_add_kept_axis(ndg_job *job, int64_t kept) {
  const ndg_tensor *mask = job->plan.stream[MASK].tensor;
  if (kept < 0 || kept > ndg_product(mask->shape, mask->rank)) return NDG_BAD_ARGUMENT;
  add_size(&job->report, kept);
  return NDG_OK;
}

ndg_operand *ndg_add_component(ndg_job *job, const ndg_tensor *indices, int tuple_axis,
                               int component, int data_axis) {
  ndg_plan *plan = &job->plan;
  const int64_t shift = component > 0 ? component * ndg_byte_stride(indices, tuple_axis) : 0;
  // Adjacent components share a stream, so that they are fetched together.
  const bool adjacent = component > 0 && shift == component * (int64_t)dtype_bytes(indices->dtype);
  const int stream = adjacent ? plan->streams - 1 : ndg_add_stream(plan, indices);
  ndg_operand *operand = ndg_add_operand(plan, stream, data_axis, 1);
  operand->tuple_axis = tuple_axis;
  operand->component = component;
  if (adjacent) {
    operand->shift = shift;
    plan->stream[stream].high += (int64_t)dtype_bytes(indices->dtype);
  } else {
    plan->stream[stream].origin += shift;
  }
  return operand;
}

ndg_status ndg_end(ndg_job *job) {
  ndg_report *report = &job->report;
  const ndg_tensor *x = job->plan.stream[DATA].tensor;
  if (report->rank > NDG_MAX_RANK) return ndg_fail(job, NDG_RANK_LIMIT, report->rank, 0);
  report->dtype = x->dtype;
  if (x->dtype == NDG_IOTA) report->dtype = ndg_offsets_for(x) == OFFSETS ? NDG_INT32 : NDG_FLOAT64;
  report->count = ndg_product(report->shape, report->rank);
  const bool fits =
      report->count >= 0 && report->count * (int64_t)dtype_bytes(report->dtype) <= NDG_MAX_SIZE;
  return fits ? NDG_OK : NDG_SIZE_LIMIT;
}
