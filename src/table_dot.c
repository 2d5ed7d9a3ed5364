// Scores a batch of rows against a group of queries.
#include "decode.h"
#include "dot.h"
#include "floats.h"
#include "table.h"

// Whether the values can be multiplied as they are stored, and any scale applied to the sum.
static bool scales_last(const ndg_table_job *table) {
  const ndg_part *scales = &table->part[SCALES];
  return !table->part[ZERO_POINTS].tensor && !table->part[BIASES].tensor &&
         (!scales->tensor || scales->block_size >= (size_t)table->columns);
}

static bool has_last_scale(const ndg_table_job *table) {
  return table->part[SCALES].tensor && table->columns > 0 && scales_last(table);
}

SPECIALISED float last_scale(const ndg_table_job *table, size_t pick) {
  const ndg_part *scales = &table->part[SCALES];
  if (!scales->tensor) return 1;
  const uint8_t *stored = row_of(table, SCALES, pick);
  return scales->tensor->dtype == NDG_FLOAT32 ? *(const float *)stored
                                              : ndg_decode_one(scales->format, stored);
}

// Whether a sum of squares has lost nothing to overflow or underflow.
static bool is_safe(float squares) { return squares > 0x1p-80F && squares < 0x1p80F; }

SPECIALISED float score_of(const ndg_table_job *table, float sum, float squares, float scale) {
  if (!table->normalizes) return sum * scale;
  // A zero scale makes a zero vector, and a NaN stays one.
  return sum / __builtin_sqrtf(squares) * (scale > 0 ? 1 : scale < 0 ? -1 : scale);
}

// Decodes one row, once for all the queries. Returns false if a scale that was left for last might
// have kept a score finite.
static bool score_decoded(const ndg_table_job *table, size_t pick, bool leaves_scale,
                          const uint8_t *const *queries, float *out, size_t stride) {
  const size_t columns = (size_t)table->columns, length = query_length(table);
  const uint8_t *row = (const uint8_t *)table->row;
  const bool only_mends = !leaves_scale && has_last_scale(table);
  if (leaves_scale) {
    ndg_decode(table->part[VALUES].format, row_of(table, VALUES, pick), columns, table->row);
  } else {
    ndg_decode_row(table, pick, table->row);
  }
  float sums[MOST_QUERIES], squares = 1;
  if (table->normalizes) ndg_dot_floats(&row, 1, row, length, sums, &squares);
  if (!is_safe(squares)) {
    ndg_normalize(table->row, columns);
    squares = 1;
  }
  ndg_dot_floats(queries, table->group_size, row, length, sums, NULL);
  const float scale = leaves_scale ? last_scale(table, pick) : 1;
  bool is_sure = true;
  for (size_t q = 0; q < table->group_size; q++) {
    // A second try mends only the scores that need it, so that no query sways another's.
    if (only_mends && __builtin_isfinite(out[q * stride])) continue;
    out[q * stride] = score_of(table, sums[q], squares, scale);
    is_sure &= !leaves_scale || __builtin_isfinite(out[q * stride]);
  }
  return is_sure;
}

enum { SHORTEST_ROW = 16 };  // that a dot product reads

// Copies short rows of float32 to the front of longer ones, and points `rows` at those.
static void pad_rows(const uint8_t **rows, size_t count, size_t columns,
                     float padded[][SHORTEST_ROW]) {
  for (size_t i = 0; i < count; i++) {
    for (size_t c = 0; c < columns; c++) memcpy(&padded[i][c], rows[i] + 4 * c, sizeof(float));
    rows[i] = (const uint8_t *)padded[i];
  }
}

// Scores the picks for a lone query, with their rows as they are stored. A score that the kernel
// cannot vouch for is left NaN.
HOT void score_stored(const ndg_table_job *table, ndg_dotter *dot, float *out) {
  const size_t picks = table->batch.picks;
  const uint8_t *rows[BATCH_LENGTH];
  float scales[BATCH_LENGTH], squares[BATCH_LENGTH];
  for (size_t pick = 0; pick < picks; pick++) {
    rows[pick] = row_of(table, VALUES, pick);
    scales[pick] = last_scale(table, pick);
  }
  float padded[READ_AHEAD][SHORTEST_ROW] = {0};
  for (size_t first = 0; first < picks; first += READ_AHEAD) {
    const size_t count = min_size(picks - first, READ_AHEAD);
    ndg_read_ahead(table, first, first + count);
    if (table->columns < SHORTEST_ROW)
      pad_rows(rows + first, count, (size_t)table->columns, padded);
    dot(rows + first, count, (const uint8_t *)table->queries, query_length(table), out + first,
        table->normalizes ? squares + first : NULL);
  }
  for (size_t pick = 0; pick < picks; pick++) {
    const float own_squares = table->normalizes ? squares[pick] : 1;
    const bool is_sure = is_safe(own_squares) && __builtin_isfinite(out[pick]);
    out[pick] =
        is_sure ? score_of(table, out[pick], own_squares, scales[pick]) : __builtin_nanf("");
  }
}

void ndg_score_batch(const ndg_table_job *table, float fill, float *out, size_t stride) {
  const uint8_t *queries[MOST_QUERIES];
  for (size_t q = 0; q < table->group_size; q++) {
    queries[q] = (const uint8_t *)(table->queries + q * query_length(table));
  }
  // The padding of a short row.
  ndg_fill_floats(table->row, SHORTEST_ROW, 0);

  const ndg_format *format = table->part[VALUES].format;
  const int64_t fewest_columns = format->decode == ndg_decode_float32 ? 1 : SHORTEST_ROW;
  const bool may_fuse = table->group_size == 1 && table->columns >= fewest_columns &&
                        table->rows > 0 && scales_last(table);
  ndg_dotter *fused = may_fuse ? ndg_dotter_for(format) : NULL;
  if (fused) score_stored(table, fused, out);
  for (size_t pick = 0; pick < table->batch.picks; pick++) {
    if (table->batch.rows[pick] < 0) {
      for (size_t q = 0; q < table->group_size; q++) out[q * stride + pick] = fill;
    } else if (!fused || !__builtin_isfinite(out[pick])) {
      if (score_decoded(table, pick, has_last_scale(table), queries, out + pick, stride)) continue;
      score_decoded(table, pick, false, queries, out + pick, stride);
    }
  }
}
