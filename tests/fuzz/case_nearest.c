// ndg_nearest.
#include <math.h>

#include "cases.h"
#include "close_calls.h"
#include "formats.h"
#include "searches.h"

// The most elements of rows that the reference will score.
#define MOST_SCORED (1 << 19)

static bool suits_hamming(const search *s) {
  const table *t = &s->table;
  return t->given.format == format_named("bit") && !t->zero_points && !t->scales && !t->biases &&
         width_of(s->query->view.dtype) == 1;
}

static int64_t query_width(const table *t, ndg_metric metric) {
  return !t->valid ? 1 : metric == NDG_HAMMING ? size_on(t->values, 1) : t->columns;
}

static bool are_lists(const tensor *ids, const tensor *query) {
  if (!are_indices(ids) || !is_readable_list(ids) || ids->view.rank == 0) return false;
  const int last = ids->view.rank - 1;
  for (int a = 0; a < last; a++) {
    if (query->view.rank != ids->view.rank || size_on(ids, a) != size_on(query, a)) return false;
  }
  return size_on(ids, last) <= INT32_MAX;
}

static bool is_valid(const search *s) {
  const tensor *query = s->query;
  return s->table.valid && (unsigned)s->metric <= NDG_HAMMING && are_numbers(query) &&
         query->view.rank > 0 &&
         size_on(query, query->view.rank - 1) == query_width(&s->table, s->metric) &&
         (s->metric != NDG_HAMMING || suits_hamming(s)) && are_lists(s->ids, query);
}

// The queries, their candidates and the rows. For an empty result, only the ids of those rows.
static double visits_of(const search *s, const shape *result) {
  const double queries = count_of(result->sizes, result->rank - 1);
  const double pairs = queries > (double)NDG_MAX_SIZE ? 0 : queries * (double)s->candidates;
  const double width =
      count_of(result->sizes, result->rank) > 0 ? fmax((double)s->table.columns, 1) : 1;
  return first_excess((double)length_of(s->query),
                      first_excess(pairs, (double)length_of(s->ids) * width));
}

static bool judge_ids(const ndg_job *job, ndg_status ended, const search *s) {
  gather rows;
  begin_gather(&rows, s->table.values, &(ndg_rule){.mode = NDG_RAISE});
  add_pick(&rows, s->ids, 0, 1);
  return judge_indices(job, ended, &rows);
}

static void judge_search(ndg_job *job, search *s, int64_t k) {
  const ndg_status described =
      ndg_nearest(job, &s->table.given, &s->ids->view, &s->query->view, k, s->metric);
  const bool valid = is_valid(s) && k >= 0;
  shape result = {0};
  if (valid) {
    s->candidates = size_on(s->ids, s->ids->view.rank - 1);
    if (k > s->candidates) k = s->candidates;
    result = shape_of(s->query);
    result.sizes[result.rank - 1] = k;
  }
  if (!judge_description(job, described, valid, NDG_INT32, &result,
                         valid ? visits_of(s, &result) : 0))
    return;

  add_table_inputs(&s->host, &s->table);
  add_input(&s->host, s->ids);
  add_input(&s->host, s->query);
  const double queries = count_of(result.sizes, result.rank - 1);
  const double pairs = fmax(queries, 1) * fmax((double)length_of(s->ids), 1);
  const bool is_short = pairs * (double)s->table.columns <= MOST_SCORED;
  const ndg_status status = run_if_short(job, &s->host, is_short ? pairs : INFINITY);
  if (status == UNFINISHED) return;
  CHECK(status == NDG_OK || status == NDG_BAD_INDEX);
  const ndg_report *report = ndg_report_of(job);
  if (s->host.meddles || !judge_ids(job, status, s) || report->count == 0) return;
  s->queries = (int64_t)queries;
  check_search(s, k, (const int32_t *)s->host.result,
               copy_of(report->floats, (size_t)report->count * sizeof(float)));
}

// The leading axes of the queries. The most here take several groups.
static shape draw_queries_shape(void) {
  if (one_in(16)) return draw_shape(draw_rank());
  return one_in(2) ? (shape){0} : (shape){1, {draw_below(one_in(16) ? 300 : 6)}};
}

static shape with_last_axis(shape s, int64_t size) {
  s.sizes[s.rank++] = size;
  return s;
}

// One list, or one for each query. Mostly, no id is refused.
static tensor *draw_candidates(const table *t, const shape *queries, int64_t count) {
  const shape s = with_last_axis(one_in(3) ? *queries : (shape){0}, count);
  const int64_t rows = size_on(t->values, 0);
  if (one_in(4)) return draw_indices(draw_index_dtype(), &s, rows, STRIDED);
  if (s.rank == 1 && count <= rows && one_in(2))
    return draw_listed(NDG_IOTA, &s, ROW_MAJOR, NULL, 0);
  const int64_t listed = count + 1 + draw_below(9);
  int64_t *list = allocate((size_t)listed * sizeof *list);
  for (int64_t i = 0; i < listed; i++) list[i] = draw_below(rows);
  if (one_in(16)) list[draw_below(listed)] = one_in(2) ? -1 : rows;
  return draw_listed(one_in(4) ? NDG_INT64 : NDG_INT32, &s, ROW_MAJOR, list, listed);
}

// The longest lists fill several batches.
static int64_t draw_count(void) { return draw_below(one_in(16) ? 3000 : one_in(2) ? 200 : 12); }

static int64_t draw_k(int64_t count) {
  return spoil(one_in(4) ? draw_below(count + 3) : 1 + draw_below(8));
}

static ndg_metric draw_metric(void) { return (ndg_metric)spoil(draw_below(NDG_HAMMING)); }

void fuzz_nearest(ndg_job *job) {
  const shape queries = draw_queries_shape();
  const int64_t count = draw_count();
  search s = {.table = draw_table(4 * (double)count * count_of(queries.sizes, queries.rank))};
  s.metric = one_in(30) ? NDG_HAMMING : draw_metric();
  s.ids = draw_candidates(&s.table, &queries, count);
  const shape whole = with_last_axis(queries, query_width(&s.table, s.metric));
  s.query = one_in(8) ? draw_far_doubles(&whole, ROW_MAJOR)
                      : draw_numbers(draw_real_dtype(), &whole, STRIDED);
  judge_search(job, &s, draw_k(count));
}

void fuzz_nearest_bits(ndg_job *job) {
  const shape queries = draw_queries_shape();
  const int64_t count = draw_count(), rows = one_in(2) ? draw_size() : count,
                bytes = draw_below(one_in(2) ? 4 : 50);
  tensor *values = draw_data(NDG_UINT8, &(shape){2, {rows, bytes}});
  search s = {.table = table_from(values, format_named("bit"), NULL), .metric = NDG_HAMMING};
  s.ids = draw_candidates(&s.table, &queries, count);
  const shape whole = with_last_axis(queries, bytes);
  s.query = draw_numbers(one_in(8) ? draw_real_dtype() : NDG_UINT8, &whole, STRIDED);
  judge_search(job, &s, draw_k(count));
}

void fuzz_nearest_screened(ndg_job *job) {
  const shape queries = draw_queries_shape();
  search s = {.table = draw_close_rows()};
  s.metric = draw_metric();
  const int64_t count =
      s.table.valid && size_on(s.table.values, 0) < 2000 ? size_on(s.table.values, 0) : 100;
  s.ids = draw_candidates(&s.table, &queries, count);
  const shape whole = with_last_axis(queries, query_width(&s.table, s.metric));
  s.query = draw_close_queries(&s.table, &whole);
  judge_search(job, &s, draw_k(count));
}
