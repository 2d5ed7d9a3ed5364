// The lowering of each gather. ndgather.h gives its arguments and its shape rule.
#ifndef NDGI_GATHERS_H
#define NDGI_GATHERS_H

#include "../plan/plan.h"

ndg_status ndgi_lower_copy(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x);
ndg_status ndgi_lower_take(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                           const ndg_tensor *indices, const ndg_rule *rule, const int64_t *axis,
                           int64_t batch_dims);
ndg_status ndgi_lower_take_along_axis(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                      const ndg_tensor *indices, const ndg_rule *rule,
                                      int64_t axis);
ndg_status ndgi_lower_gather_elements(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                      const ndg_tensor *indices, const ndg_rule *rule,
                                      int64_t axis);
ndg_status ndgi_lower_gather_nd(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                const ndg_tensor *indices, const ndg_rule *rule, int64_t batch_dims,
                                bool tuples_first);
ndg_status ndgi_lower_as_strided(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                 const ndg_tensor *view, const ndg_rule *rule);
ndg_status ndgi_lower_compress(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                               const ndg_tensor *mask, int64_t kept, const int64_t *axis);
ndg_status ndgi_lower_index(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                            const ndg_item *items, int count, const ndg_rule *rule,
                            bool integers_first);
ndg_status ndgi_lower_gather_slices(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                    const ndg_tensor *starts, const ndg_rule *rule,
                                    const ndg_slicing *slicing);

#endif
