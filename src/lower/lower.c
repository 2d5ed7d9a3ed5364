#include "lower.h"

#include <string.h>

ndg_status ndgi_fail(ndg_job *job, ndg_status status, int64_t first, int64_t second) {
  job->report.facts[0] = first;
  job->report.facts[1] = second;
  return status;
}

ndg_status ndgi_check_view(ndg_job *job, const ndg_tensor *tensor) {
  return ndgi_fail(job, ndgi_check_tensor(tensor), tensor->rank, 0);
}

ndg_status ndgi_begin(ndg_job *job, const ndg_tensor *x, const ndg_rule *rule) {
  TRY(ndgi_check_view(job, x));
  if ((unsigned)rule->mode > NDG_FAST) return NDG_BAD_ARGUMENT;
  if (x->dtype == NDG_IOTA && !is_empty(x)) {
    // Positions are yielded in a type that holds `length`, with negative ones taken for fills.
    int64_t lowest = 0, highest = 0;
    ndgi_extremes(x, &lowest, &highest);
    if (lowest < 0 || highest >= x->length) return NDG_BAD_ARGUMENT;
  }
  job->runner = &ndgi_gather_runner;
  memcpy(job->fill, rule->fill, sizeof job->fill);
  job->counts = false;
  job->report.extra_bytes = 0;
  job->report.extra_is_optional = false;
  job->report.rank = 0;
  ndgi_plan_begin(&job->plan, x, rule);
  return NDG_OK;
}

ndg_status ndgi_check_visits(ndg_job *job, const int64_t *sizes, int count) {
  const int64_t visits = ndgi_product(sizes, count);
  const bool is_allowed = visits >= 0 && visits <= NDG_MAX_VISITS;
  return is_allowed ? NDG_OK : ndgi_fail(job, NDG_TOO_MANY_VISITS, visits, 0);
}

ndg_status ndgi_check_indices(ndg_job *job, const ndg_tensor *indices) {
  TRY(ndgi_check_view(job, indices));
  return is_integer(indices->dtype) || indices->dtype == NDG_IOTA ? NDG_OK : NDG_BAD_ARGUMENT;
}

// An empty result still has its indices judged, but for their broadcast copies.
static ndg_status check_judging(ndg_job *job) {
  for (int i = 0; i < job->plan.operands; i++) {
    const ndg_tensor *indices = job->plan.stream[job->plan.operand[i].stream].tensor;
    int64_t sizes[NDG_MAX_RANK];
    for (int a = 0; a < indices->rank; a++)
      sizes[a] = indices->strides[a] == 0 ? min64(indices->shape[a], 1) : indices->shape[a];
    TRY(ndgi_check_visits(job, sizes, indices->rank));
  }
  return NDG_OK;
}

ndg_status ndgi_check_axis(ndg_job *job, int64_t given, int rank, int *axis) {
  if (given < -rank || given >= rank) return ndgi_fail(job, NDG_BAD_AXIS, given, rank);
  *axis = (int)(given < 0 ? given + rank : given);
  return NDG_OK;
}

static bool add_size(ndg_report *report, int64_t size) {
  if (report->rank++ >= NDG_MAX_RANK) return false;
  report->shape[report->rank - 1] = size;
  return true;
}

void ndgi_add_axis(ndg_job *job, int64_t size) {
  if (add_size(&job->report, size)) ndgi_add_loop(&job->plan, size);
}

void ndgi_add_data_axes(ndg_job *job, int first, int end) {
  for (int axis = first; axis < end; axis++) {
    ndgi_add_axis(job, job->plan.stream[DATA].tensor->shape[axis]);
    ndgi_walk(&job->plan, DATA, DATA + 1, axis);
  }
}

void ndgi_add_index_axes(ndg_job *job, const ndg_tensor *indices, int first, int end) {
  for (int axis = first; axis < end; axis++) {
    ndgi_add_axis(job, indices->shape[axis]);
    ndgi_walk(&job->plan, DATA + 1, job->plan.streams, axis);
  }
}

void ndgi_add_shared_axis(ndg_job *job, int64_t size, int data_axis, int index_axis) {
  ndgi_add_axis(job, size);
  ndgi_walk(&job->plan, DATA, DATA + 1, data_axis);
  ndgi_walk(&job->plan, DATA + 1, job->plan.streams, index_axis);
}

ndg_status ndgi_add_mask(ndg_job *job, const ndg_tensor *mask) {
  TRY(ndgi_check_view(job, mask));
  if (mask->dtype >= NDG_OPAQUE) return NDG_BAD_ARGUMENT;
  job->plan.masked = true;
  ndgi_add_stream(&job->plan, mask);
  return NDG_OK;
}

ndg_status ndgi_add_kept_axis(ndg_job *job, int64_t kept) {
  const ndg_tensor *mask = job->plan.stream[MASK].tensor;
  if (kept < 0 || kept > size_of(mask)) return NDG_BAD_ARGUMENT;
  add_size(&job->report, kept);
  return NDG_OK;
}

ndgi_operand *ndgi_add_component(ndg_job *job, const ndg_tensor *indices, int tuple_axis,
                                 int component, int data_axis) {
  ndgi_plan *plan = &job->plan;
  const int64_t shift = component > 0 ? component * ndgi_byte_stride(indices, tuple_axis) : 0;
  // Adjacent components share a stream, so that they are fetched together.
  const bool adjacent = component > 0 && shift == component * (int64_t)dtype_bytes(indices->dtype);
  const int stream = adjacent ? plan->streams - 1 : ndgi_add_stream(plan, indices);
  ndgi_operand *operand = ndgi_add_operand(plan, stream, data_axis, 1);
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

ndg_status ndgi_end_as(ndg_job *job, ndg_dtype dtype) {
  ndg_report *report = &job->report;
  if (report->rank > NDG_MAX_RANK) return ndgi_fail(job, NDG_RANK_LIMIT, report->rank, 0);
  report->dtype = dtype;
  report->count = ndgi_product(report->shape, report->rank);
  const bool fits =
      report->count >= 0 && report->count * (int64_t)dtype_bytes(dtype) <= NDG_MAX_SIZE;
  if (!fits) return NDG_SIZE_LIMIT;
  return report->count > 0 ? ndgi_check_visits(job, job->plan.extent, job->plan.loops)
                           : check_judging(job);
}

ndg_status ndgi_end(ndg_job *job) {
  const ndg_tensor *x = job->plan.stream[DATA].tensor;
  if (x->dtype == NDG_IOTA)
    return ndgi_end_as(job, ndgi_offsets_for(x) == OFFSETS ? NDG_INT32 : NDG_FLOAT64);
  TRY(ndgi_end_as(job, x->dtype));
  job->report.extra_bytes = ndgi_slab_to_borrow(&job->plan, job->report.count);
  job->report.extra_is_optional = job->report.extra_bytes > 0;
  return NDG_OK;
}
