#include "judge.h"

#include <math.h>
#include <string.h>

#include "writes.h"

bool turns_round;

static void check_walks(const ndg_role *role, const tensor *t, const int *follows,
                        int result_rank) {
  CHECK(role != NULL && role->tensor == &t->view);
  for (int r = 0; r < result_rank; r++) {
    int walked = NONE;
    for (int a = 0; a < t->view.rank; a++) walked = follows[a] == r ? a : walked;
    CHECK(role->walks[r] == walked);
  }
}

static void check_roles(ndg_job *job, const gather *g) {
  check_walks(ndg_role_of(job, -1), g->x, g->follows, g->result.rank);
  for (int i = 0; i < g->picks; i++) {
    const pick *p = &g->pick[i];
    const ndg_role *role = ndg_role_of(job, i);
    check_walks(role, p->from, p->follows, g->result.rank);
    CHECK(role->tuple_axis == p->tuple_axis && role->component == p->component);
    CHECK(role->axis == p->axis && role->axes == p->axes);
  }
  CHECK(ndg_role_of(job, g->picks) == NULL);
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
    most = fmax(most, (double)(distinct ? distinct_length_of(p->from) : length_of(p->from)));
  }
  return most;
}

// A job takes as long as if its mask kept every entry.
static double points_of(const gather *g) {
  shape s = g->result;
  if (g->mask) s.sizes[g->pick->follows[0]] = length_of(g->mask);
  return count_of(s.sizes, s.rank);
}

// An empty result still has its indices judged, and a mask that may keep an entry past its axis.
static double visits_of(const gather *g) {
  if (count_of(g->result.sizes, g->result.rank) > 0) return points_of(g);
  if (g->mask) {
    const bool is_judged = !g->mask_fits && g->result.sizes[g->pick->follows[0]] > 0;
    return is_judged ? (double)length_of(g->mask) : 0;
  }
  double visits = 0;
  for (const pick *p = g->pick; p < g->pick + g->picks; p++)
    visits = first_excess(visits, (double)distinct_length_of(p->from));
  return visits;
}

double first_excess(double visits, double later_visits) {
  return visits > (double)NDG_MAX_VISITS ? visits : later_visits;
}

bool judge_visits(const ndg_job *job, ndg_status described, double visits) {
  const bool is_allowed = visits <= (double)NDG_MAX_VISITS;
  CHECK(described == (is_allowed ? NDG_OK : NDG_TOO_MANY_VISITS));
  if (is_allowed) return true;
  CHECK(ndg_report_of(job)->facts[0] == (visits > (double)NDG_MAX_SIZE ? -1 : (int64_t)visits));
  return false;
}

bool judge_description(const ndg_job *job, ndg_status described, bool valid, ndg_dtype dtype,
                       const shape *result, double visits) {
  const ndg_report *report = ndg_report_of(job);
  const double count = count_of(result->sizes, result->rank);
  valid &= result->rank <= NDG_MAX_RANK && count * (double)width_of(dtype) <= (double)NDG_MAX_SIZE;
  CHECK(valid || described >= NDG_BAD_ARGUMENT);
  if (!valid || !judge_visits(job, described, visits)) return false;
  CHECK(report->dtype == dtype && report->rank == result->rank && report->count == (int64_t)count);
  CHECK(memcmp(report->shape, result->sizes, (size_t)report->rank * sizeof(int64_t)) == 0);
  return true;
}

bool judge_conversion(ndg_job *job, bool is_real, int wanted, const shape *result) {
  static const ndg_dtype floats[] = {NDG_FLOAT32, NDG_FLOAT16, NDG_FLOAT64, NDG_BFLOAT16};
  ndg_dtype dtype = (ndg_dtype)spoil(floats[draw_below(COUNT_OF(floats))]);
  if (draw_aside(4) == 0) dtype = (ndg_dtype)draw_aside(NDG_FLOAT16);
  if (wanted != NONE) dtype = (ndg_dtype)wanted;
  const bool valid = is_real && (unsigned)dtype <= NDG_FLOAT64;
  return judge_description(job, ndg_convert(job, dtype), valid, dtype, result, 0);
}

bool refuses_conversion(ndg_job *job) {
  if (!one_in(50)) return false;
  CHECK(ndg_convert(job, NDG_FLOAT16) == NDG_BAD_ARGUMENT);
  return true;
}

void check_failure(const ndg_job *job, ndg_status given, ndg_status expected, int64_t fact) {
  CHECK(given == expected && ndg_report_of(job)->facts[0] == fact);
}

ndg_status run_if_short(ndg_job *job, host *h, double visits) {
  if (refuses_conversion(job)) return UNFINISHED;
  // Even one step may do it all.
  if (visits > MOST_VISITS || ndg_report_of(job)->count > MOST_VISITS) return run_job(job, h, 0);
  h->result = new_result(job);
  h->meddles = one_in(16);
  return run_job(job, h, INT64_MAX);
}

