// NumPy's indexing. Slices and new axes become loops. The items that pick (integers, index tensors
// and masks) broadcast together, into one group of the result's axes.
#include "gathers.h"
#include "lower.h"

typedef struct {
  const ndg_item *items;
  int count;
  int spare_axes;  // those that the ellipsis stands for
  int group_at;    // the item whose place the group takes
  int group_rank;
  int64_t group_sizes[NDG_MAX_RANK];  // from the last axis backwards
  int mask_axis;                      // where a mask that is walked directly starts
} subscript;

static bool picks(const ndg_item *item) { return item->type <= NDG_MASK; }

// How many axes of the data an item addresses.
static int axes_of(const subscript *s, const ndg_item *item) {
  switch (item->type) {
    case NDG_MASK: return item->mask->rank;
    case NDG_ELLIPSIS: return s->spare_axes;
    case NDG_NEW_AXIS: return 0;
    default: return 1;
  }
}

static ndg_status check_items(ndg_report *report, subscript *s, int rank) {
  int addressed = 0, ellipses = 0, picking = 0, walked_masks = 0;
  for (const ndg_item *item = s->items; item < s->items + s->count; item++) {
    if (item->type == NDG_MASK) TRY(ndgi_check_view(report, item->mask));
    if (item->type == NDG_MASK && item->indices == NULL) {
      walked_masks++;
    } else if (picks(item)) {
      TRY(ndgi_check_indices(report, item->indices));
    } else if (item->type == NDG_SLICE ? item->step == 0 || item->step < -NDG_MAX_SIZE
                                       : (unsigned)item->type > NDG_NEW_AXIS) {
      return NDG_BAD_ARGUMENT;
    }
    addressed += axes_of(s, item);
    ellipses += item->type == NDG_ELLIPSIS;
    picking += picks(item);
  }
  if (walked_masks > 0 && picking > 1) return NDG_BAD_ARGUMENT;
  if (ellipses > 1) return NDG_TWO_ELLIPSES;
  if (addressed > rank) return ndgi_fail(report, NDG_TOO_MANY_AXES, addressed, rank);
  s->spare_axes = rank - addressed;
  return NDG_OK;
}

// The group stays where its items are, unless another item separates them: then it goes first.
static int place_group(const subscript *s, bool integers_first) {
  int first = -1;
  bool interrupted = false;
  for (int i = 0; i < s->count; i++) {
    const ndg_item *item = &s->items[i];
    const bool vanishes = item->type == NDG_INDICES ? item->indices->rank == 0
                                                    : item->type == NDG_ELLIPSIS && !s->spare_axes;
    if (integers_first && vanishes) continue;
    if (!picks(item)) {
      interrupted = first >= 0;
    } else if (interrupted) {
      return 0;
    } else if (first < 0) {
      first = i;
    }
  }
  return first;
}

static bool broadcast_group(subscript *s, const ndg_tensor *indices) {
  for (int back = 0; back < indices->rank; back++) {
    if (back == s->group_rank) s->group_sizes[s->group_rank++] = 1;
    const int64_t size = indices->shape[indices->rank - 1 - back];
    if (s->group_sizes[back] == 1) s->group_sizes[back] = size;
    if (size != 1 && size != s->group_sizes[back]) return false;
  }
  return true;
}

static ndg_status add_picks(ndgi_plan *plan, ndg_report *report, subscript *s,
                            const ndg_tensor *x) {
  for (int i = 0, axis = 0; i < s->count; axis += axes_of(s, &s->items[i++])) {
    const ndg_item *item = &s->items[i];
    if (!picks(item)) continue;
    const int axes = axes_of(s, item);
    for (int a = 0; item->type == NDG_MASK && a < axes; a++) {
      if (item->mask->shape[a] != x->shape[axis + a]) {
        return ndgi_fail(report, NDG_MASK_MISMATCH, i, axis);
      }
    }
    if (item->indices == NULL) {
      s->mask_axis = axis;
      return ndgi_add_mask(plan, report, item->mask);
    }
    if (!broadcast_group(s, item->indices)) return ndgi_fail(report, NDG_ITEMS_MISMATCH, i, 0);
    // A 0-d mask has no axis to move along; it only shapes the group.
    if (axes > 0) ndgi_add_operand(plan, ndgi_add_stream(plan, item->indices), axis, axes);
  }
  return NDG_OK;
}

static ndg_status add_group_axes(ndgi_plan *plan, ndg_report *report, const subscript *s) {
  if (plan->masked) {
    const ndg_item *item = &s->items[s->group_at];
    for (int a = 0; a < item->mask->rank; a++) {
      ndgi_add_loop(plan, item->mask->shape[a]);
      ndgi_walk(plan, DATA, DATA + 1, s->mask_axis + a);
      ndgi_walk(plan, MASK, MASK + 1, a);
    }
    return ndgi_add_kept_axis(plan, report, item->kept);
  }
  for (int back = s->group_rank - 1; back >= 0; back--) {
    ndgi_add_axis(plan, report, s->group_sizes[back]);
    for (int stream = DATA + 1; stream < plan->streams; stream++) {
      const int axis = plan->stream[stream].tensor->rank - 1 - back;
      if (axis >= 0) ndgi_walk(plan, stream, stream + 1, axis);
    }
  }
  return NDG_OK;
}

// Where an end of a slice falls: up to the length going forwards, and down to -1 going backwards.
static int64_t slice_end(int64_t end, int64_t length, bool backwards) {
  return min64(max64(end < 0 ? end + length : end, -backwards), length - backwards);
}

static void add_slice_axis(ndgi_plan *plan, ndg_report *report, const ndg_item *slice, int axis) {
  ndgi_stream *data = &plan->stream[DATA];
  const int64_t length = data->tensor->shape[axis], stride = ndgi_byte_stride(data->tensor, axis);
  const bool backwards = slice->step < 0;
  const int64_t start = slice_end(slice->start, length, backwards);
  const int64_t stop = slice_end(slice->stop, length, backwards);
  const int64_t distance = backwards ? start - stop : stop - start;
  const int64_t size = distance > 0 ? (distance - 1) / abs64(slice->step) + 1 : 0;
  ndgi_add_axis(plan, report, size);
  ndgi_walk(plan, DATA, DATA + 1, axis);
  if (size > 0) data->origin += start * stride;
  data->step[plan->loops - 1] = size > 1 ? slice->step * stride : 0;
}

ndg_status ndgi_lower_index(ndgi_plan *plan, ndg_report *report, const ndg_tensor *x,
                            const ndg_item *items, int count, const ndg_rule *rule,
                            bool integers_first) {
  TRY(ndgi_begin(plan, report, x, rule));
  if (count < 0 || count > NDG_MAX_ITEMS) return NDG_BAD_ARGUMENT;
  subscript s = {.items = items, .count = count};
  TRY(check_items(report, &s, x->rank));
  TRY(add_picks(plan, report, &s, x));
  s.group_at = place_group(&s, integers_first);

  int axis = 0;
  for (int i = 0; i < count; axis += axes_of(&s, &items[i++])) {
    if (i == s.group_at) TRY(add_group_axes(plan, report, &s));
    if (items[i].type == NDG_SLICE) add_slice_axis(plan, report, &items[i], axis);
    if (items[i].type == NDG_ELLIPSIS) ndgi_add_data_axes(plan, report, axis, axis + s.spare_axes);
    if (items[i].type == NDG_NEW_AXIS) ndgi_add_axis(plan, report, 1);
  }
  ndgi_add_data_axes(plan, report, axis, x->rank);
  return ndgi_end(plan, report);
}
