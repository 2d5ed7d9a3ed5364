// The operations with no indices, which copy a view.
#include "gathers.h"
#include "lower.h"

ndg_status ndgi_lower_copy(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x) {
  TRY(ndgi_begin(plan, report, x, &(ndg_rule){.mode = NDG_RAISE}));
  ndgi_add_data_axes(plan, report, 0, x->rank);
  return ndgi_end(plan, report);
}

// Where the view lies inside x, ndgi_fold turns its positions into strides.
ndg_status ndgi_lower_as_strided(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                 const ndg_tensor *view, const ndg_rule *rule) {
  return view->dtype == NDG_IOTA ? ndgi_lower_take(plan, report, x, view, rule, NULL, 0)
                                 : NDG_BAD_ARGUMENT;
}
