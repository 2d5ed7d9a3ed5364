#include "tables.h"

#include <string.h>

#include "cases.h"
#include "formats.h"

enum { LONGEST_BLOCK = 256, LONG_ROW = 2000 };

static int64_t draw_width(double rows_visited) {
  // The widest of these need extra memory, and the others leave room for few rows in a batch.
  if (rows_visited <= 4 && one_in(50))
    return (INT64_C(1) << (one_in(2) ? 19 : 14 + draw_below(5))) + draw_below(999) - 200;
  const double most = (double)(INT64_C(1) << (10 + draw_below(9))) / (rows_visited + 1);
  const int64_t limit = one_in(3) ? 40 : 1400;
  return one_in(40) ? 0 : 1 + draw_below(most < (double)limit ? (int64_t)most : limit);
}

// Whether dot products have a kernel for the format.
static bool is_fused(const ndg_format *format) {
  static const char *const names[] = {"float32", "float16", "int8", "q8_0", "q4_0"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    if (strcmp(format->name, names[i]) == 0) return true;
  }
  return false;
}

static size_t draw_format(int64_t width) {
  int64_t count = 0;
  while (ndg_format_at((size_t)count)) count++;
  if (one_in(6)) return NDG_FLOAT32;  // it is pooled without being decoded
  const bool wants_fused = one_in(4);
  for (;;) {
    const size_t format = (size_t)draw_below(count);
    if (wants_fused && !is_fused(ndg_format_at(format))) continue;
    if ((int64_t)ndg_format_at(format)->block_length <= 2 * width + 2) return format;
  }
}

static int64_t blocks_in(int64_t columns, int64_t block_size) {
  return columns / block_size + (columns % block_size != 0);
}

static tensor *draw_factors(int64_t rows, int64_t columns, ndg_factors *given) {
  if (!one_in(4)) return NULL;
  const int64_t block_size = one_in(4) ? INT64_MAX : 1 + draw_below(INT64_C(1) << draw_below(12));
  const shape s = {2, {rows, blocks_in(columns, block_size) + (one_in(4) ? draw_below(3) : 0)}};
  tensor *matrix = draw_numbers(draw_real_dtype(), &s, STRIDED);
  *given = (ndg_factors){&matrix->view, spoil(block_size)};
  return matrix;
}

static bool is_matrix(const tensor *t) { return are_numbers(t) && t->view.rank == 2; }

// The columns of a table, or NONE if its values do not suit its format.
static int64_t columns_of(const table *t) {
  const ndg_format *format = ndg_format_at(t->given.format);
  if (format == NULL || !is_matrix(t->values)) return NONE;
  const ndg_dtype dtype = t->values->view.dtype;
  const int64_t stored = size_on(t->values, 1), block_bytes = (int64_t)format->block_bytes;
  if (t->given.format <= NDG_FLOAT64) return t->given.format == dtype ? stored : NONE;
  if (width_of(dtype) != 1 || stored % block_bytes != 0) return NONE;
  return stored / block_bytes * (int64_t)format->block_length;
}

static bool factors_fit(const table *t, const tensor *matrix, int64_t block_size) {
  return matrix == NULL ||
         (is_matrix(matrix) && block_size >= 1 && size_on(matrix, 0) == size_on(t->values, 0) &&
          size_on(matrix, 1) >= blocks_in(t->columns, block_size));
}

static table judged(table t) {
  t.columns = columns_of(&t);
  t.valid = t.columns != NONE && t.columns <= NDG_MAX_SIZE &&
            size_on(t.values, 0) <= NDG_MAX_TABLE_ROWS &&
            factors_fit(&t, t.zero_points, t.given.zero_points.block_size) &&
            factors_fit(&t, t.scales, t.given.scales.block_size) &&
            factors_fit(&t, t.biases, t.given.biases.block_size);
  return t;
}

table table_from(tensor *values, size_t format, tensor *row_scales) {
  table t = {.values = values, .scales = row_scales};
  t.given = (ndg_table){.values = &values->view, .format = format};
  if (row_scales) t.given.scales = (ndg_factors){&row_scales->view, INT64_MAX};
  return judged(t);
}

