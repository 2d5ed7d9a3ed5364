// ndg_embed and ndg_pool. They cannot fail, so their arguments keep the header's contract.
#include <math.h>

#include "cases.h"
#include "formats.h"

enum { MOST_COLUMNS = 1280, MOST_BAGS = 4 };

typedef struct {
  ndg_table table;
  size_t entries, stride, out_length;
  int32_t *rows;
  float *out, *expected;
} lookup;

static size_t draw_count(size_t limit) { return (size_t)draw_below((int64_t)limit); }

static const ndg_format *draw_format(size_t longest_block) {
  size_t count = 0;
  while (ndg_format_at(count)) count++;
  for (;;) {
    const ndg_format *format = ndg_format_at(draw_count(count));
    if (format->block_length <= longest_block) return format;
  }
}

static ndg_matrix draw_matrix(const ndg_format *format, size_t columns, size_t rows,
                              size_t entries) {
  const bool gathered = entries > 0 && one_in(4), backwards = one_in(4);
  const size_t bytes = columns / format->block_length * format->block_bytes;
  const size_t stride = one_in(8) ? 0 : bytes + (one_in(4) ? draw_count(9) : 0);
  const size_t travel = ((gathered ? entries : rows) - 1) * stride, misalignment = draw_count(4);
  const uint8_t *first = (uint8_t *)draw_bytes(misalignment + travel + bytes) + misalignment;
  return (ndg_matrix){format, first + (backwards ? travel : 0),
                      (backwards ? -1 : 1) * (int64_t)stride, gathered};
}

static size_t factor_count(const ndg_factors *factors, size_t columns) {
  return (factors->skipped + columns + factors->block_size - 1) / factors->block_size;
}

static ndg_factors draw_factors(size_t columns, size_t rows, size_t entries) {
  ndg_factors factors = {.block_size = 1 + draw_count((size_t)1 << draw_count(12))};
  if (one_in(3)) factors.skipped = draw_count(factors.block_size);
  if (one_in(3))
    factors.matrix = draw_matrix(draw_format(1), factor_count(&factors, columns), rows, entries);
  return factors;
}

static lookup draw_lookup(size_t entries, size_t out_rows) {
  const ndg_format *format = draw_format(SIZE_MAX);
  const size_t blocks = MOST_COLUMNS / format->block_length, rows = 1 + draw_count(6);
  const size_t columns =
      format->block_length * draw_count(1 + (one_in(4) || blocks < 8 ? blocks : blocks / 16));
  lookup l = {
      .table.columns = columns, .entries = entries, .rows = allocate(entries * sizeof(int32_t))};
  l.table.values = draw_matrix(format, columns, rows, entries);
  l.table.zero_points = draw_factors(columns, rows, entries);
  l.table.scales = draw_factors(columns, rows, entries);
  for (size_t i = 0; i < entries; i++) l.rows[i] = (int32_t)draw_count(rows + 1) - 1;
  l.stride = columns + (one_in(4) ? draw_count(5) : 0);
  l.out_length = out_rows ? (out_rows - 1) * l.stride + columns : 0;
  l.out = draw_bytes(l.out_length * sizeof(float));
  l.expected = copy_of(l.out, l.out_length * sizeof(float));
  return l;
}

static void read_row(const lookup *l, const ndg_matrix *matrix, size_t entry, size_t count,
                     float *out) {
  const int64_t row = matrix->gathered ? (int64_t)entry : l->rows[entry];
  decode_simply(matrix->format, matrix->first + row * matrix->stride, count, out);
}

static void apply_factors(const lookup *l, const ndg_factors *factors, size_t entry, float *row) {
  if (factors->matrix.format == NULL) return;
  float values[MOST_COLUMNS + 1];
  read_row(l, &factors->matrix, entry, factor_count(factors, l->table.columns), values);
  for (size_t c = 0; c < l->table.columns; c++) {
    const float value = values[(factors->skipped + c) / factors->block_size];
    row[c] = factors == &l->table.scales ? row[c] * value : row[c] - value;
  }
}

static void expect_row(const lookup *l, size_t entry, float *row) {
  read_row(l, &l->table.values, entry, l->table.columns, row);
  apply_factors(l, &l->table.zero_points, entry, row);
  apply_factors(l, &l->table.scales, entry, row);
}

static void check_out(const lookup *l) {
  for (size_t i = 0; i < l->out_length; i++) {
    CHECK(l->out[i] == l->expected[i] || (isnan(l->out[i]) && isnan(l->expected[i])));
  }
}

void fuzz_embed(ndg_job *job) {
  (void)job;
  const size_t entries = draw_count(6);
  const lookup l = draw_lookup(entries, entries);
  const float fill = (float)draw_count(9);
  for (size_t i = 0; i < entries; i++) {
    for (size_t c = 0; c < l.table.columns; c++) l.expected[i * l.stride + c] = fill;
    if (l.rows[i] >= 0) expect_row(&l, i, l.expected + i * l.stride);
  }
  ndg_embed(&l.table, l.rows, entries, fill, l.out, l.stride);
  check_out(&l);
}

// Pools the entries [first, end) into `bag`, which has `counted` rows so far. Returns the new
// count.
static int64_t expect_bag(const lookup *l, const ndg_bags *bags, size_t first, size_t end,
                          int64_t counted, float *bag) {
  const size_t columns = l->table.columns;
  const bool takes_max = bags->reduction == NDG_MAX;
  for (size_t c = 0; counted == 0 && c < columns; c++) bag[c] = takes_max ? -INFINITY : 0;
  for (size_t entry = first; entry < end; entry++) {
    if (l->rows[entry] < 0) continue;
    float row[MOST_COLUMNS] = {0};
    expect_row(l, entry, row);
    counted++;
    for (size_t c = 0; c < columns; c++) {
      if (!takes_max) bag[c] += row[c] * (bags->weights ? bags->weights[entry] : 1);
      if (takes_max && (isnan(row[c]) || row[c] > bag[c])) bag[c] = row[c];
    }
  }
  for (size_t c = 0; !bags->unfinished && c < columns; c++) {
    bag[c] = counted == 0 ? 0 : bags->reduction == NDG_MEAN ? bag[c] / (float)counted : bag[c];
  }
  return counted;
}

void fuzz_pool(ndg_job *job) {
  (void)job;
  ndg_bags bags = {.count = draw_count(MOST_BAGS + 1)};
  uint32_t *lengths = allocate(bags.count * sizeof *lengths);
  size_t entries = 0;
  for (size_t b = 0; b < bags.count; b++)
    entries += lengths[b] = (uint32_t)draw_count(one_in(3) ? 20 : 4);
  const lookup l = draw_lookup(entries, bags.count);
  bags.rows = l.rows;
  bags.lengths = lengths;
  bags.weights = one_in(3) ? draw_bytes(entries * sizeof(float)) : NULL;
  bags.reduction = (ndg_reduction)draw_below(NDG_MAX + 1);
  bags.counted = bags.count == 1 ? draw_below(3) : 0;
  bags.unfinished = bags.count == 1 && one_in(2);
  int64_t counted = 0;
  for (size_t b = 0, first = 0; b < bags.count; first += lengths[b++]) {
    counted =
        expect_bag(&l, &bags, first, first + lengths[b], bags.counted, l.expected + b * l.stride);
  }
  CHECK(ndg_pool(&l.table, &bags, l.out, l.stride) == counted);
  check_out(&l);
}
