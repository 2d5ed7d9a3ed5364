// The operations on a mask. The result's shape depends on its values, so it is counted first.
#include "lower.h"

ndg_status ndg_count(ndg_job *job, const ndg_tensor *mask) {
  TRY(ndgi_begin(job, &ndgi_no_data, &(ndg_rule){.mode = NDG_RAISE}));
  TRY(ndgi_add_mask(job, mask));
  job->counts = true;
  job->repeats = 1;
  for (int axis = 0; axis < mask->rank; axis++) {
    if (mask->strides[axis] == 0 && !is_empty(mask)) {
      job->repeats *= mask->shape[axis];
    } else {
      ndgi_add_index_axes(job, mask, axis, axis + 1);
    }
  }
  return ndgi_end(job);
}

// A take of 0, 1, 2 and so on, less the points that the mask leaves out.
ndg_status ndg_compress(ndg_job *job, const ndg_tensor *x, const ndg_tensor *mask, int64_t kept,
                        const int64_t *axis) {
  static const int64_t one = 1;
  ndgi_plan *plan = &job->plan;
  TRY(ndgi_begin(job, x, &(ndg_rule){.mode = NDG_RAISE}));
  TRY(ndgi_add_mask(job, mask));
  if (mask->rank != 1) return NDG_MASK_NOT_1D;
  int first = 0;
  // As in NumPy, a 0-d x has an axis of length 1.
  if (axis) TRY(ndgi_check_axis(job, *axis, x->rank > 0 ? x->rank : 1, &first));

  const int axes = axis && x->rank > 0 ? 1 : x->rank;
  job->generated =
      (ndg_tensor){.dtype = NDG_IOTA, .rank = 1, .shape = mask->shape, .strides = &one};
  ndgi_add_operand(plan, ndgi_add_stream(plan, &job->generated), first, axes)->flattened = !axis;
  if (kept == 0) plan->operands = 0;  // no entry is left to judge
  ndgi_add_data_axes(job, 0, first);
  TRY(ndgi_add_kept_axis(job, kept));
  ndgi_add_loop(plan, mask->shape[0]);
  ndgi_walk(plan, MASK, plan->streams, 0);
  ndgi_add_data_axes(job, first + axes, x->rank);
  return ndgi_end(job);
}