table draw_table_of_halves(void) {
  const int64_t rows = 1 + draw_below(40), columns = 16 + draw_below(one_in(8) ? 1200 : 60);
  return table_from(draw_numbers(NDG_FLOAT16, &(shape){2, {rows, columns}}, STRIDED), NDG_FLOAT16,
                    NULL);
}

bool seeks_directions;

tensor *draw_far_doubles(const shape *s, layout layout) {
  // A long vector does not repeat, so that its largest entries may come late.
  const bool is_long = s->sizes[s->rank - 1] > LONG_ROW;
  const int64_t count = (is_long ? 4 * LONG_ROW : 1) + draw_below(60);
  const int64_t change_odds = (is_long ? LONG_ROW : 1) << draw_below(is_long ? 2 : 8);
  int64_t *list = allocate((size_t)count * sizeof *list);
  uint64_t exponent = 0;
  for (int64_t i = 0; i < count; i++) {
    if (i == 0 || one_in(change_odds))
      exponent = (uint64_t)(one_in(4) ? 2046 * draw_below(2) : draw_below(2047));
    list[i] = (int64_t)((draw_bits() & ~(UINT64_C(0x7ff) << 52)) | exponent << 52);
  }
  return draw_listed(NDG_FLOAT64, s, layout, list, count);
}

static table draw_table_of_doubles(double rows_visited) {
  const int64_t rows = 1 + draw_below(12),
                fixed_width = rows_visited <= 30 && rows <= 4 ? 3 * LONG_ROW : 2;
  const int64_t columns = one_in(2) ? fixed_width : draw_width(rows_visited + 8);
  return table_from(draw_far_doubles(&(shape){2, {rows, columns}}, STRIDED), NDG_FLOAT64, NULL);
}

table draw_table(double rows_visited) {
  if (seeks_directions) return draw_table_of_doubles(rows_visited);
  const int64_t rows = draw_size(), width = draw_width(rows_visited);
  const size_t number = draw_format(width);
  const ndg_format *format = ndg_format_at(number);
  const int64_t blocks = blocks_in(width, (int64_t)format->block_length);
  const int64_t columns = blocks * (int64_t)format->block_length;
  const ndg_dtype dtype = number <= NDG_FLOAT64 ? (ndg_dtype)number : NDG_UINT8;
  const shape s = {2, {rows, blocks * (int64_t)(format->block_bytes / width_of(dtype))}};

  table t = {.values = draw_numbers(dtype, &s, STRIDED)};
  t.given.values = &t.values->view;
  t.given.format = (size_t)spoil((int64_t)number);
  t.zero_points = draw_factors(rows, columns, &t.given.zero_points);
  t.scales = draw_factors(rows, columns, &t.given.scales);
  t.biases = draw_factors(rows, columns, &t.given.biases);
  return judged(t);
}

void add_table_inputs(host *h, const table *t) {
  add_input(h, t->values);
  add_input(h, t->zero_points);
  add_input(h, t->scales);
  add_input(h, t->biases);
}

static float factor_at(const tensor *matrix, ndg_factors given, int64_t row, int64_t column) {
  return number_at(matrix, position_at(matrix, (int64_t[]){row, column / given.block_size}));
}

float first_scale(const table *t, int64_t row) {
  return t->scales && t->columns > 0 ? factor_at(t->scales, t->given.scales, row, 0) : 1;
}

void expect_row(const table *t, int64_t row, float *out) {
  const ndg_format *format = ndg_format_at(t->given.format);
  const size_t width = width_of(t->values->view.dtype);
  int64_t at[] = {row, 0};
  for (int64_t c = 0; c < t->columns; c += (int64_t)format->block_length) {
    uint8_t block[LONGEST_BLOCK];
    for (size_t b = 0; b < format->block_bytes; b += width, at[1]++) {
      read_elements(t->values, position_at(t->values, at), 1, block + b);
    }
    decode_block(format, block, out + c);
  }
  for (int64_t c = 0; c < t->columns; c++) {
    if (t->zero_points) out[c] -= factor_at(t->zero_points, t->given.zero_points, row, c);
    if (t->scales) out[c] *= factor_at(t->scales, t->given.scales, row, c);
    if (t->biases) out[c] += factor_at(t->biases, t->given.biases, row, c);
  }
}
