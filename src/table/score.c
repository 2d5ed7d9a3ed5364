// Scores a chunk of rows against some queries. Every way of doing so gives the same bits.
#include "../microkernels/distance.h"
#include "../microkernels/dot.h"
#include "../microkernels/move.h"
#include "table.h"

enum {
  SHORTEST_ROW = 16,    // that a dot product reads
  MOST_TRANSPOSED = 6,  // the columns of float32 that are faster with a row in each lane
  FEWEST_SHARING = 4,   // the queries that repay decoding a row once for them all
};

static bool has_last_scale(const ndgi_table_job *table) {
  return table->part[SCALES].tensor && table->columns > 0 && scales_last(table);
}

static bool is_transposed(const ndgi_table_job *table) {
  return table->part[VALUES].format->decode == ndgi_decode_float32 &&
         table->columns <= MOST_TRANSPOSED;
}

// Copies short rows to where reading past each is safe.
static void pad_rows(ndgi_table_job *table, ndgi_chunk *chunk) {
  const ndgi_part *values = &table->part[VALUES];
  const size_t bytes = (size_t)values->row_bytes;
  const uint8_t *base = chunk->rows[0];
  uint32_t offsets[CHUNK_LENGTH];
  for (size_t i = 0; i < chunk->count; i++) {
    offsets[i] = (uint32_t)(chunk->rows[i] - base);
    chunk->rows[i] = table->short_rows + i * bytes;
  }
  ndgi_mover_for(bytes)(table->short_rows, base, offsets, chunk->count, bytes);
}

// Lists where a part has the rows of a chunk.
HOT void list_rows(const ndgi_table_job *table, int part, size_t first, size_t count,
                   const uint8_t **rows) {
  const ndgi_part *from = &table->part[part];
  const int32_t *picked = table->batch.rows + first, lowest = from->lowest;
  const uint8_t *base = from->first;
  const ptrdiff_t stride = (ptrdiff_t)from->stride;
  const bool by_pick = from->by_pick;
  for (size_t i = 0; i < count; i++)
    rows[i] = base + stride * (by_pick         ? (ptrdiff_t)(first + i)
                               : picked[i] < 0 ? 0
                                               : picked[i] - lowest);
}

void ndgi_begin_chunk(ndgi_table_job *table, size_t first, ndgi_chunk *chunk) {
  const size_t count = chunk->count = min_size(table->batch.picks - first, CHUNK_LENGTH);
  chunk->first = first;
  chunk->picks = NULL;
  if (table->rows == 0 || table->columns == 0) {
    memset(chunk->rows, 0, sizeof chunk->rows);  // no row has an address
    return;
  }
  ndgi_read_ahead(table, first, first + count);

  const ndgi_part *scales = &table->part[SCALES];
  if (has_last_scale(table)) {
    list_rows(table, SCALES, first, count, chunk->rows);
    const bool is_single = scales->tensor->dtype == NDG_FLOAT32;
    for (size_t i = 0; i < count; i++)
      chunk->scales[i] = is_single ? *(const float *)chunk->rows[i]
                                   : ndgi_decode_one(scales->format, chunk->rows[i]);
  } else {
    ndgi_fill_floats(chunk->scales, CHUNK_LENGTH, 1);
  }
  list_rows(table, VALUES, first, count, chunk->rows);
  if (table->short_rows && !is_transposed(table)) pad_rows(table, chunk);
  for (size_t i = count; i % 4; i++) chunk->rows[i] = chunk->rows[0], chunk->scales[i] = 1;
}

// Whether a sum of squares has lost nothing to overflow or underflow.
static bool is_safe(float squares) { return squares > 0x1p-80F && squares < 0x1p80F; }

SPECIALISED float score_of(const ndgi_table_job *table, float sum, float squares, float scale) {
  if (!table->normalizes) return sum * scale;
  // A zero scale makes a zero vector, and a NaN stays one.
  const float cosine = sum / __builtin_sqrtf(squares) * (scale > 0 ? 1 : scale < 0 ? -1 : scale);
  return cosine > 1 ? 1 : cosine < -1 ? -1 : cosine;
}

// Some queries of the group, and where their scores for one row go.
typedef struct {
  const uint8_t *const *queries;
  size_t count;
  float *out;
  size_t stride;
} scoring;

