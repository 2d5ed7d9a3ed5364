// ndg_dot.
#include <math.h>

#include "cases.h"
#include "formats.h"
#include "lookups.h"

// A row of the table. The library may multiply it `unscaled`, and apply `scale` to the sum.
typedef struct {
  float *decoded, *unscaled;
  double scale;
} row;

typedef struct {
  double sum, size;  // of the products, and of their magnitudes
} products;

static products multiply(const lookup *l, const float *a, const float *b) {
  products p = {0, 0};
  for (int64_t c = 0; c < l->table.columns; c++) {
    p.sum += (double)a[c] * b[c];
    p.size += fabs((double)a[c] * b[c]);
  }
  return p;
}

// The most relative error that so many roundings to float32 can come to.
static double error_of(double roundings) { return expm1(roundings * 0x1p-24); }

static void check_product(const lookup *l, const row *r, const float *query, products p,
                          double unscaled_size, float given) {
  if (!(p.size < 0x1p126 && unscaled_size < 0x1p126)) return;  // a partial sum may overflow
  // In any order, a term is rounded once for each column, and for its scale on either side. Each
  // product, and each scaled element, may also underflow.
  const double columns = (double)l->table.columns;
  const double underflow = 0x1p-148 * (columns + 1) * (1 + fabs(r->scale) + norm_of(l, query));
  CHECK(fabs(given - p.sum) <= error_of(columns + 3) * p.size + underflow);
}

static void check_cosine(const lookup *l, const row *r, const float *query, products p,
                         float given) {
  CHECK(isnan(given) || fabsf(given) <= 1);
  const double norm = norm_of(l, r->decoded), norms = norm * norm_of(l, query);
  // Scaling may overflow, or round a row's direction away.
  if (!isfinite(norms) ||
      (l->table.scales && r->scale != 0 && norm < 0x1p-100 && norm_of(l, r->unscaled) > 0))
    return;
  // The row's length is a second sum. Past the test above, underflow costs under 2^-48 a column.
  const double columns = (double)l->table.columns;
  const double bound = error_of(2 * columns + 12) * p.size / norms + columns * 0x1p-48;
  CHECK(norms == 0 ? given == 0 : fabs(given - p.sum / norms) <= bound);
}

static void check_score(const lookup *l, const row *r, const float *query, float given) {
  const products p = multiply(l, r->decoded, query);
  const products unscaled = l->table.scales ? multiply(l, r->unscaled, query) : p;
  if (!isfinite(p.sum) && !isfinite(unscaled.sum)) CHECK(!isfinite(given));
  if (isnan(p.sum) && isnan(unscaled.sum)) CHECK(isnan(given));
  if (l->normalizes) {
    check_cosine(l, r, query, p, given);
  } else {
    check_product(l, r, query, p, unscaled.size, given);
  }
}

static void check_scores(const lookup *l, const float *queries, const float *scores) {
  const int64_t ids = length_of(l->ids);
  table bare = l->table;
  bare.zero_points = bare.scales = bare.biases = NULL;
  row r = {new_row(l), new_row(l), 1};
  for (int64_t i = 0; i < ids; i++) {
    const int64_t picked = row_for_id(l, i);
    if (picked != FILLED) {
      expect_row_for_id(l, i, r.decoded);
      if (l->table.scales) expect_row(&bare, picked, r.unscaled);
      r.scale = first_scale(&l->table, picked);
    }
    for (int64_t q = 0; q < (int64_t)l->queries; q++) {
      if (picked == FILLED) {
        CHECK(are_same(scores[q * ids + i], float_in(l->rule.fill, NDG_FLOAT32, 0)));
      } else {
        check_score(l, &r, queries + q * l->table.columns, scores[q * ids + i]);
      }
    }
  }
}

