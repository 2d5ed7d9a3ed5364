// ndg_index.
#include "cases.h"

typedef struct {
  int count;
  ndg_item items[MOST_AXES];
  tensor *indices[MOST_AXES], *masks[MOST_AXES];
  bool integers_first;
} subscript;

static int64_t draw_end(int64_t length) {
  if (one_in(2)) return one_in(2) ? NDG_MAX_SIZE : -NDG_MAX_SIZE - 1;
  return spoil(one_in(2) ? draw_below(length) : -1 - draw_below(length));
}

// A shape that broadcasts to `group`.
static shape draw_member(const shape *group) {
  shape s = {.rank = one_in(2) ? group->rank : draw_axis(group->rank + 1)};
  for (int a = 0; a < s.rank; a++)
    s.sizes[a] = one_in(4) ? 1 : group->sizes[group->rank - s.rank + a];
  return s;
}

static void draw_items(subscript *s, const tensor *x) {
  static const int types[] = {NDG_INDICES, NDG_INDICES, NDG_MASK,
                              NDG_SLICE,   NDG_SLICE,   NDG_NEW_AXIS};
  const shape group = draw_shape(draw_rank());
  const bool walks_mask = one_in(3);
  const int rank = x->view.rank;
  int picking = 0, ellipses = 0;
  for (int axis = 0; s->count <= NDG_MAX_ITEMS && spoil(axis) < rank && !one_in(4 * (int64_t)rank);
       s->count++) {
    ndg_item *item = &s->items[s->count];
    int type =
        spoil(ellipses) == 0 && one_in(6) ? NDG_ELLIPSIS : types[draw_below(COUNT_OF(types))];
    if (walks_mask && type <= NDG_MASK) type = spoil(picking++) == 0 ? NDG_MASK : NDG_SLICE;
    item->type = (unsigned)spoil(type);
    int axes = item->type != NDG_NEW_AXIS;
    if (item->type == NDG_ELLIPSIS || item->type == NDG_MASK)
      axes = draw_axis(rank > axis ? rank - axis + 1 : 1);
    shape covered = {.rank = axes};
    for (int a = 0; a < axes; a++) covered.sizes[a] = size_on(x, axis + a);
    const double count = count_of(covered.sizes, axes);
    const int64_t length = count >= 0 && count <= (double)NDG_MAX_SIZE ? (int64_t)count : 1;

    if (item->type == NDG_MASK)
      item->mask = &(s->masks[s->count] = draw_mask(&covered, STRIDED))->view;
    if (item->type == NDG_INDICES || (item->type == NDG_MASK && !walks_mask)) {
      const shape member = draw_member(&group);
      item->indices =
          &(s->indices[s->count] = draw_indices(draw_index_dtype(), &member, length, STRIDED))
               ->view;
    }
    if (item->type == NDG_SLICE) {
      item->step = spoil(one_in(2) ? 1 : (draw_below(6) - 3) | 1);
      const bool whole = one_in(2);
      item->start = whole ? (item->step < 0 ? -1 : 0) : draw_end(length);
      item->stop = whole ? (item->step < 0 ? -NDG_MAX_SIZE - 1 : NDG_MAX_SIZE) : draw_end(length);
    }
    ellipses += item->type == NDG_ELLIPSIS;
    axis += axes;
  }
}

static int axes_of(const ndg_item *item, int spare) {
  if (item->mask) return item->mask->rank;
  return item->type == NDG_ELLIPSIS ? spare : item->type != NDG_NEW_AXIS;
}

// How many axes are left for an ellipsis. It is negative if the items are not sound.
static int spare_axes(const subscript *s, int rank) {
  int ellipses = 0, picking = 0, walked = 0;
  for (int i = 0; i < s->count; i++) {
    const ndg_item *item = &s->items[i];
    if (item->type > NDG_NEW_AXIS || (item->indices && !are_indices(s->indices[i]))) return -1;
    if (item->mask && !(item->indices ? is_sound : is_mask)(s->masks[i])) return -1;
    if (item->type == NDG_SLICE && (item->step == 0 || item->step < -NDG_MAX_SIZE)) return -1;
    ellipses += item->type == NDG_ELLIPSIS;
    picking += item->type <= NDG_MASK;
    walked += item->mask && !item->indices;
    rank -= axes_of(item, 0);
  }
  return s->count > NDG_MAX_ITEMS || ellipses > 1 || (walked && picking > 1) ? -1 : rank;
}

