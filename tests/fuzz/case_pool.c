// ndg_pool.
#include <math.h>

#include "cases.h"
#include "formats.h"
#include "lookups.h"

typedef struct {
  ndg_bags given;
  tensor *offsets, *weights, *mask;  // each may be NULL
} bags;

static tensor *draw_offsets(int64_t count, int64_t ids) {
  int64_t *starts = allocate((size_t)count * sizeof *starts);
  // The others are empty, perhaps for more than a batch on end.
  const int64_t used_odds = one_in(2) ? 1 : INT64_C(1) << draw_below(12);
  for (int64_t bag = 0, start = 0; bag < count; bag++) {
    starts[bag] = start;
    if (one_in(used_odds)) start += draw_below(2 * ids * used_odds / count + 2);
    if (start > ids) start = ids;
  }
  if (count > 0 && one_in(10))
    starts[draw_below(count)] = one_in(2) ? draw_below(ids + 3) - 1 : edge_value(draw_bits());
  ndg_dtype dtype = draw_index_dtype();
  // Offsets that wrap around are bad ones, which should not be most.
  while (ids > INT8_MAX && width_of(dtype) == 1 && !one_in(8)) dtype = draw_index_dtype();
  return draw_listed(dtype, &(shape){1, {count}}, ROW_MAJOR, starts, count);
}

static bags draw_bags(const shape *ids_shape) {
  const double ids = count_of(ids_shape->sizes, ids_shape->rank);
  bags b = {.given.reduction = (ndg_reduction)spoil(draw_below(NDG_MAX + 1))};
  int64_t count = ids_shape->rank > 0 ? ids_shape->sizes[0] : 1;
  if (ids <= MOST_VISITS && !one_in(3)) {
    count = draw_below(one_in(5) ? 6000 : one_in(2) ? 40 : 5);
    b.offsets = draw_offsets(count, (int64_t)ids);
    b.given.offsets = &b.offsets->view;
  }
  if (one_in(3)) {
    b.weights = draw_numbers(draw_real_dtype(), ids_shape, STRIDED);
    b.given.weights = &b.weights->view;
  }
  if (one_in(3)) {
    b.mask = draw_mask(ids_shape, STRIDED);
    b.given.mask = &b.mask->view;
  }
  b.given.count = spoil(count);
  return b;
}

static bool is_list(const tensor *t, int64_t length) {
  return is_readable_list(t) && length_of(t) == length;
}

static bool are_valid(const bags *b, int64_t ids) {
  const int64_t count = b->given.count;
  if (count < 0 || count > NDG_MAX_SIZE || (unsigned)b->given.reduction > NDG_MAX) return false;
  if (b->weights && !(are_numbers(b->weights) && is_list(b->weights, ids))) return false;
  if (b->mask && !(is_mask(b->mask) && is_list(b->mask, ids))) return false;
  if (count == 0 && ids > 0) return false;
  if (b->offsets == NULL) return count == 0 || ids % count == 0;
  return are_indices(b->offsets) && b->offsets->view.dtype != NDG_IOTA &&
         is_list(b->offsets, count);
}

static int64_t start_of(const bags *b, int64_t ids, int64_t bag) {
  if (bag == b->given.count) return ids;
  return b->offsets ? index_in_order(b->offsets, bag) : bag * (ids / b->given.count);
}

static bool has_bad_offsets(const bags *b, int64_t ids) {
  for (int64_t bag = 0; b->offsets && bag < b->given.count; bag++) {
    const int64_t start = start_of(b, ids, bag);
    if ((bag == 0 && start != 0) || start > start_of(b, ids, bag + 1)) return true;
  }
  return false;
}

static float weight_of(const bags *b, int64_t ordinal) {
  return b->weights ? number_at(b->weights, position_in_order(b->weights, ordinal)) : 1;
}

