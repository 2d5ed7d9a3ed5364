#include "close_calls.h"

#include <math.h>

#include "cases.h"
#include "formats.h"

// A power of two: mostly modest, but also beside the limits of screening, and of float32.
static float draw_magnitude(void) {
  if (!one_in(4)) return ldexpf(1, (int)draw_below(16) - 10);
  if (one_in(2)) return ldexpf(1, (one_in(2) ? 24 : -38) + (int)draw_below(10));
  return ldexpf(1, (int)draw_below(277) - 149);
}

static float draw_fraction(void) { return (float)(draw_below(1 << 24) - (1 << 23)) * 0x1p-23F; }

static tensor *draw_codes(int64_t rows, int64_t columns) {
  int64_t *list = allocate((size_t)(rows * columns) * sizeof *list);
  // The largest codes come nearest to the margin, and to overflow.
  const bool are_extreme = one_in(3), are_alike = one_in(4);
  for (int64_t c = 0; c < columns; c++)
    list[c] = !are_extreme ? draw_below(256) - 128 : are_alike || one_in(2) ? -128 : 127;
  const int64_t changes = one_in(4) ? columns : 1 + draw_below(4), reach = one_in(2) ? 1 : 128;
  for (int64_t *row = list + columns; row < list + rows * columns; row += columns) {
    for (int64_t c = 0; c < columns; c++) row[c] = list[c];
    // The first column stays, so that a huge entry there leaves the others to decide.
    for (int64_t i = draw_below(changes + 1); i > 0; i--) {
      int64_t *code = row + 1 + draw_below(columns - 1);
      *code += draw_below(2 * reach + 1) - reach;
      *code = *code < -128 ? -128 : *code > 127 ? 127 : *code;
    }
  }
  return draw_listed(NDG_INT8, &(shape){2, {rows, columns}}, one_in(8) ? STRIDED : ROW_MAJOR, list,
                     rows * columns);
}

static tensor *draw_scales(int64_t rows) {
  static const float specials[] = {0, -0.0F, NAN, INFINITY, -INFINITY, 0x1p-149F, 0x1p127F};
  const float usual = draw_magnitude() * (one_in(4) ? -1.0F : 1.0F) * (1 + draw_fraction() / 2);
  const float spread = one_in(2) ? 0 : ldexpf(1, 1 - (int)draw_below(25));
  const int64_t stray_odds = INT64_C(2) << draw_below(12);
  int64_t *list = allocate((size_t)rows * sizeof *list);
  for (int64_t row = 0; row < rows; row++) {
    float scale = usual * (1 + spread * draw_fraction());
    if (one_in(stray_odds))
      scale = one_in(3)   ? -scale
              : one_in(2) ? draw_magnitude()
                          : specials[draw_below(COUNT_OF(specials))];
    list[row] = bits_of(scale);
  }
  return draw_listed(NDG_FLOAT32, &(shape){2, {rows, 1}}, ROW_MAJOR, list, rows);
}

table draw_close_rows(void) {
  // Past 512 columns, a query is rounded more coarsely.
  const int64_t columns = one_in(16) ? 500 + draw_below(200) : 7 + draw_below(40);
  const int64_t rows = 65 + draw_below(columns < 500 && one_in(12) ? 1200 : 100);
  tensor *codes = draw_codes(rows, columns);
  return table_from(codes, NDG_INT8, one_in(4) ? NULL : draw_scales(rows));
}

static void draw_query(const table *t, float *query) {
  const float size = draw_magnitude();
  if (one_in(2)) {
    // At or near a row, where a distance cancels and a cosine nears 1 or -1.
    expect_row(t, draw_below(size_on(t->values, 0)), query);
    const float factor = one_in(4) ? -1 : one_in(4) ? size : 1;
    const float noise = one_in(3) ? 0 : ldexpf(1, -(int)draw_below(24));
    for (int64_t c = 0; c < t->columns; c++) query[c] *= factor * (1 + noise * draw_fraction());
  } else {
    const bool is_level = one_in(6);
    for (int64_t c = 0; c < t->columns; c++) query[c] = is_level ? size : size * draw_fraction();
  }
  // Beside a huge entry, the others are mostly rounded away.
  if (one_in(3)) query[0] = ldexpf(query[0], 8 + (int)draw_below(14));
  if (one_in(8)) query[draw_below(t->columns)] = one_in(8) ? NAN : draw_magnitude();
}

tensor *draw_close_queries(const table *t, const shape *s) {
  if (!t->valid || length_of(t->values) == 0 || t->columns > MOST_VISITS)
    return draw_numbers(NDG_FLOAT32, s, ROW_MAJOR);
  const int64_t count = (1 + draw_below(6)) * t->columns;
  float *queries = allocate((size_t)count * sizeof *queries);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i += t->columns) draw_query(t, queries + i);
  for (int64_t i = 0; i < count; i++) list[i] = bits_of(queries[i]);
  return draw_listed(NDG_FLOAT32, s, ROW_MAJOR, list, count);
}
