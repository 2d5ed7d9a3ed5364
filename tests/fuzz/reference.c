#include "reference.h"

#include <string.h>

#include "conversions.h"
#include "formats.h"

void begin_gather(gather *g, tensor *x, const ndg_rule *rule) {
  g->valid = is_sound(x) && lies_in_storage(x) && (unsigned)rule->mode <= NDG_FAST;
  g->miscounted = g->mask_fits = g->converts = false;
  g->converts_to = NONE;
  g->x = x;
  g->mask = NULL;
  g->rule = *rule;
  g->result.rank = g->picks = 0;
  for (int a = 0; a < x->view.rank; a++) g->follows[a] = NONE, g->start[a] = 0, g->step[a] = 1;
}

int add_axis(gather *g, int64_t size, int x_axis) {
  if (x_axis != NONE) g->follows[x_axis] = g->result.rank;
  g->result.sizes[g->result.rank] = size;
  return g->result.rank++;
}

void add_x_axes(gather *g, int first, int end) {
  for (int a = first; a < end; a++) add_axis(g, g->x->view.shape[a], a);
}

pick *add_pick(gather *g, tensor *from, int axis, int axes) {
  pick *p = &g->pick[g->picks++];
  *p = (pick){.from = from, .tuple_axis = NONE, .axis = axis, .axes = axes, .window = 1};
  for (int a = 0; a < from->view.rank; a++) p->follows[a] = NONE;
  return p;
}

void follow(gather *g, int axis, int result_axis) {
  for (int i = 0; i < g->picks; i++) g->pick[i].follows[axis] = result_axis;
}

const int64_t *find_trues(const tensor *mask, int64_t *count) {
  const double entries = count_of(mask->view.shape, mask->view.rank);
  *count = 0;
  if (entries > MOST_VISITS) return NULL;
  int64_t *trues = allocate((size_t)entries * sizeof *trues), at[NDG_MAX_RANK];
  for (int64_t i = 0; i < (int64_t)entries; i++) {
    unravel(i, mask->view.shape, mask->view.rank, at);
    if (is_true_at(mask, at)) trues[(*count)++] = i;
  }
  return trues;
}

ndg_dtype result_dtype(const gather *g) {
  const ndg_tensor *x = &g->x->view;
  return x->dtype != NDG_IOTA ? x->dtype : x->length > INT32_MAX ? NDG_FLOAT64 : NDG_INT32;
}

static int64_t axis_length(const gather *g, const pick *p) {
  return (int64_t)count_of(g->x->view.shape + p->axis, p->axes);
}

int64_t resolve(const gather *g, const pick *p, int64_t given) {
  const ndg_rule *rule = &g->rule;
  const ndg_dtype dtype = p->from->view.dtype;
  const int64_t length = axis_length(g, p), size = length - p->window + 1;
  if (p->from == g->mask) return given < size ? given : REFUSED;
  if (rule->ignores && dtype != NDG_IOTA && given == rule->ignored) return FILLED;
  __int128 index = dtype == NDG_UINT64 ? (__int128)(uint64_t)given : given;
  if (rule->from_end && index < 0) index += length;
  if (index >= 0 && index < size) return (int64_t)index;
  if (rule->mode == NDG_FILL) return FILLED;
  if (rule->mode == NDG_RAISE || size == 0) return REFUSED;
  if (rule->mode == NDG_CLIP) return index < 0 ? 0 : size - 1;
  // Any position would do for NDG_FAST. Expecting this one shows that it lies on the axis.
  if (rule->mode == NDG_FAST || size == 1) return size - 1;
  const int64_t period = rule->mode == NDG_WRAP ? size : 2 * (size - 1);
  const int64_t rest = ((int64_t)(index % period) + period) % period;
  return rest < size ? rest : period - rest;
}