// Pools float64 rows, each times `scale`, in the lookup's doubles. Returns whether all are finite.
static bool pool_doubles(const lookup *l, const bags *b, int64_t bag, double scale) {
  const int64_t columns = l->table.columns, ids = length_of(l->ids);
  double *total = l->doubles;
  bool is_first = true, is_finite = true;
  for (int64_t c = 0; c < columns; c++) total[c] = 0;
  for (int64_t i = start_of(b, ids, bag); i < start_of(b, ids, bag + 1); i++) {
    const int64_t row = row_for_id(l, i);
    if (row == FILLED) continue;
    const float weight = weight_of(b, i);
    for (int64_t c = 0; c < columns; c++) {
      const double value = double_at(l, row, c);
      if (b->given.reduction != NDG_MAX) {
        total[c] += value * scale * weight;
      } else if (is_first || isnan(value) || value > total[c]) {
        total[c] = value;
      }
    }
    is_first = false;
  }
  for (int64_t c = 0; c < columns; c++) is_finite &= isfinite(total[c]) != 0;
  return is_finite;
}

// A mean has the direction of the sum, which has one even where it overflows.
static void expect_direction(const lookup *l, const bags *b, int64_t bag, float *total) {
  if (!pool_doubles(l, b, bag, 1)) pool_doubles(l, b, bag, 0x1p-170);
  narrow_direction(l, l->doubles, total);
}

// `row` is spare room.
static void expect_bag(const lookup *l, const bags *b, int64_t bag, float *row, float *total) {
  const int64_t columns = l->table.columns, ids = length_of(l->ids);
  const ndg_reduction reduction = b->given.reduction;
  int64_t counted = 0;
  double *earlier = l->doubles;  // the sum of the stretches of 4,096 rows before this one
  for (int64_t c = 0; c < columns; c++) earlier[c] = total[c] = 0;
  for (int64_t i = start_of(b, ids, bag); i < start_of(b, ids, bag + 1); i++) {
    if (!expect_row_for_id(l, i, row)) continue;
    for (int64_t c = 0; reduction != NDG_MAX && counted % 4096 == 0 && c < columns; c++) {
      earlier[c] += total[c];
      total[c] = 0;
    }
    const float weight = weight_of(b, i);
    for (int64_t c = 0; c < columns; c++) {
      if (reduction != NDG_MAX) {
        total[c] += row[c] * weight;
      } else if (counted == 0 || isnan(row[c]) || row[c] > total[c]) {
        total[c] = row[c];
      }
    }
    counted++;
  }
  if (reduction == NDG_MAX || counted == 0) return;
  const int64_t divisor = reduction == NDG_MEAN ? counted : 1;
  for (int64_t c = 0; c < columns; c++)
    total[c] = counted <= 4096 ? total[c] / (float)divisor
                               : (float)((earlier[c] + total[c]) / (double)divisor);
}

static void pool(ndg_job *job, const shape s) {
  const bags b = draw_bags(&s);
  lookup l;
  if (!seeks_directions && one_in(3)) {
    draw_lookup_in(&l, &s, draw_table_of_halves());
  } else {
    draw_lookup(&l, &s, (double)b.given.count);
  }
  add_input(&l.host, b.offsets);
  add_input(&l.host, b.weights);
  add_input(&l.host, b.mask);
  l.rows.pick->only_where = b.mask;
  l.valid = l.valid && are_valid(&b, length_of(l.ids));
  l.has_bad_data = l.valid && has_bad_offsets(&b, length_of(l.ids));
  l.result = (shape){2, {b.given.count, l.table.columns}};
  const uint8_t *result = run_lookup(
      job, ndg_pool(job, &l.table.given, &l.ids->view, &l.rule, &b.given, l.normalizes), &l);
  if (result == NULL) return;
  float *row = new_row(&l), *total = new_row(&l);
  for (int64_t bag = 0; bag < b.given.count; bag++) {
    if (keeps_direction(&l)) {
      expect_direction(&l, &b, bag, total);
    } else {
      expect_bag(&l, &b, bag, row, total);
    }
    check_row(&l, result, bag, total);
  }
}

void fuzz_pool(ndg_job *job) { pool(job, draw_ids_shape()); }

// Bags that end at or near the end of a stretch.
void fuzz_long_bags(ndg_job *job) {
  const int64_t length =
      4096 * (1 + draw_below(3)) + (one_in(2) ? draw_below(3) - 1 : draw_below(999));
  pool(job, (shape){2, {1 + draw_below(2), length}});
}
