// The operations with one tensor of indices: take, its two element-wise forms, and gather_nd.
#include "gathers.h"
#include "lower.h"

// Adds the leading axes that x shares with the indices, whose own start at `first`.
static ndg_status add_batch_axes(ndgi_plan *plan, ndg_report *report, const ndg_tensor *indices,
                                 int first, int batch) {
  const ndg_tensor *x = plan->stream[DATA].tensor;
  for (int a = 0; a < batch; a++) {
    if (x->shape[a] != indices->shape[first + a]) {
      return ndgi_fail(report, NDG_BATCH_MISMATCH, a, first + a);
    }
    ndgi_add_shared_axis(plan, report, x->shape[a], a, first + a);
  }
  return NDG_OK;
}

static ndg_status check_batch_dims(ndg_report *report, int64_t given, int64_t most) {
  return given < 0 || given > most ? ndgi_fail(report, NDG_BAD_BATCH_DIMS, given, most) : NDG_OK;
}

ndg_status ndgi_lower_take(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                           const ndg_tensor *indices, const ndg_rule *rule, const int64_t *axis,
                           int64_t batch_dims) {
  TRY(ndgi_begin(plan, report, x, rule));
  TRY(ndgi_check_indices(report, indices));
  int first = 0;
  if (axis) TRY(ndgi_check_axis(report, *axis, x->rank, &first));
  TRY(check_batch_dims(report, batch_dims, min64(first, indices->rank)));

  const int axes = axis ? 1 : x->rank, batch = (int)batch_dims;
  ndgi_add_operand(plan, ndgi_add_stream(plan, indices), first, axes)->flattened = !axis;
  TRY(add_batch_axes(plan, report, indices, 0, batch));
  ndgi_add_data_axes(plan, report, batch, first);
  ndgi_add_index_axes(plan, report, indices, batch, indices->rank);
  ndgi_add_data_axes(plan, report, first + axes, x->rank);
  return ndgi_end(plan, report);
}

static ndg_status lower_elements(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                 const ndg_tensor *indices, const ndg_rule *rule,
                                 int64_t given_axis, bool broadcasts) {
  TRY(ndgi_begin(plan, report, x, rule));
  TRY(ndgi_check_indices(report, indices));
  if (x->rank != indices->rank) return NDG_RANK_MISMATCH;
  int axis = 0;
  TRY(ndgi_check_axis(report, given_axis, x->rank, &axis));

  ndgi_add_component(plan, indices, -1, 0, axis);
  for (int a = 0; a < x->rank; a++) {
    const int64_t ours = x->shape[a], theirs = indices->shape[a];
    if (a == axis) {
      ndgi_add_index_axes(plan, report, indices, a, a + 1);
    } else if (broadcasts) {
      if (ours != theirs && ours != 1 && theirs != 1)
        return ndgi_fail(report, NDG_NO_BROADCAST, a, 0);
      ndgi_add_shared_axis(plan, report, theirs == 1 ? ours : theirs, a, a);
    } else {
      if (theirs > ours) return ndgi_fail(report, NDG_INDICES_LARGER, a, 0);
      ndgi_add_shared_axis(plan, report, theirs, a, a);
    }
  }
  return ndgi_end(plan, report);
}

ndg_status ndgi_lower_take_along_axis(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                      const ndg_tensor *indices, const ndg_rule *rule,
                                      int64_t axis) {
  return lower_elements(plan, report, x, indices, rule, axis, true);
}

ndg_status ndgi_lower_gather_elements(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                      const ndg_tensor *indices, const ndg_rule *rule,
                                      int64_t axis) {
  return lower_elements(plan, report, x, indices, rule, axis, false);
}

ndg_status ndgi_lower_gather_nd(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                const ndg_tensor *indices, const ndg_rule *rule, int64_t batch_dims,
                                bool tuples_first) {
  TRY(ndgi_begin(plan, report, x, rule));
  TRY(ndgi_check_indices(report, indices));
  if (indices->rank == 0) return NDG_NO_TUPLE_AXIS;
  const int outer = indices->rank - 1, first = tuples_first, tuple_axis = tuples_first ? 0 : outer;
  TRY(check_batch_dims(report, batch_dims, min64(x->rank, outer)));
  const int batch = (int)batch_dims;
  const int64_t length = indices->shape[tuple_axis];
  if (length > x->rank - batch)
    return ndgi_fail(report, NDG_TUPLE_TOO_LONG, length, x->rank - batch);

  for (int c = 0; c < length; c++) ndgi_add_component(plan, indices, tuple_axis, c, batch + c);
  TRY(add_batch_axes(plan, report, indices, first, batch));
  ndgi_add_index_axes(plan, report, indices, first + batch, first + outer);
  ndgi_add_data_axes(plan, report, batch + (int)length, x->rank);
  return ndgi_end(plan, report);
}