bool find_culprit(const gather *g, ndg_culprit *culprit) {
  for (const pick *first = g->pick; first < g->pick + g->picks; first++) {
    if (first->component > 0) continue;
    const ndg_tensor *view = &first->from->view;
    const int64_t count = (int64_t)count_of(view->shape, view->rank);
    int64_t *at = culprit->position;
    for (int64_t i = 0; i < count; i++) {
      unravel(i, view->shape, view->rank, at);
      const pick *p = first->tuple_axis == NONE ? first : first + at[first->tuple_axis];
      if (p->from == g->mask && !is_true_at(p->from, at)) continue;
      if (p->only_where && !is_true_in_order(p->only_where, i)) continue;
      culprit->index = p->from == g->mask ? i : index_at(p->from, at);
      if (resolve(g, p, culprit->index) != REFUSED) continue;
      culprit->tensor = view;
      culprit->axis = p->flattened ? -1 : p->axis;
      culprit->length = axis_length(g, p);
      culprit->size = culprit->length - p->window + 1;
      return true;
    }
  }
  return false;
}

// An axis of size 1 broadcasts.
static int64_t coordinate_of(const tensor *t, const int *follows, int axis, const int64_t *at) {
  return follows[axis] == NONE || t->view.shape[axis] == 1 ? 0 : at[follows[axis]];
}

static int64_t index_for(const pick *p, const int64_t *result_at) {
  if (p->trues) return p->trues[result_at[p->follows[0]]];
  int64_t at[NDG_MAX_RANK];
  for (int a = 0; a < p->from->view.rank; a++) {
    at[a] = a == p->tuple_axis ? p->component : coordinate_of(p->from, p->follows, a, result_at);
  }
  return index_at(p->from, at);
}

int64_t source_of(const gather *g, const int64_t *result_at) {
  int64_t at[NDG_MAX_RANK] = {0};
  for (const pick *p = g->pick; p < g->pick + g->picks; p++) {
    const int64_t position = resolve(g, p, index_for(p, result_at));
    if (position == FILLED) return FILLED;
    unravel(position, g->x->view.shape + p->axis, p->axes, at + p->axis);
  }
  for (int a = 0; a < g->x->view.rank; a++) {
    at[a] += g->start[a] + g->step[a] * coordinate_of(g->x, g->follows, a, result_at);
  }
  return position_at(g->x, at);
}

void check_result(const gather *g, ndg_dtype dtype, const uint8_t *result) {
  const size_t width = width_of(dtype);
  const int64_t count = (int64_t)count_of(g->result.sizes, g->result.rank);
  for (int64_t i = 0; i < count; i++, result += width) {
    int64_t at[NDG_MAX_RANK];
    unravel(i, g->result.sizes, g->result.rank, at);
    const int64_t source = source_of(g, at);
    if (g->converts && source != FILLED && dtype >= NDG_FLOAT16) {
      CHECK(are_same(float_in(result, dtype, 0), converted_at(g->x, source, dtype)));
    } else if (g->converts && source != FILLED) {
      uint8_t element[8];
      CHECK(convert_element(g->x, source, dtype, element) && memcmp(result, element, width) == 0);
    } else if (g->x->view.dtype == NDG_IOTA) {
      CHECK((width == 4 ? *(const int32_t *)result : *(const double *)result) == (double)source);
    } else {
      uint8_t element[16];
      if (source != FILLED) read_elements(g->x, source, 1, element);
      CHECK(memcmp(result, source == FILLED ? g->rule.fill : element, width) == 0);
    }
  }
}

void check_first_misfit(const gather *g, ndg_dtype dtype, const ndg_bad_value *bad) {
  for (int64_t i = 0;; i++) {
    CHECK(i < (int64_t)count_of(g->result.sizes, g->result.rank));
    int64_t at[NDG_MAX_RANK];
    unravel(i, g->result.sizes, g->result.rank, at);
    const int64_t source = source_of(g, at);
    uint8_t element[8];
    if (source == FILLED || convert_element(g->x, source, dtype, element)) continue;
    check_bad_value(bad, g->x, source, i);
    return;
  }
}