// Returns the scores, if there are any to check.
static const float *score(ndg_job *job, lookup *l, const tensor *query) {
  l->result.rank = 0;
  if (l->valid) {
    l->result = shape_of(query);
    l->query_entries = (double)length_of(query);
    l->queries = count_of(l->result.sizes, --l->result.rank);
    for (int a = 0; a < l->ids->view.rank; a++)
      l->result.sizes[l->result.rank++] = size_on(l->ids, a);
  }
  const ndg_status described =
      ndg_dot(job, &l->table.given, &l->ids->view, &l->rule, &query->view, l->normalizes);
  if (described == NDG_OK && refuses_conversion(job)) return NULL;
  return (const float *)run_lookup(job, described, l);
}

static void check_again(ndg_job *job, lookup *l, const tensor *query, const float *scores) {
  const float *again = score(job, l, query);
  for (int64_t i = 0; again && i < ndg_report_of(job)->count; i++)
    CHECK(are_same(again[i], scores[i]));
}

// Whether a product with an integer may be too small for a normal float, where kernels differ.
static bool has_tiny_entry(const lookup *l, const float *query) {
  const double least = 0x1p-120 * (l->normalizes ? norm_of(l, query) : 1);
  for (int64_t c = 0; c < l->table.columns; c++) {
    if (query[c] != 0 && fabsf(query[c]) < least) return true;
  }
  return false;
}

static const float *expect_queries(const lookup *l, const tensor *query) {
  const int64_t columns = l->table.columns;
  float *queries = allocate((size_t)length_of(query) * sizeof *queries);
  const bool is_direction = l->normalizes && query->view.dtype == NDG_FLOAT64;
  for (int64_t i = 0; i < length_of(query); i += columns) {
    for (int64_t c = 0; c < columns; c++) {
      queries[i + c] = number_at(query, position_in_order(query, i + c));
      l->doubles[c] = converted_at(query, position_in_order(query, i + c), NDG_FLOAT64);
    }
    if (is_direction) narrow_direction(l, l->doubles, queries + i);
  }
  return queries;
}

static tensor *draw_query(const lookup *l, const shape *s) {
  if (!seeks_directions) return draw_numbers(draw_real_dtype(), s, STRIDED);
  if (one_in(2)) return draw_far_doubles(s, ROW_MAJOR);
  // The table's own rows, whose cosines with themselves may round past 1.
  const tensor *values = l->table.values;
  return draw_listed(NDG_FLOAT64, s, ROW_MAJOR, values->list, (int64_t)values->span);
}

void fuzz_dot(ndg_job *job) {
  // A lone query has kernels of its own, and the most here take several groups.
  shape s = one_in(2) ? (shape){0} : (shape){1, {draw_below(one_in(6) ? 300 : 6)}};
  if (one_in(12)) s = draw_shape(draw_rank());
  const double drawn_queries = count_of(s.sizes, s.rank);
  const shape ids_shape =
      drawn_queries > 6 && !one_in(8) ? (shape){1, {draw_below(6)}} : draw_ids_shape();
  lookup l;
  draw_lookup(&l, &ids_shape, drawn_queries * count_of(ids_shape.sizes, ids_shape.rank));
  const int64_t columns = l.table.columns;
  s.sizes[s.rank++] = l.table.valid ? columns : 1;
  tensor *query = draw_query(&l, &s);
  add_input(&l.host, query);
  l.converts = false;
  l.valid = l.valid && are_numbers(query) && query->view.rank > 0 &&
            size_on(query, query->view.rank - 1) == columns;
  const float *scores = score(job, &l, query);
  if (scores == NULL) return;
  const float *queries = expect_queries(&l, query);
  check_scores(&l, queries, scores);

  // A score has the same bits wherever the tensors are held, and whatever queries come with it.
  for (int i = 0; i < l.host.input_count; i++) change_holder(l.host.inputs[i]);
  check_again(job, &l, query, scores);
  if (l.queries == 1 || has_tiny_entry(&l, queries)) return;
  query->view.shape += query->view.rank - 1;
  if (query->view.strides) query->view.strides += query->view.rank - 1;
  query->view.rank = 1;
  check_again(job, &l, query, scores);
}
