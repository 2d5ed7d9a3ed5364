// ndg_gather_slices.
#include "cases.h"

static void append(shape *list, int64_t value) { list->sizes[list->rank++] = value; }

// Moves the last value to any place.
static void shuffle_in(shape *list) {
  int64_t *last = &list->sizes[list->rank - 1], *other = &list->sizes[draw_axis(list->rank)];
  const int64_t value = *last;
  *last = *other;
  *other = value;
}

static ndg_list list_of(const shape *list) {
  const int64_t spoilt = spoil(list->rank),
                wanted = spoilt >= 0 && spoilt <= NDG_MAX_RANK ? spoilt : list->rank;
  const int count = wanted < NDG_MAX_RANK ? (int)wanted : NDG_MAX_RANK;
  int64_t *values = allocate((size_t)count * sizeof *values);
  for (int i = 0; i < count; i++) values[i] = spoil(list->sizes[i]);
  return (ndg_list){values, count};
}

static tensor *draw_slicing(const tensor *x, ndg_slicing *slicing) {
  shape offsets = {0}, collapsed = {0}, map = {0}, sizes = {0}, ours = {0}, theirs = {0};
  shape starts = draw_shape(draw_rank() / 2);
  int windows = 0;
  for (int a = 0; a < x->view.rank; a++) {
    const bool dropped = one_in(2), batches = dropped && one_in(3);
    append(&sizes, dropped ? size_on(x, a) > 0 : one_in(20) ? 0 : 1 + draw_below(size_on(x, a)));
    windows += !dropped;
    if (dropped) append(batches ? &ours : &collapsed, a);
    if (batches) append(&theirs, starts.rank), append(&starts, size_on(x, a));
    if (!batches && !one_in(3)) append(&map, a), shuffle_in(&map);
  }
  for (int r = 0, rank = windows + starts.rank; r < rank; r++) {
    if (draw_below(rank - r) < windows - offsets.rank) append(&offsets, r);
  }
  int vector_dim = starts.rank;
  if (map.rank != 1 || one_in(2)) {
    vector_dim = draw_axis(++starts.rank);
    for (int a = starts.rank - 1; a > vector_dim; a--) starts.sizes[a] = starts.sizes[a - 1];
    for (int i = 0; i < theirs.rank; i++) theirs.sizes[i] += theirs.sizes[i] >= vector_dim;
    starts.sizes[vector_dim] = map.rank;
  }
  slicing->offset_dims = list_of(&offsets);
  slicing->collapsed_slice_dims = list_of(&collapsed);
  slicing->start_index_map = list_of(&map);
  slicing->slice_sizes = list_of(&sizes);
  slicing->operand_batching_dims = list_of(&ours);
  slicing->start_indices_batching_dims = list_of(&theirs);
  slicing->index_vector_dim =
      vector_dim < starts.rank ? spell_axis(vector_dim, starts.rank) : vector_dim;
  const int64_t length = one_in(2) ? 1 : size_on(x, (int)map.sizes[0]);
  return draw_indices(draw_index_dtype(), &starts, length, STRIDED);
}

static int place_in(ndg_list list, int64_t value) {
  for (int i = 0; i < list.count; i++) {
    if (list.values[i] == value) return i;
  }
  return NONE;
}

// Whether the list holds distinct axes, none of which is in `other`.
static bool are_axes(ndg_list list, int rank, bool sorted, ndg_list other) {
  for (int i = 0; i < list.count; i++) {
    const int64_t axis = list.values[i];
    if (axis < 0 || axis >= rank || place_in(list, axis) != i || place_in(other, axis) != NONE)
      return false;
    if (sorted && i > 0 && axis < list.values[i - 1]) return false;
  }
  return true;
}

static bool is_dropped(const ndg_slicing *s, int axis) {
  return place_in(s->collapsed_slice_dims, axis) != NONE ||
         place_in(s->operand_batching_dims, axis) != NONE;
}

static bool is_valid(const ndg_slicing *s, const tensor *x, const tensor *starts,
                     int64_t vector_dim) {
  const ndg_list ours = s->operand_batching_dims, theirs = s->start_indices_batching_dims,
                 none = {0};
  const int rank = x->view.rank, batch_rank = starts->view.rank - (vector_dim < starts->view.rank);
  bool valid = s->slice_sizes.count == rank && ours.count == theirs.count &&
               s->offset_dims.count + s->collapsed_slice_dims.count + ours.count == rank &&
               s->start_index_map.count == size_on(starts, (int)vector_dim) &&
               are_axes(s->offset_dims, s->offset_dims.count + batch_rank, true, none) &&
               are_axes(s->collapsed_slice_dims, rank, true, ours) &&
               are_axes(ours, rank, true, none) &&
               are_axes(s->start_index_map, rank, false, ours) &&
               are_axes(theirs, starts->view.rank, false, (ndg_list){&vector_dim, 1});
  for (int a = 0; valid && a < rank; a++) {
    const int64_t size = s->slice_sizes.values[a];
    valid = size >= 0 && size <= size_on(x, a) && (size <= 1 || !is_dropped(s, a));
  }
  for (int i = 0; valid && i < ours.count; i++) {
    valid = size_on(x, (int)ours.values[i]) == size_on(starts, (int)theirs.values[i]);
  }
  return valid;
}

static void expect_slices(gather *g, tensor *starts, const ndg_slicing *s) {
  const int rank = starts->view.rank;
  const int vector_dim = s->index_vector_dim == rank ? rank : read_axis(s->index_vector_dim, rank);
  g->valid = g->valid && g->rule.mode != NDG_WRAP && g->rule.mode != NDG_REFLECT &&
             are_indices(starts) && vector_dim != NONE && is_valid(s, g->x, starts, vector_dim);
  if (!g->valid) return;
  if (g->rule.mode == NDG_FAST) g->rule.mode = NDG_CLIP;
  for (int c = 0; c < s->start_index_map.count; c++) {
    pick *p = add_pick(g, starts, (int)s->start_index_map.values[c], 1);
    p->tuple_axis = vector_dim < rank ? vector_dim : NONE;
    p->component = c;
    p->window = s->slice_sizes.values[p->axis];
  }
  for (int r = 0, ours = 0, theirs = 0; r < s->offset_dims.count + rank - (vector_dim < rank);
       r++) {
    if (place_in(s->offset_dims, r) != NONE) {
      while (is_dropped(s, ours)) ours++;
      add_axis(g, s->slice_sizes.values[ours], ours);
      ours++;
    } else {
      if (theirs == vector_dim) theirs++;
      const int pair = place_in(s->start_indices_batching_dims, theirs);
      const int partner = pair == NONE ? NONE : (int)s->operand_batching_dims.values[pair];
      follow(g, theirs, add_axis(g, size_on(starts, theirs), partner));
      theirs++;
    }
  }
  g->valid = place_in(s->slice_sizes, 0) == NONE || count_of(g->result.sizes, g->result.rank) == 0;
}

void fuzz_gather_slices(ndg_job *job) {
  const ndg_rule rule = draw_rule();
  gather g;
  begin_gather(&g, draw_x(), &rule);
  ndg_slicing slicing;
  tensor *starts = draw_slicing(g.x, &slicing);
  expect_slices(&g, starts, &slicing);
  judge(job, ndg_gather_slices(job, &g.x->view, &starts->view, &rule, &slicing), &g);
}
