#include "judge.h"

#include <string.h>

static void check_walks(const ndg_role *role, const tensor *t, const int *follows,
                        int result_rank) {
  CHECK(role->tensor == &t->view);
  for (int r = 0; r < result_rank; r++) {
    int walked = NONE;
    for (int a = 0; a < t->view.rank; a++) walked = follows[a] == r ? a : walked;
    CHECK(role->walks[r] == walked);
  }
}

static void check_roles(const ndg_job *job, const gather *g) {
  ndg_role role = ndg_role_of(job, -1);
  check_walks(&role, g->x, g->follows, g->result.rank);
  for (int i = 0; i < g->picks; i++) {
    const pick *p = &g->pick[i];
    role = ndg_role_of(job, i);
    check_walks(&role, p->from, p->follows, g->result.rank);
    CHECK(role.tuple_axis == p->tuple_axis && role.component == p->component);
    CHECK(role.axis == p->axis && role.axes == p->axes);
  }
  CHECK(ndg_role_of(job, g->picks).tensor == NULL);
}

static void check_culprit(const ndg_culprit *given, const ndg_culprit *expected) {
  CHECK(given->tensor == expected->tensor && given->index == expected->index);
  CHECK(memcmp(given->position, expected->position,
               (size_t)given->tensor->rank * sizeof(int64_t)) == 0);
  CHECK(given->axis == expected->axis);
  CHECK(given->length == expected->length && given->size == expected->size);
}

// The most entries that a tensor of indices has, perhaps not counting broadcast copies.
static double most_indices(const gather *g, bool distinct) {
  double most = 0;
  for (const pick *p = g->pick; p < g->pick + g->picks; p++) {
    shape s = shape_of(p->from);
    for (int a = 0; a < s.rank; a++) {
      if (distinct && p->from->view.strides[a] == 0 && s.sizes[a] > 0) s.sizes[a] = 1;
    }
    if (count_of(s.sizes, s.rank) > most) most = count_of(s.sizes, s.rank);
  }
  return most;
}

// A job takes as long as if its mask kept every entry.
static double points_of(const gather *g) {
  shape s = g->result;
  if (g->mask)
    s.sizes[g->pick->follows[0]] = (int64_t)count_of(g->mask->view.shape, g->mask->view.rank);
  return count_of(s.sizes, s.rank);
}

void judge(ndg_job *job, ndg_status described, const gather *g) {
  const ndg_report *report = ndg_report_of(job);
  const double count = count_of(g->result.sizes, g->result.rank);
  const double bytes = count * (double)width_of(result_dtype(g));
  const bool valid = g->valid && g->result.rank <= NDG_MAX_RANK && bytes <= (double)NDG_MAX_SIZE;
  CHECK(valid ? described == NDG_OK : described >= NDG_BAD_ARGUMENT);
  if (!valid) return;
  CHECK(report->dtype == result_dtype(g) && report->rank == g->result.rank &&
        report->count == (int64_t)count);
  CHECK(memcmp(report->shape, g->result.sizes, (size_t)report->rank * sizeof(int64_t)) == 0);
  if (g->mask == NULL) check_roles(job, g);

  uint8_t *result =
      count > MOST_VISITS ? NULL : memset(allocate((size_t)bytes), 0xa5, (size_t)bytes);
  if (points_of(g) > MOST_VISITS || most_indices(g, false) > MOST_VISITS) {
    // Too long to finish. Even one step may walk a whole mask, or search all of the indices.
    run_job(job, g, result, g->mask || most_indices(g, true) > MOST_VISITS ? 0 : 3, false);
    return;
  }
  const bool meddles = one_in(16);
  const ndg_status status = run_job(job, g, result, INT64_MAX, meddles);
  if (status == NDG_FETCH) return;
  ndg_culprit culprit;
  if (meddles || g->miscounted) {
    CHECK(status == NDG_OK ? meddles || count == 0
                           : status == NDG_BAD_INDEX || status == NDG_INPUT_CHANGED);
  } else if (find_culprit(g, &culprit)) {
    CHECK(status == NDG_BAD_INDEX);
    check_culprit(&report->culprit, &culprit);
  } else {
    CHECK(status == NDG_OK);
    check_result(g, result);
  }
}
