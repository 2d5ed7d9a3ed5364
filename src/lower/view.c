// The operations with no indices, which copy a view.
#include "lower.h"

ndg_status ndg_copy(ndg_job *job, const ndg_tensor *x) {
  TRY(ndgi_begin(job, x, &(ndg_rule){.mode = NDG_RAISE}));
  ndgi_add_data_axes(job, 0, x->rank);
  return ndgi_end(job);
}

// Where the view lies inside x, ndgi_fold turns its positions into strides.
ndg_status ndg_as_strided(ndg_job *job, const ndg_tensor *x, const ndg_tensor *view,
                          const ndg_rule *rule) {
  return view->dtype == NDG_IOTA ? ndg_take(job, x, view, rule, NULL, 0) : NDG_BAD_ARGUMENT;
}
