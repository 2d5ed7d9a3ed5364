// The operations with one tensor of indices: take, its two element-wise forms, and gather_nd.
#include "lower.h"

// Adds the leading axes that x shares with the indices, whose own start at `first`.
static ndg_status add_batch_axes(ndg_job *job, const ndg_tensor *indices, int first, int batch) {
  const ndg_tensor *x = job->plan.stream[DATA].tensor;
  for (int a = 0; a < batch; a++) {
    if (x->shape[a] != indices->shape[first + a]) {
      return ndgi_fail(job, NDG_BATCH_MISMATCH, a, first + a);
    }
    ndgi_add_shared_axis(job, x->shape[a], a, first + a);
  }
  return NDG_OK;
}

static ndg_status check_batch_dims(ndg_job *job, int64_t given, int64_t most) {
  return given < 0 || given > most ? ndgi_fail(job, NDG_BAD_BATCH_DIMS, given, most) : NDG_OK;
}

ndg_status ndg_take(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                    const ndg_rule *rule, const int64_t *axis, int64_t batch_dims) {
  TRY(ndgi_begin(job, x, rule));
  TRY(ndgi_check_indices(job, indices));
  int first = 0;
  if (axis) TRY(ndgi_check_axis(job, *axis, x->rank, &first));
  TRY(check_batch_dims(job, batch_dims, min64(first, indices->rank)));

  const int axes = axis ? 1 : x->rank, batch = (int)batch_dims;
  ndgi_add_operand(&job->plan, ndgi_add_stream(&job->plan, indices), first, axes)->flattened =
      !axis;
  TRY(add_batch_axes(job, indices, 0, batch));
  ndgi_add_data_axes(job, batch, first);
  ndgi_add_index_axes(job, indices, batch, indices->rank);
  ndgi_add_data_axes(job, first + axes, x->rank);
  return ndgi_end(job);
}

static ndg_status lower_elements(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                                 const ndg_rule *rule, int64_t given_axis, bool broadcasts) {
  TRY(ndgi_begin(job, x, rule));
  TRY(ndgi_check_indices(job, indices));
  if (x->rank != indices->rank) return NDG_RANK_MISMATCH;
  int axis = 0;
  TRY(ndgi_check_axis(job, given_axis, x->rank, &axis));

  ndgi_add_component(job, indices, -1, 0, axis);
  for (int a = 0; a < x->rank; a++) {
    const int64_t ours = x->shape[a], theirs = indices->shape[a];
    if (a == axis) {
      ndgi_add_index_axes(job, indices, a, a + 1);
    } else if (broadcasts) {
      if (ours != theirs && ours != 1 && theirs != 1) return ndgi_fail(job, NDG_NO_BROADCAST, a, 0);
      ndgi_add_shared_axis(job, theirs == 1 ? ours : theirs, a, a);
    } else {
      if (theirs > ours) return ndgi_fail(job, NDG_INDICES_LARGER, a, 0);
      ndgi_add_shared_axis(job, theirs, a, a);
    }
  }
  return ndgi_end(job);
}

ndg_status ndg_take_along_axis(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                               const ndg_rule *rule, int64_t axis) {
  return lower_elements(job, x, indices, rule, axis, true);
}

ndg_status ndg_gather_elements(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                               const ndg_rule *rule, int64_t axis) {
  return lower_elements(job, x, indices, rule, axis, false);
}

ndg_status ndg_gather_nd(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                         const ndg_rule *rule, int64_t batch_dims, bool tuples_first) {
  TRY(ndgi_begin(job, x, rule));
  TRY(ndgi_check_indices(job, indices));
  if (indices->rank == 0) return NDG_NO_TUPLE_AXIS;
  const int outer = indices->rank - 1, first = tuples_first, tuple_axis = tuples_first ? 0 : outer;
  TRY(check_batch_dims(job, batch_dims, min64(x->rank, outer)));
  const int batch = (int)batch_dims;
  const int64_t length = indices->shape[tuple_axis];
  if (length > x->rank - batch) return ndgi_fail(job, NDG_TUPLE_TOO_LONG, length, x->rank - batch);

  for (int c = 0; c < length; c++) ndgi_add_component(job, indices, tuple_axis, c, batch + c);
  TRY(add_batch_axes(job, indices, first, batch));
  ndgi_add_index_axes(job, indices, first + batch, first + outer);
  ndgi_add_data_axes(job, batch + (int)length, x->rank);
  return ndgi_end(job);
}
