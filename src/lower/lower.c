#include "lower.h"

ndg_status ndgi_fail(ndg_report *report, ndg_status status, int64_t first, int64_t second) {
  report->facts[0] = first;
  report->facts[1] = second;
  return status;
}

ndg_status ndgi_check_view(ndg_report *report, const ndg_tensor *tensor) {
  return ndgi_fail(report, ndgi_check_tensor(tensor), tensor->rank, 0);
}

ndg_status ndgi_begin(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                      const ndg_rule *rule) {
  TRY(ndgi_check_view(report, x));
  if ((unsigned)rule->mode > NDG_FAST) return NDG_BAD_ARGUMENT;
  if (x->dtype == NDG_IOTA && !is_empty(x)) {
    // Positions are yielded in a type that holds `length`, with negative ones taken for fills.
    int64_t lowest = 0, highest = 0;
    ndgi_extremes(x, &lowest, &highest);
    if (lowest < 0 || highest >= x->length) return NDG_BAD_ARGUMENT;
  }
  report->rank = 0;
  ndgi_plan_begin(plan, x, rule);
  return NDG_OK;
}

ndg_status ndgi_check_visits(ndg_report *report, const int64_t *sizes, int count) {
  const int64_t visits = ndgi_product(sizes, count);
  const bool is_allowed = visits >= 0 && visits <= NDG_MAX_VISITS;
  return is_allowed ? NDG_OK : ndgi_fail(report, NDG_TOO_MANY_VISITS, visits, 0);
}

ndg_status ndgi_check_line(ndg_report *report, int64_t length) {
  return length > INT32_MAX ? ndgi_fail(report, NDG_LINE_TOO_LONG, length, 0) : NDG_OK;
}

ndg_status ndgi_check_lists(ndg_report *report, const ndg_tensor *lists, const ndg_tensor *other) {
  const int last = lists->rank - 1;
  if (last < 0 || (last > 0 && other->rank != lists->rank)) return NDG_LEADING_MISMATCH;
  for (int axis = 0; axis < last; axis++) {
    if (lists->shape[axis] != other->shape[axis]) return NDG_LEADING_MISMATCH;
  }
  return ndgi_check_line(report, lists->shape[last]);
}

ndg_status ndgi_check_indices(ndg_report *report, const ndg_tensor *indices) {
  TRY(ndgi_check_view(report, indices));
  return is_integer(indices->dtype) || indices->dtype == NDG_IOTA ? NDG_OK : NDG_BAD_ARGUMENT;
}

// An empty result still has its indices judged, but for their broadcast copies.
static ndg_status check_judging(ndgi_plan *plan, ndg_report *report) {
  for (int i = 0; i < plan->operands; i++) {
    const ndg_tensor *indices = plan->stream[plan->operand[i].stream].tensor;
    int64_t sizes[NDG_MAX_RANK];
    for (int a = 0; a < indices->rank; a++)
      sizes[a] = ndgi_stride(indices, a) == 0 ? min64(indices->shape[a], 1) : indices->shape[a];
    TRY(ndgi_check_visits(report, sizes, indices->rank));
  }
  return NDG_OK;
}

ndg_status ndgi_check_axis(ndg_report *report, int64_t given, int rank, int *axis) {
  if (given < -rank || given >= rank) return ndgi_fail(report, NDG_BAD_AXIS, given, rank);
  *axis = (int)(given < 0 ? given + rank : given);
  return NDG_OK;
}

static bool add_size(ndg_report *report, int64_t size) {
  if (report->rank++ >= NDG_MAX_RANK) return false;
  report->shape[report->rank - 1] = size;
  return true;
}

void ndgi_add_axis(ndgi_plan *plan, ndg_report *report, int64_t size) {
  if (add_size(report, size)) ndgi_add_loop(plan, size);
}

void ndgi_add_data_axes(ndgi_plan *plan, ndg_report *report, int first, int end) {
  for (int axis = first; axis < end; axis++) {
    ndgi_add_axis(plan, report, plan->stream[DATA].tensor->shape[axis]);
    ndgi_walk(plan, DATA, DATA + 1, axis);
  }
}

void ndgi_add_index_axes(ndgi_plan *plan, ndg_report *report, const ndg_tensor *indices, int first,
                         int end) {
  for (int axis = first; axis < end; axis++) {
    ndgi_add_axis(plan, report, indices->shape[axis]);
    ndgi_walk(plan, DATA + 1, plan->streams, axis);
  }
}

void ndgi_add_shared_axis(ndgi_plan *plan, ndg_report *report, int64_t size, int data_axis,
                          int index_axis) {
  ndgi_add_axis(plan, report, size);
  ndgi_walk(plan, DATA, DATA + 1, data_axis);
  ndgi_walk(plan, DATA + 1, plan->streams, index_axis);
}

ndg_status ndgi_add_mask(ndgi_plan *plan, ndg_report *report, const ndg_tensor *mask) {
  TRY(ndgi_check_view(report, mask));
  if (mask->dtype >= NDG_OPAQUE) return NDG_BAD_ARGUMENT;
  plan->masked = true;
  ndgi_add_stream(plan, mask);
  return NDG_OK;
}

ndg_status ndgi_add_kept_axis(ndgi_plan *plan, ndg_report *report, int64_t kept) {
  const ndg_tensor *mask = plan->stream[MASK].tensor;
  if (kept < 0 || kept > size_of(mask)) return NDG_BAD_ARGUMENT;
  add_size(report, kept);
  return NDG_OK;
}

ndgi_operand *ndgi_add_component(ndgi_plan *plan, const ndg_tensor *indices, int tuple_axis,
                                 int component, int data_axis) {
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

ndg_status ndgi_end_as(ndgi_plan *plan, ndg_report *report, ndg_dtype dtype) {
  if (report->rank > NDG_MAX_RANK) return ndgi_fail(report, NDG_RANK_LIMIT, report->rank, 0);
  report->dtype = dtype;
  report->count = ndgi_product(report->shape, report->rank);
  const bool fits =
      report->count >= 0 && report->count * (int64_t)dtype_bytes(dtype) <= NDG_MAX_SIZE;
  if (!fits) return NDG_SIZE_LIMIT;
  return report->count > 0 ? ndgi_check_visits(report, plan->extent, plan->loops)
                           : check_judging(plan, report);
}

ndg_status ndgi_end(ndgi_plan *plan, ndg_report *report) {
  const ndg_tensor *x = plan->stream[DATA].tensor;
  if (x->dtype == NDG_IOTA)
    return ndgi_end_as(plan, report, has_wide_offsets(x) ? NDG_FLOAT64 : NDG_INT32);
  return ndgi_end_as(plan, report, x->dtype);
}
