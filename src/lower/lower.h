// Lower: what the operations share in turning shapes into a plan. A lowering begins the plan,
// adds its streams and operands, adds the result's axes in order, and ends. It knows nothing of how
// the plan will run, and puts the result's shape, or the facts of a failure, in the report.
#ifndef NDGI_LOWER_H
#define NDGI_LOWER_H

#include "../plan/plan.h"

// Reports a failure's facts and returns its status.
ndg_status ndgi_fail(ndg_report *report, ndg_status status, int64_t first, int64_t second);

// Checks the data and the rule, and begins the plan.
ndg_status ndgi_begin(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                      const ndg_rule *rule);

// Checks a tensor's view.
ndg_status ndgi_check_view(ndg_report *report, const ndg_tensor *tensor);

// Refuses to visit more than NDG_MAX_VISITS elements: the product of these sizes.
ndg_status ndgi_check_visits(ndg_report *report, const int64_t *sizes, int count);

// Refuses a length whose positions an int32_t cannot hold.
ndg_status ndgi_check_line(ndg_report *report, int64_t length);

// Checks that `lists` is one list, or has one for each line of `other`: the same axes but for the
// last.
ndg_status ndgi_check_lists(ndg_report *report, const ndg_tensor *lists, const ndg_tensor *other);

// Checks a tensor of indices.
ndg_status ndgi_check_indices(ndg_report *report, const ndg_tensor *indices);

// Checks an axis, and counts a negative one from the end.
ndg_status ndgi_check_axis(ndg_report *report, int64_t given, int rank, int *axis);

// Adds an axis to the result, and its loop to the plan. Axes past the rank limit are only counted,
// for ndgi_end to refuse.
void ndgi_add_axis(ndgi_plan *plan, ndg_report *report, int64_t size);

// Adds axes of the result that walk the axes [first, end) of the data.
void ndgi_add_data_axes(ndgi_plan *plan, ndg_report *report, int first, int end);

// Adds axes of the result that walk the axes [first, end) of the plan's one tensor of indices.
void ndgi_add_index_axes(ndgi_plan *plan, ndg_report *report, const ndg_tensor *indices, int first,
                         int end);

// Adds an axis of the result that walks an axis of the data and one of the indices together.
void ndgi_add_shared_axis(ndgi_plan *plan, ndg_report *report, int64_t size, int data_axis,
                          int index_axis);

// Checks a mask, and leaves the points where it is zero out of the plan. It comes before any other
// stream.
ndg_status ndgi_add_mask(ndgi_plan *plan, ndg_report *report, const ndg_tensor *mask);

// Adds the axis of the result that holds the `kept` true entries of the mask. Its loops are the
// caller's to add.
ndg_status ndgi_add_kept_axis(ndgi_plan *plan, ndg_report *report, int64_t kept);

// Adds an operand that reads one component of the tuples on `tuple_axis`, or the whole tensor if
// that is -1. Components are added in order from 0.
ndgi_operand *ndgi_add_component(ndgi_plan *plan, const ndg_tensor *indices, int tuple_axis,
                                 int component, int data_axis);

// Checks the size of a result of this dtype, and completes its report.
ndg_status ndgi_end_as(ndgi_plan *plan, ndg_report *report, ndg_dtype dtype);

// The same for a result that has the dtype of the data.
ndg_status ndgi_end(ndgi_plan *plan, ndg_report *report);

#endif