bool succeeds(ndg_job *job, host *h, double visits) {
  const ndg_status status = run_if_short(job, h, visits);
  CHECK(status == NDG_OK || status == UNFINISHED);
  return status == NDG_OK;
}

bool judge_indices(const ndg_job *job, ndg_status ended, const gather *g) {
  ndg_culprit culprit;
  const bool refused = find_culprit(g, &culprit);
  CHECK(ended == (refused ? NDG_BAD_INDEX : NDG_OK));
  if (refused) check_culprit(&ndg_report_of(job)->culprit, &culprit);
  return !refused;
}

static bool is_too_long(const gather *g) {
  return points_of(g) > MOST_VISITS || most_indices(g, false) > MOST_VISITS;
}

static void add_gather_inputs(host *h, const gather *g) {
  add_input(h, g->x);
  for (int i = 0; i < g->picks; i++) add_input(h, g->pick[i].from);
}

// Checks how a job that was not given up on has ended. Returns whether its outcome is known.
static bool judge_ending(const ndg_job *job, ndg_status ended, const gather *g, const host *h) {
  if (!h->meddles && !g->miscounted) {
    // A refused index comes before a bad value.
    const bool is_misfit = g->converts && ended == NDG_BAD_VALUE;
    if (!judge_indices(job, is_misfit ? NDG_OK : ended, g)) return false;
    if (is_misfit) check_first_misfit(g, ndg_report_of(job)->dtype, &ndg_report_of(job)->bad_value);
    return !is_misfit;
  }
  if (g->converts && ended == NDG_BAD_VALUE) return false;
  CHECK(ended == NDG_OK ? h->meddles || ndg_report_of(job)->count == 0
                        : ended == NDG_BAD_INDEX || ended == NDG_INPUT_CHANGED);
  return false;
}

static void judge_write(ndg_job *job, const gather *g) {
  const scatter s = draw_scatter(g);
  const ndg_status described =
      ndg_write(job, &s.values->view, s.reduction, s.arithmetic, s.includes_self, s.exact);
  const ndg_status expected = status_of_scatter(&s);
  const bool converts = s.values->view.dtype != g->x->view.dtype;
  if (expected == NDG_OK && converts && length_of(s.values) > MOST_VISITS) return;
  CHECK(expected == NDG_BAD_ARGUMENT ? described >= expected : described == expected);
  if (described != NDG_OK || refuses_conversion(job)) return;

  // Where the elements to be written are not known, only the bounds are checked.
  host h = {.written = &(ledger){.x = g->x}, .meddles = one_in(16)};
  add_gather_inputs(&h, g);
  add_input(&h, s.values);
  if (is_too_long(g)) {
    run_job(job, &h, 0);  // even one step may do it all
    return;
  }
  const outcome *outcomes = h.meddles || g->miscounted ? NULL : expect_scatter(&s, h.written);
  const ndg_status status = run_job(job, &h, INT64_MAX);
  if (status == UNFINISHED) return;
  if (h.meddles && converts && status == NDG_BAD_VALUE) return;
  if (!h.meddles && !judge_values(&s, status, &ndg_report_of(job)->bad_value)) {
    if (outcomes) check_scatter(&s, h.written, outcomes);
    return;
  }
  // One value that replaces wherever a mask is true needs no count, so a wrong one may go unseen.
  const bool needs_no_count = s.reduction == NDG_REPLACE && !s.exact && length_of(s.values) == 1;
  if (g->miscounted && needs_no_count && status == NDG_OK) return;
  judge_ending(job, status, g, &h);
  if (outcomes) check_scatter(&s, h.written, outcomes);
}

void judge(ndg_job *job, ndg_status described, gather *g) {
  const double visits = g->valid ? visits_of(g) : 0;
  if (!judge_description(job, described, g->valid, result_dtype(g), &g->result, visits)) return;
  if (turns_round) {
    if (!may_overlap(g->x)) judge_write(job, g);
    return;
  }
  if (g->mask == NULL) check_roles(job, g);
  const bool is_real = g->x->view.dtype <= NDG_FLOAT64;
  g->converts = one_in(is_real ? 3 : 50) || g->converts_to != NONE;
  if (g->converts && !judge_conversion(job, is_real, g->converts_to, &g->result)) return;

  const int64_t count = ndg_report_of(job)->count;
  host h = {.result = count > MOST_VISITS ? NULL : new_result(job)};
  add_gather_inputs(&h, g);
  if (is_too_long(g)) {
    // Even one step may walk a whole mask, or search all of the indices.
    run_job(job, &h, g->mask || most_indices(g, true) > MOST_VISITS ? 0 : 3);
    return;
  }
  h.meddles = one_in(16);
  const ndg_status status = run_job(job, &h, INT64_MAX);
  if (status != UNFINISHED && judge_ending(job, status, g, &h))
    check_result(g, ndg_report_of(job)->dtype, h.result);
}
