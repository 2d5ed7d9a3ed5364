// Scores a batch of rows against a group of queries.
#include "../formats/decode.h"
#include "../formats/floats.h"
#include "../microkernels/dot.h"
#include "table.h"

// Whether the values can be multiplied as they are stored, and any scale applied to the sum.
static bool scales_last(const ndgi_table_job *table) {
  const ndgi_part *scales = &table->part[SCALES];
  return !table->part[ZERO_POINTS].tensor && !table->part[BIASES].tensor &&
         (!scales->tensor || scales->block_size >= (size_t)table->columns);
}

static bool has_last_scale(const ndgi_table_job *table) {
  return table->part[SCALES].tensor && table->columns > 0 && scales_last(table);
}

SPECIALISED float last_scale(const ndgi_table_job *table, size_t pick) {
  const ndgi_part *scales = &table->part[SCALES];
  if (!scales->tensor) return 1;
  const uint8_t *stored = row_of(table, SCALES, pick);
  return scales->tensor->dtype == NDG_FLOAT32 ? *(const float *)stored
                                              : ndgi_decode_one(scales->format, stored);
}

// Whether a sum of squares has lost nothing to overflow or underflow.
static bool is_safe(float squares) { return squares > 0x1p-80F && squares < 0x1p80F; }

SPECIALISED float score_of(const ndgi_table_job *table, float sum, float squares, float scale) {
  if (!table->normalizes) return sum * scale;
  // A zero scale makes a zero vector, and a NaN stays one.
  const float cosine = sum / __builtin_sqrtf(squares) * (scale > 0 ? 1 : scale < 0 ? -1 : scale);
  return cosine > 1 ? 1 : cosine < -1 ? -1 : cosine;
}

