// StableHLO's gather: a window at each vector of starts.
#include "gathers.h"
#include "lower.h"

// A set of axes, with a bit for each.
typedef uint64_t axis_set;

static bool has(axis_set set, int64_t axis) { return (set >> axis & 1) != 0; }

// Adds a list's axes to a set. False if one is out of range, already there, or out of order.
static bool collect(ndg_list list, int rank, bool sorted, axis_set *set) {
  for (int i = 0; i < list.count; i++) {
    const int64_t axis = list.values[i];
    if (axis < 0 || axis >= rank || has(*set, axis)) return false;
    if (sorted && i > 0 && axis < list.values[i - 1]) return false;
    *set |= (axis_set)1 << axis;
  }
  return true;
}

#define REQUIRE(condition, rule, number) \
  TRY((condition) ? NDG_OK : ndgi_fail(report, NDG_BAD_SLICING, rule, number))

// Sets `dropped` to the axes of x that the result lacks.
static ndg_status check_window(ndg_report *report, const ndg_tensor *x, const ndg_slicing *s,
                               axis_set *dropped) {
  REQUIRE(s->slice_sizes.count == x->rank, NDG_SLICE_SIZES_COUNT, x->rank);
  REQUIRE(collect(s->collapsed_slice_dims, x->rank, true, dropped), NDG_COLLAPSED_DIMS_ORDER,
          x->rank);
  REQUIRE(collect(s->operand_batching_dims, x->rank, true, dropped), NDG_BATCHING_DIMS_ORDER,
          x->rank);
  for (int axis = 0; axis < x->rank; axis++) {
    const int64_t size = s->slice_sizes.values[axis];
    REQUIRE(size >= 0 && size <= x->shape[axis], NDG_SLICE_SIZE_RANGE, axis);
    REQUIRE(size <= 1 || !has(*dropped, axis), NDG_DROPPED_SLICE_SIZE, axis);
  }
  const int kept = x->rank - __builtin_popcountll(*dropped);
  REQUIRE(s->offset_dims.count == kept, NDG_OFFSET_DIMS_COUNT, kept);
  return NDG_OK;
}

static ndg_status check_starts(ndg_report *report, const ndg_tensor *x, const ndg_tensor *starts,
                               const ndg_slicing *s, int vector_dim) {
  const int64_t length = vector_dim < starts->rank ? starts->shape[vector_dim] : 1;
  const ndg_list ours = s->operand_batching_dims, theirs = s->start_indices_batching_dims;
  axis_set addressed = 0, partners = (axis_set)1 << vector_dim;
  collect(ours, x->rank, true, &addressed);
  REQUIRE(s->start_index_map.count == length, NDG_INDEX_MAP_COUNT, length);
  REQUIRE(collect(s->start_index_map, x->rank, false, &addressed), NDG_INDEX_MAP_AXES, x->rank);
  REQUIRE(theirs.count == ours.count, NDG_PARTNERS_COUNT, ours.count);
  REQUIRE(collect(theirs, starts->rank, false, &partners), NDG_PARTNERS_AXES, starts->rank);
  for (int i = 0; i < ours.count; i++) {
    if (x->shape[ours.values[i]] != starts->shape[theirs.values[i]]) {
      return ndgi_fail(report, NDG_BATCH_MISMATCH, ours.values[i], theirs.values[i]);
    }
  }
  return NDG_OK;
}

// Adds an axis of the result that walks `axis` of the starts, and its partner in x if it has one.
static void add_batch_axis(ndgi_plan *plan, ndg_report *report, const ndg_tensor *starts,
                           const ndg_slicing *s, int axis) {
  ndgi_add_index_axes(plan, report, starts, axis, axis + 1);
  for (int i = 0; i < s->operand_batching_dims.count; i++) {
    if (s->start_indices_batching_dims.values[i] != axis) continue;
    ndgi_walk(plan, DATA, DATA + 1, (int)s->operand_batching_dims.values[i]);
  }
}

ndg_status ndgi_lower_gather_slices(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                                    const ndg_tensor *starts, const ndg_rule *rule,
                                    const ndg_slicing *slicing) {
  TRY(ndgi_begin(plan, report, x, rule));
  TRY(ndgi_check_indices(report, starts));
  if (rule->mode == NDG_WRAP || rule->mode == NDG_REFLECT) return NDG_NO_WINDOW_MODE;
  if (rule->mode == NDG_FAST) plan->rule.mode = NDG_CLIP;
  const int64_t given = slicing->index_vector_dim, *sizes = slicing->slice_sizes.values;
  REQUIRE(given >= -starts->rank && given <= starts->rank, NDG_VECTOR_DIM_RANGE, starts->rank);
  const int vector_dim = (int)(given < 0 ? given + starts->rank : given);
  const int tuple_axis = vector_dim < starts->rank ? vector_dim : -1;
  axis_set dropped = 0, offset_dims = 0;
  TRY(check_window(report, x, slicing, &dropped));
  TRY(check_starts(report, x, starts, slicing, vector_dim));
  const int rank = slicing->offset_dims.count + starts->rank - (tuple_axis >= 0);
  REQUIRE(collect(slicing->offset_dims, rank, true, &offset_dims), NDG_OFFSET_DIMS_ORDER, rank);

  for (int c = 0; c < slicing->start_index_map.count; c++) {
    const int axis = (int)slicing->start_index_map.values[c];
    ndgi_add_component(plan, starts, tuple_axis, c, axis)->size -= sizes[axis] - 1;
  }
  for (int r = 0, data_axis = 0, batch_axis = 0; r < rank; r++) {
    if (has(offset_dims, r)) {
      while (has(dropped, data_axis)) data_axis++;
      ndgi_add_axis(plan, report, sizes[data_axis]);
      ndgi_walk(plan, DATA, DATA + 1, data_axis++);
    } else {
      batch_axis += batch_axis == vector_dim;
      add_batch_axis(plan, report, starts, slicing, batch_axis++);
    }
  }
  TRY(ndgi_end(plan, report));
  // An empty window has no element to give to a result that is not empty.
  for (int axis = 0; axis < x->rank; axis++) {
    REQUIRE(sizes[axis] > 0 || report->count == 0, NDG_DROPPED_SLICE_SIZE, axis);
  }
  return NDG_OK;
}
