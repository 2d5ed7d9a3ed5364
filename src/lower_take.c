// The operations with one tensor of indices: take, its two element-wise forms, and gather_nd.
#include "lower.h"

static ndg_status check_batch_dims(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                                   int64_t batch_dims, int64_t most) {
  if (batch_dims < 0 || batch_dims > most)
    return ndg_fail(job, NDG_BAD_BATCH_DIMS, batch_dims, most);
  for (int axis = 0; axis < batch_dims; axis++) {
    if (x->shape[axis] != indices->shape[axis])
      return ndg_fail(job, NDG_BATCH_MISMATCH, axis, axis);
  }
  return NDG_OK;
}

// Adds an axis of the result that walks `axis` of the data and of the indices together.
static void add_shared_axis(ndg_job *job, int64_t size, int axis) {
  ndg_add_axis(job, size);
  ndg_walk(&job->plan, DATA, job->plan.streams, axis);
}

ndg_status ndg_take(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                    const ndg_rule *rule, const int64_t *axis, int64_t batch_dims) {
  TRY(ndg_begin(job, x, rule));
  TRY(ndg_check_indices(job, indices));
  int first = 0;
  if (axis) TRY(ndg_check_axis(job, *axis, x->rank, &first));
  TRY(check_batch_dims(job, x, indices, batch_dims, min64(first, indices->rank)));

  const int axes = axis ? 1 : x->rank, batch = (int)batch_dims;
  ndg_add_operand(&job->plan, ndg_add_stream(&job->plan, indices), first, axes)->flattened = !axis;
  for (int a = 0; a < batch; a++) add_shared_axis(job, x->shape[a], a);
  ndg_add_data_axes(job, batch, first);
  ndg_add_index_axes(job, indices, batch, indices->rank);
  ndg_add_data_axes(job, first + axes, x->rank);
  return ndg_end(job);
}

static ndg_status lower_elements(ndg_job *job, const ndg_tensor *x, const ndg_tensor *indices,
                                 const ndg_rule *rule, int64_t given_axis, bool broadcasts) {
  TRY(ndg_begin(job, x, rule));
  TRY(ndg_check_indices(job, indices));
  if (x->rank != indices->rank) return NDG_RANK_MISMATCH;
  int axis = 0;
  TRY(ndg_check_axis(job, given_axis, x->rank, &axis));

  ndg_add_component(job, indices, -1, 0, axis);
  for (int a = 0; a < x->rank; a++) {
    const int64_t ours = x->shape[a], theirs = indices->shape[a];
    if (a == axis) {
      ndg_add_index_axes(job, indices, a, a + 1);
    } else if (broadcasts) {
      if (ours != theirs && ours != 1 && theirs != 1) return ndg_fail(job, NDG_NO_BROADCAST, a, 0);
      add_shared_axis(job, theirs == 1 ? ours : theirs, a);
    } else {
      if (theirs > ours) return ndg_fail(job, NDG_INDICES_LARGER, a, 0);
      add_shared_axis(job, theirs, a);
    }
  }
  return ndg_end(job);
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
                         const ndg_rule *rule, int64_t batch_dims) {
  TRY(ndg_begin(job, x, rule));
  TRY(ndg_check_indices(job, indices));
  if (indices->rank == 0) return NDG_NO_TUPLE_AXIS;
  const int last = indices->rank - 1;
  TRY(check_batch_dims(job, x, indices, batch_dims, min64(x->rank, last)));
  const int batch = (int)batch_dims;
  const int64_t length = indices->shape[last];
  if (length > x->rank - batch) return ndg_fail(job, NDG_TUPLE_TOO_LONG, length, x->rank - batch);

  for (int c = 0; c < length; c++) ndg_add_component(job, indices, last, c, batch + c);
  for (int a = 0; a < batch; a++) add_shared_axis(job, x->shape[a], a);
  ndg_add_index_axes(job, indices, batch, last);
  ndg_add_data_axes(job, batch + (int)length, x->rank);
  return ndg_end(job);
}
