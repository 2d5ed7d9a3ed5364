#include "searches.h"

#include <math.h>

#include "cases.h"
#include "formats.h"
#include "values.h"

typedef struct {
  int64_t place, row;
  float score;
} candidate;

static bool has_own_lists(const search *s) { return s->ids->view.rank > 1; }

// Every query's candidates in turn, not yet scored.
static candidate *list_candidates(const search *s) {
  candidate *all = allocate((size_t)(s->queries * s->candidates) * sizeof *all);
  for (int64_t i = 0; i < s->queries * s->candidates; i++) {
    const int64_t place = i % s->candidates;
    all[i] = (candidate){place, index_in_order(s->ids, has_own_lists(s) ? i : place), 0};
  }
  return all;
}

// The result of a job on the search's tensors, or NULL if the host gave up on it.
static const void *result_of(ndg_job *job, ndg_status described, const search *s) {
  CHECK(described == NDG_OK);
  host h = s->host;
  h.result = new_result(job);
  const ndg_status status = run_job(job, &h, INT64_MAX);
  CHECK(status == NDG_OK || status == UNFINISHED);
  return status == NDG_OK ? h.result : NULL;
}

// The scores must have the bits of ndg_dot, which has a case of its own.
static bool score_products(const search *s, candidate *all) {
  // With a list for each query, its result has the leading axes twice.
  if (s->ids->view.rank + s->query->view.rank - 1 > NDG_MAX_RANK) return false;
  const int64_t ids = length_of(s->ids);
  ndg_job *job = new_job();
  const ndg_status described = ndg_dot(job, &s->table.given, &s->ids->view, &NDG_DEFAULT_RULE,
                                       &s->query->view, s->metric == NDG_COSINE);
  const float *scores = result_of(job, described, s);
  for (int64_t i = 0; scores && i < s->queries * s->candidates; i++)
    all[i].score = scores[has_own_lists(s) ? i / s->candidates * ids + i : i];
  return scores != NULL;
}

static void score_bits(const search *s, candidate *all) {
  const tensor *values = s->table.values;
  const int64_t bytes = size_on(values, 1);
  for (int64_t i = 0; i < s->queries * s->candidates; i++) {
    int64_t differences = 0;
    for (int64_t b = 0; b < bytes; b++) {
      uint8_t stored = 0, wanted = 0;
      read_elements(values, position_at(values, (int64_t[]){all[i].row, b}), 1, &stored);
      read_elements(s->query, position_in_order(s->query, i / s->candidates * bytes + b), 1,
                    &wanted);
      differences += __builtin_popcount(stored ^ wanted);
    }
    all[i].score = (float)differences;
  }
}

static void check_distance(const float *row, const float *query, int64_t columns, float given) {
  double squares = 0;
  for (int64_t c = 0; c < columns; c++)
    squares += ((double)row[c] - query[c]) * ((double)row[c] - query[c]);
  // In any order, a term is rounded once for each column, as a difference, and as a square.
  const double exact = sqrt(squares), error = (double)(columns + 4) * 0x1p-24;
  CHECK(isnan(exact)
            ? isnan(given)
            : given >= (float)(exact * (1 - error)) && given <= (float)(exact * (1 + error)));
}

static int by_row(const void *a, const void *b) {
  const candidate *first = a, *second = b;
  return (first->row > second->row) - (first->row < second->row);
}

// The order of a distance's sum is not defined. So the bits come from a search that keeps every
// candidate, and so can rule none out. Each is held to the exact distance.
static bool score_distances(const search *s, candidate *all) {
  ndg_job *job = new_job();
  const int32_t *rows = result_of(
      job, ndg_nearest(job, &s->table.given, &s->ids->view, &s->query->view, INT64_MAX, NDG_L2), s);
  if (rows == NULL) return false;
  const float *scores = ndg_report_of(job)->floats;
  const int64_t columns = s->table.columns;
  const size_t count = (size_t)s->candidates;
  float *row = allocate((size_t)columns * sizeof *row),
        *query = allocate((size_t)columns * sizeof *query);
  candidate *kept = allocate(count * sizeof *kept);
  for (int64_t q = 0; q < s->queries; q++, all += count, rows += count, scores += count) {
    for (int64_t c = 0; c < columns; c++)
      query[c] = number_at(s->query, position_in_order(s->query, q * columns + c));
    for (size_t i = 0; i < count; i++) kept[i] = (candidate){0, rows[i], scores[i]};
    qsort(kept, count, sizeof *kept, by_row);
    qsort(all, count, sizeof *all, by_row);
    for (size_t i = 0; i < count; i++) {
      CHECK(kept[i].row == all[i].row);
      all[i].score = kept[i].score;
      if (i > 0 && all[i].row == all[i - 1].row) {
        CHECK(are_same(all[i].score, all[i - 1].score));
      } else {
        expect_row(&s->table, all[i].row, row);
        check_distance(row, query, columns, all[i].score);
      }
    }
  }
  return true;
}

static int by_score(const candidate *a, const candidate *b, ndg_direction direction) {
  const int order = order_of(a->score, b->score, direction);
  return order != 0 ? order : (a->place > b->place) - (a->place < b->place);
}

static int least_first(const void *a, const void *b) { return by_score(a, b, NDG_ASCENDING); }

static int greatest_first(const void *a, const void *b) {
  return by_score(a, b, NDG_DESCENDING_NANS_LAST);
}

void check_search(const search *s, int64_t k, const int32_t *rows, const float *scores) {
  candidate *all = list_candidates(s);
  const bool is_product = s->metric == NDG_COSINE || s->metric == NDG_DOT;
  if (s->metric == NDG_HAMMING) score_bits(s, all);
  if (s->metric == NDG_L2 && !score_distances(s, all)) return;
  if (is_product && !score_products(s, all)) return;
  for (int64_t q = 0; q < s->queries; q++, all += s->candidates, rows += k, scores += k) {
    qsort(all, (size_t)s->candidates, sizeof *all, is_product ? greatest_first : least_first);
    for (int64_t i = 0; i < k; i++)
      CHECK(rows[i] == all[i].row && are_same(scores[i], all[i].score));
  }
}
