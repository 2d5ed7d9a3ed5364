// Tables of any format and layout, and what their rows should decode to.
#ifndef FUZZ_TABLES_H
#define FUZZ_TABLES_H

#include "host.h"

typedef struct {
  ndg_table given;
  tensor *values, *zero_points, *scales, *biases;  // all but the first may be NULL
  bool valid;                                      // whether the table should be accepted
  int64_t columns;
} table;

// Whether tables are bare float64 of any size, and are looked up with `normalize`.
extern bool seeks_directions;

// Float64 of a few sizes, which mostly lie beyond the range of float32.
tensor *draw_far_doubles(const shape *s, layout layout);

// The more rows a job will read or write, the narrower they are, so that the case stays short.
table draw_table(double rows_visited);

// A table with a scale for each row, or bare if `row_scales` is NULL.
table table_from(tensor *values, size_t format, tensor *row_scales);

// Bare float16, which is pooled as it is stored.
table draw_table_of_halves(void);

void add_table_inputs(host *h, const table *t);

// Decodes a row of a valid table.
void expect_row(const table *t, int64_t row, float *out);

// The scale of a row's first column, or 1 if it has none.
float first_scale(const table *t, int64_t row);

#endif
