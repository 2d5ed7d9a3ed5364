// Compress. The result's shape depends on the mask's values, so they have been counted first.
#include "gathers.h"
#include "lower.h"

// A take of 0, 1, 2 and so on, less the points that the mask leaves out.
ndg_status ndgi_lower_compress(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                               const ndg_tensor *mask, int64_t kept, const int64_t *axis) {
  TRY(ndgi_begin(plan, report, x, &(ndg_rule){.mode = NDG_RAISE}));
  TRY(ndgi_add_mask(plan, report, mask));
  if (mask->rank != 1) return NDG_MASK_NOT_1D;
  int first = 0;
  // As in NumPy, a 0-d x has an axis of length 1.
  if (axis) TRY(ndgi_check_axis(report, *axis, x->rank > 0 ? x->rank : 1, &first));

  const int axes = axis && x->rank > 0 ? 1 : x->rank;
  plan->generated = (ndg_tensor){.dtype = NDG_IOTA, .rank = 1, .shape = mask->shape};
  ndgi_add_operand(plan, ndgi_add_stream(plan, &plan->generated), first, axes)->flattened = !axis;
  if (kept == 0) plan->operands = 0;  // no entry is left to judge
  ndgi_add_data_axes(plan, report, 0, first);
  TRY(ndgi_add_kept_axis(plan, report, kept));
  ndgi_add_loop(plan, mask->shape[0]);
  ndgi_walk(plan, MASK, plan->streams, 0);
  ndgi_add_data_axes(plan, report, first + axes, x->rank);
  return ndgi_end(plan, report);
}