// Decodes one row, once for all the queries. Returns false if a scale that was left for last might
// have kept a score finite.
static bool score_decoded(ndgi_table_job *table, size_t pick, bool leaves_scale,
                          const uint8_t *const *queries, float *out, size_t stride) {
  const size_t columns = (size_t)table->columns, length = query_length(table);
  const uint8_t *row = (const uint8_t *)table->row;
  const bool only_mends = !leaves_scale && has_last_scale(table);
  if (leaves_scale) {
    ndgi_decode(table->part[VALUES].format, row_of(table, VALUES, pick), columns, table->row);
  } else {
    ndgi_decode_row(table, pick, table->row);
  }
  float sums[MOST_QUERIES], squares = 1;
  if (table->normalizes) ndgi_dot_floats(&row, 1, row, length, sums, &squares);
  if (!is_safe(squares)) {
    ndgi_normalize(table->row, columns);
    squares = 1;
  }
  ndgi_dot_floats(queries, table->group_size, row, length, sums, NULL);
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

// The dot products of four short rows of float32 with a vector, or with themselves if it is NULL.
// A lane holds a row, and adds in the order that dot.h gives. `terms` ends in zeros.
SPECIALISED v128_t dot_four(const uint8_t *const *rows, const float *vector, size_t columns,
                            v128_t terms[SHORTEST_ROW]) {
  const uint8_t *const a = rows[0], *const b = rows[1], *const c = rows[2], *const d = rows[3];
  for (size_t k = 0; k < columns; k++) {
    v128_t values = wasm_v128_load32_zero(a + 4 * k);
    values = wasm_v128_load32_lane(b + 4 * k, values, 1);
    values = wasm_v128_load32_lane(c + 4 * k, values, 2);
    values = wasm_v128_load32_lane(d + 4 * k, values, 3);
    terms[k] = wasm_f32x4_mul(values, vector ? wasm_v128_load32_splat(vector + k) : values);
  }
  v128_t lanes[4];
  UNROLLED
  for (size_t k = 0; k < 4; k++) {
    lanes[k] = wasm_f32x4_add(wasm_f32x4_add(terms[k], terms[k + 4]),
                              wasm_f32x4_add(terms[k + 8], terms[k + 12]));
  }
  return wasm_f32x4_add(wasm_f32x4_add(lanes[0], lanes[2]), wasm_f32x4_add(lanes[1], lanes[3]));
}

// Reads and writes in fours, and so up to three entries past `count`.
HOT void dot_short_rows(const uint8_t *const *rows, size_t count, const float *vector,
                        size_t columns, float *sums) {
  v128_t terms[SHORTEST_ROW] = {0};
  for (size_t i = 0; i < count; i += 4)
    wasm_v128_store(sums + i, dot_four(rows + i, vector, columns, terms));
}

// Scores the picks for a lone query, with their rows as they are stored. A score that may be
// inexact is left not finite, so that it is worked out again from the decoded row.
HOT void score_stored(const ndgi_table_job *table, ndgi_dotter *dot, float *out) {
  const size_t picks = table->batch.picks, columns = (size_t)table->columns;
  const uint8_t *rows[BATCH_LENGTH];
  float sums[BATCH_LENGTH], squares[BATCH_LENGTH];
  for (size_t pick = 0; pick < picks; pick++) rows[pick] = row_of(table, VALUES, pick);
  if (columns < SHORTEST_ROW) {
    for (size_t pick = picks; pick % 4; pick++) rows[pick] = rows[0];
    dot_short_rows(rows, picks, table->queries, columns, sums);
    if (table->normalizes) dot_short_rows(rows, picks, NULL, columns, squares);
  }
  for (size_t first = 0; columns >= SHORTEST_ROW && first < picks; first += READ_AHEAD) {
    const size_t count = min_size(picks - first, READ_AHEAD);
    ndgi_read_ahead(table, first, first + count);
    dot(rows + first, count, (const uint8_t *)table->queries, columns, sums + first,
        table->normalizes ? squares + first : NULL);
  }
  memcpy(out, sums, picks * sizeof(float));
  if (is_bare(table) && !table->normalizes) return;
  for (size_t pick = 0; pick < picks; pick++) {
    const float own_squares = table->normalizes ? squares[pick] : 1;
    const bool is_sure = is_safe(own_squares) && __builtin_isfinite(out[pick]);
    out[pick] = is_sure ? score_of(table, out[pick], own_squares, last_scale(table, pick))
                        : __builtin_nanf("");
  }
}

// How many of the first picks, in fours, have a row and a finite score.
static size_t count_settled(const ndgi_table_job *table, const float *scores) {
  size_t count = 0;
  for (; count + 4 <= table->batch.picks; count += 4) {
    const v128_t four = wasm_v128_load(scores + count), zeros = wasm_f32x4_sub(four, four);
    const v128_t rows = wasm_v128_load(table->batch.rows + count);
    if (wasm_i32x4_bitmask(wasm_v128_or(wasm_f32x4_ne(zeros, zeros), rows))) break;
  }
  return count;
}

void ndgi_score_batch(ndgi_table_job *table, float *out, size_t stride) {
  const uint8_t *queries[MOST_QUERIES];
  for (size_t q = 0; q < table->group_size; q++) {
    queries[q] = (const uint8_t *)(table->queries + q * query_length(table));
  }
  // The padding of a short row.
  ndgi_fill_floats(table->row, SHORTEST_ROW, 0);

  const ndg_format *format = table->part[VALUES].format;
  const int64_t fewest_columns = format->decode == ndgi_decode_float32 ? 1 : SHORTEST_ROW;
  const bool may_fuse = table->group_size == 1 && table->columns >= fewest_columns &&
                        table->rows > 0 && scales_last(table);
  ndgi_dotter *fused = may_fuse ? ndgi_dotter_for(format) : NULL;
  if (fused) score_stored(table, fused, out);
  for (size_t pick = fused ? count_settled(table, out) : 0; pick < table->batch.picks; pick++) {
    if (table->batch.rows[pick] < 0) {
      for (size_t q = 0; q < table->group_size; q++)
        memcpy(out + q * stride + pick, table->rule.fill, sizeof(float));
    } else if (!fused || !__builtin_isfinite(out[pick])) {
      if (score_decoded(table, pick, has_last_scale(table), queries, out + pick, stride)) continue;
      score_decoded(table, pick, false, queries, out + pick, stride);
    }
  }
}