// The item before which the broadcast axes go: the first that picks, unless others separate those.
static int group_place(const subscript *s, int spare) {
  int first = 0, runs = 0;
  bool in_run = false;
  for (int i = 0; i < s->count; i++) {
    const ndg_item *item = &s->items[i];
    const bool is_integer = item->type == NDG_INDICES && item->indices->rank == 0;
    if (s->integers_first && (is_integer || (item->type == NDG_ELLIPSIS && spare == 0))) continue;
    if (item->type <= NDG_MASK && !in_run) first = i, runs++;
    in_run = item->type <= NDG_MASK;
  }
  return runs == 1 ? first : 0;
}

static void add_group(gather *g, subscript *s, int spare) {
  int end = g->result.rank;
  for (int i = 0; i < s->count; i++) {
    while (s->indices[i] && g->result.rank < end + s->indices[i]->view.rank) add_axis(g, 1, NONE);
  }
  end = g->result.rank;
  for (int i = 0, axis = 0; i < s->count; axis += axes_of(&s->items[i++], spare)) {
    const int axes = axes_of(&s->items[i], spare);
    for (int a = 0; s->masks[i] && a < axes; a++)
      g->valid &= size_on(s->masks[i], a) == size_on(g->x, axis + a);
    if (s->masks[i] && !s->indices[i]) s->items[i].kept = add_mask(g, s->masks[i], axis, axes);
    if (!s->indices[i]) continue;
    pick *p = axes > 0 ? add_pick(g, s->indices[i], axis, axes) : NULL;
    for (int a = s->indices[i]->view.rank - 1, r = end - 1; a >= 0; a--, r--) {
      const int64_t size = size_on(s->indices[i], a);
      if (g->result.sizes[r] == 1) g->result.sizes[r] = size;
      g->valid &= size == 1 || size == g->result.sizes[r];
      if (p) p->follows[a] = r;
    }
  }
}

// As Python's PySlice_AdjustIndices.
static int64_t adjust(int64_t end, int64_t length, int64_t step) {
  if (end < -length) return step < 0 ? -1 : 0;
  if (end >= length) return step < 0 ? length - 1 : length;
  return end < 0 ? end + length : end;
}

static void add_slice(gather *g, const ndg_item *slice, int axis) {
  const int64_t length = size_on(g->x, axis), step = slice->step;
  const int64_t start = adjust(slice->start, length, step),
                stop = adjust(slice->stop, length, step);
  const bool empty = step < 0 ? start <= stop : start >= stop;
  add_axis(g, empty ? 0 : (llabs(stop - start) - 1) / llabs(step) + 1, axis);
  g->start[axis] = start;
  g->step[axis] = step;
}

static void expect_index(gather *g, subscript *s) {
  const int spare = g->valid ? spare_axes(s, g->x->view.rank) : -1;
  g->valid = spare >= 0;
  g->mask_fits = true;
  if (!g->valid) return;
  const int place = group_place(s, spare);
  int axis = 0;
  for (int i = 0; i < s->count; axis += axes_of(&s->items[i++], spare)) {
    if (i == place) add_group(g, s, spare);
    if (s->items[i].type == NDG_SLICE) add_slice(g, &s->items[i], axis);
    if (s->items[i].type == NDG_ELLIPSIS) add_x_axes(g, axis, axis + spare);
    if (s->items[i].type == NDG_NEW_AXIS) add_axis(g, 1, NONE);
  }
  add_x_axes(g, axis, g->x->view.rank);
}

void fuzz_index(ndg_job *job) {
  const ndg_rule rule = draw_rule();
  subscript s = {.integers_first = one_in(2)};
  gather g;
  begin_gather(&g, draw_x(), &rule);
  draw_items(&s, g.x);
  expect_index(&g, &s);
  const ndg_item *items = copy_of(s.items, (size_t)s.count * sizeof *items);
  judge(job, ndg_index(job, &g.x->view, items, s.count, &rule, s.integers_first), &g);
}
