#include "lookups.h"

#include <math.h>

#include "cases.h"
#include "conversions.h"
#include "formats.h"

// The most elements that the reference will decode or check.
#define MOST_DECODED (1 << 22)

shape draw_ids_shape(void) {
  if (one_in(4)) return draw_shape(draw_rank());
  // The longest fill several batches, and more than one window.
  const int64_t count = draw_below(one_in(4) ? 10000 : one_in(2) ? 300 : 12);
  const int64_t groups = 1 + draw_below(one_in(2) ? 4 : count);
  return one_in(2) ? (shape){1, {count}} : (shape){2, {groups, count / groups}};
}

void draw_lookup(lookup *l, const shape *ids_shape, double outputs) {
  draw_lookup_in(l, ids_shape,
                 draw_table(fmax(count_of(ids_shape->sizes, ids_shape->rank), outputs)));
}

void draw_lookup_in(lookup *l, const shape *ids_shape, table t) {
  l->table = t;
  l->ids = draw_indices(draw_index_dtype(), ids_shape, size_on(l->table.values, 0), STRIDED);
  l->rule = draw_rule();
  begin_gather(&l->rows, l->table.values, &l->rule);
  add_pick(&l->rows, l->ids, 0, 1);
  l->host = (host){.meddles = one_in(16)};
  add_table_inputs(&l->host, &l->table);
  add_input(&l->host, l->ids);
  l->valid = l->table.valid && l->rows.valid && are_indices(l->ids) && is_readable_list(l->ids);
  l->has_bad_data = false;
  l->normalizes = one_in(3) || seeks_directions;
  l->converts = one_in(3);
  l->queries = 1;
  l->query_entries = 0;
  l->result.rank = 0;
}

// The queries, the result and the rows. For an empty result, only the ids of those rows.
static double visits_of(const lookup *l) {
  const double results = count_of(l->result.sizes, l->result.rank);
  const double width = results > 0 ? fmax((double)l->table.columns, 1) : 1;
  return first_excess(l->query_entries, first_excess(results, (double)length_of(l->ids) * width));
}

const uint8_t *run_lookup(ndg_job *job, ndg_status described, lookup *l) {
  const double visits = l->valid ? visits_of(l) : 0;
  if (!judge_description(job, described, l->valid, NDG_FLOAT32, &l->result, visits)) return NULL;
  if (l->converts && !judge_conversion(job, true, NONE, &l->result)) return NULL;
  const ndg_report *report = ndg_report_of(job);
  l->dtype = report->dtype;
  const double ids = (double)length_of(l->ids);
  if (ids > MOST_VISITS ||
      fmax(ids, 1) * fmax(l->queries, 1) * (double)l->table.columns > MOST_DECODED) {
    // Even one step may read every id.
    run_job(job, &l->host, 0);
    return NULL;
  }
  l->doubles = allocate((size_t)l->table.columns * sizeof(double));
  const bool finishes = report->count <= MOST_DECODED;
  if (finishes) l->host.result = new_result(job);
  const ndg_status status = run_job(job, &l->host, finishes ? INT64_MAX : 3);
  if (status == UNFINISHED) return NULL;
  if (l->host.meddles) {
    CHECK(status == NDG_OK || (status >= NDG_BAD_INDEX && status <= NDG_INPUT_CHANGED));
    return NULL;
  }
  // For an empty result only the ids are read. Otherwise either of two faults may be met first.
  const bool meets_bad_data = l->has_bad_data && report->count > 0;
  if (meets_bad_data && status == NDG_INPUT_CHANGED) return NULL;
  l->bad_value = status == NDG_BAD_VALUE ? &report->bad_value : NULL;
  if (!judge_indices(job, l->bad_value ? NDG_OK : status, &l->rows)) return NULL;
  if (l->bad_value) {
    CHECK(l->dtype < NDG_FLOAT16 && !holds(l->dtype, l->bad_value->real));
    CHECK(l->bad_value->dtype == NDG_FLOAT32 && l->bad_value->position < report->count);
  }
  CHECK(!meets_bad_data);
  return report->count > 0 ? l->host.result : NULL;
}

int64_t row_for_id(const lookup *l, int64_t ordinal) {
  const pick *p = l->rows.pick;
  if (p->only_where && !is_true_in_order(p->only_where, ordinal)) return FILLED;
  return resolve(&l->rows, p, index_in_order(l->ids, ordinal));
}

bool keeps_direction(const lookup *l) {
  const table *t = &l->table;
  return l->normalizes && t->given.format == NDG_FLOAT64 && !t->zero_points && !t->scales &&
         !t->biases;
}

double double_at(const lookup *l, int64_t row, int64_t column) {
  const tensor *values = l->table.values;
  return converted_at(values, position_at(values, (int64_t[]){row, column}), NDG_FLOAT64);
}

void narrow_direction(const lookup *l, const double *vector, float *out) {
  double largest = 0;
  for (int64_t c = 0; c < l->table.columns; c++) {
    if (isfinite(vector[c])) largest = fmax(largest, fabs(vector[c]));
  }
  int exponent = 0;
  (void)frexp(largest, &exponent);
  for (int64_t c = 0; c < l->table.columns; c++) out[c] = (float)ldexp(vector[c], -exponent);
}

bool expect_row_for_id(const lookup *l, int64_t ordinal, float *out) {
  const int64_t row = row_for_id(l, ordinal);
  if (row == FILLED) return false;
  if (keeps_direction(l)) {
    for (int64_t c = 0; c < l->table.columns; c++) l->doubles[c] = double_at(l, row, c);
    narrow_direction(l, l->doubles, out);
  } else {
    expect_row(&l->table, row, out);
  }
  return true;
}

float *new_row(const lookup *l) { return allocate((size_t)l->table.columns * sizeof(float)); }

double norm_of(const lookup *l, const float *vector) {
  double squares = 0;
  for (int64_t c = 0; c < l->table.columns; c++) squares += (double)vector[c] * vector[c];
  return sqrt(squares);
}

void check_row(const lookup *l, const uint8_t *result, int64_t row, const float *expected) {
  const ndg_dtype rounded = l->dtype >= NDG_FLOAT16 ? l->dtype : NDG_FLOAT32;
  const double norm = l->normalizes ? norm_of(l, expected) : 0;
  // An entry this far below the largest may underflow on its way to float32.
  const double lost = keeps_direction(l) && norm > 0 ? 0x1p-84 : 0;
  for (int64_t c = 0; c < l->table.columns; c++) {
    const int64_t position = row * l->table.columns + c;
    if (l->bad_value && position != l->bad_value->position) {
      CHECK(position > l->bad_value->position || l->normalizes || holds(l->dtype, expected[c]));
      continue;
    }
    const double given = l->bad_value ? l->bad_value->real : number_in(result, l->dtype, position);
    // Sums of squares in doubles differ by less than this, whatever their order.
    const double exact = norm == 0 ? expected[c] : expected[c] / norm,
                 error = norm == 0 ? 0 : 0x1p-30;
    const double low = round_to(rounded, (float)(exact * (1 - error) - copysign(lost, exact)));
    const double high = round_to(rounded, (float)(exact * (1 + error) + copysign(lost, exact)));
    CHECK(isnan(exact) ? isnan(given) : given >= fmin(low, high) && given <= fmax(low, high));
  }
}