// Decodes one row, once for all the queries. `scale` is the row's, if that is to be left for last.
// Returns false if doing so might have kept a score from being finite.
static bool score_decoded(ndgi_table_job *table, size_t pick, const float *scale,
                          const scoring *to) {
  const size_t columns = (size_t)table->columns, length = query_length(table);
  const uint8_t *row = (const uint8_t *)table->row;
  const bool only_mends = !scale && has_last_scale(table);
  if (scale) {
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
  ndgi_dot_floats(to->queries, to->count, row, length, sums, NULL);
  bool is_sure = true;
  for (size_t q = 0; q < to->count; q++) {
    float *score = to->out + q * to->stride;
    // A second try mends only the scores that need it, so that no query sways another's.
    if (only_mends && __builtin_isfinite(*score)) continue;
    *score = score_of(table, sums[q], squares, scale ? *scale : 1);
    is_sure &= !scale || __builtin_isfinite(*score);
  }
  return is_sure;
}

static void measure_distances(ndgi_table_job *table, size_t pick, const scoring *to) {
  const bool is_stored = table->part[VALUES].format->decode == ndgi_decode_float32 &&
                         is_bare(table) && table->columns > 0;
  if (!is_stored) ndgi_decode_row(table, pick, table->row);
  const float *row = is_stored ? (const float *)row_of(table, VALUES, pick) : table->row;
  for (size_t q = 0; q < to->count; q++)
    to->out[q * to->stride] =
        ndgi_distance(row, (const float *)to->queries[q], (size_t)table->columns);
}

// Scores one row of the chunk from its values, or gives it the fill value.
static void score_row(ndgi_table_job *table, const ndgi_chunk *chunk, size_t i, const scoring *to) {
  const size_t pick = pick_in(chunk, i);
  if (table->batch.rows[pick] < 0) {
    for (size_t q = 0; q < to->count; q++)
      memcpy(to->out + q * to->stride, table->rule.fill, sizeof(float));
  } else if (table->metric == NDG_L2) {
    measure_distances(table, pick, to);
  } else if (!score_decoded(table, pick, has_last_scale(table) ? &chunk->scales[i] : NULL, to)) {
    score_decoded(table, pick, NULL, to);
  }
}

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

// Scores the rows as they are stored, for one query. It works out their `squares` unless it has
// them. A score that may be inexact is worked out again from the decoded row.
HOT void score_stored(ndgi_table_job *table, ndgi_dotter *dot, const ndgi_chunk *chunk,
                      const uint8_t *query, float *squares, bool has_squares, float *out) {
  const size_t count = chunk->count, columns = (size_t)table->columns;
  const bool wants_squares = table->normalizes && !has_squares;
  float sums[CHUNK_LENGTH];
  if (is_transposed(table)) {
    dot_short_rows(chunk->rows, count, (const float *)query, columns, sums);
    if (wants_squares) dot_short_rows(chunk->rows, count, NULL, columns, squares);
  } else {
    dot(chunk->rows, count, query, columns, sums, wants_squares ? squares : NULL);
  }

  size_t i = 0;
  for (; !table->normalizes && !chunk->picks && i + 4 <= count; i += 4) {
    const v128_t four = wasm_f32x4_mul(wasm_v128_load(sums + i), wasm_v128_load(chunk->scales + i));
    const v128_t zeros = wasm_f32x4_sub(four, four),
                 rows = wasm_v128_load(table->batch.rows + chunk->first + i);
    if (wasm_i32x4_bitmask(wasm_v128_or(wasm_f32x4_ne(zeros, zeros), rows))) break;
    wasm_v128_store(out + i, four);
  }
  for (; i < count; i++) {
    const float own_squares = table->normalizes ? squares[i] : 1;
    out[i] = score_of(table, sums[i], own_squares, chunk->scales[i]);
    const bool is_sure = is_safe(own_squares) && __builtin_isfinite(sums[i] - sums[i] + out[i]);
    if (!is_sure || table->batch.rows[pick_in(chunk, i)] < 0)
      score_row(table, chunk, i, &(scoring){&query, 1, out + i, 0});
  }
}

// The kernel that multiplies the rows as they are stored, if there is one and it is the faster way.
static ndgi_dotter *dotter_for(const ndgi_table_job *table, size_t queries) {
  const ndg_format *format = table->part[VALUES].format;
  if (table->metric == NDG_L2 || table->rows == 0 || table->columns == 0 || !scales_last(table))
    return NULL;
  if (format->decode == ndgi_decode_int8 && table->has_tiny_entry) return NULL;
  const bool shares =
      queries >= FEWEST_SHARING && format->decode != ndgi_decode_float32 && !table->short_rows;
  return shares ? NULL : ndgi_dotter_for(format);
}

void ndgi_score_chunk(ndgi_table_job *table, const ndgi_chunk *chunk, size_t first, size_t end,
                      float *out, size_t stride) {
  ndgi_dotter *dot = dotter_for(table, end - first);
  const uint8_t *queries[MOST_QUERIES];
  float squares[CHUNK_LENGTH];
  for (size_t q = 0; q < end - first; q++) {
    queries[q] = (const uint8_t *)(table->queries + (first + q) * query_length(table));
    if (table->metric == NDG_HAMMING) {
      ndgi_count_differences(chunk->rows, chunk->count, queries[q],
                             (size_t)table->part[VALUES].row_bytes, out + q * stride);
    } else if (dot) {
      score_stored(table, dot, chunk, queries[q], squares, q > 0, out + q * stride);
    }
  }
  for (size_t i = 0; i < chunk->count && !dot && table->metric != NDG_HAMMING; i++)
    score_row(table, chunk, i, &(scoring){queries, end - first, out + i, stride});
}
