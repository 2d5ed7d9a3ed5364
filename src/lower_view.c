// The operations with no indices, which copy a view.
#include "lower.h"

ndg_status ndg_copy(ndg_job *job, const ndg_tensor *x) {
  TRY(ndg_begin(job, x, &(ndg_rule){.mode = NDG_RAISE}));
  ndg_add_data_axes(job, 0, x->rank);
  return ndg_end(job);
}
