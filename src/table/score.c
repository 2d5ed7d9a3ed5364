// Scores a chunk of rows against some queries. Every way of doing so gives the same bits.
#include "../microkernels/distance.h"
#include "../microkernels/dot.h"
#include "../microkernels/move.h"
#include "table.h"

enum {
  SHORTEST_ROW = 16,    // that a dot product reads
  MOST_TRANSPOSED = 6,  // the columns of float32 that are faster with a row in each lane
  FEWEST_SHARING = 6,   // the queries that repay decoding a row once for them all
};

static bool is_transposed(const ndgi_table_job *table) {
  return table->part[VALUES].format->decode == ndgi_decode_float32 &&
         table->columns <= MOST_TRANSPOSED;
}

// Lists where a part has a chunk's rows. Up to three more entries are written.
HOT void list_rows(const ndgi_table_job *table, int part, ndgi_chunk *chunk) {
  const ndgi_part *from = &table->part[part];
  const int32_t *picked = table->batch.rows + chunk->first;
  const v128_t lowest = wasm_i32x4_splat(from->lowest), step = WORDS_OF(4);
  const v128_t stride = wasm_i32x4_splat((int32_t)from->stride),
               by_pick = wasm_i32x4_splat(-from->by_pick);
  v128_t picks =
      wasm_i32x4_add(wasm_i32x4_splat((int32_t)chunk->first), wasm_i32x4_make(0, 1, 2, 3));
  chunk->base = from->first;
  for (size_t i = 0, count = chunk->count; i < count; i += 4, picks = wasm_i32x4_add(picks, step)) {
    const v128_t rows = wasm_i32x4_sub(wasm_i32x4_max(wasm_v128_load(picked + i), lowest), lowest);
    wasm_v128_store(chunk->offsets + i,
                    wasm_i32x4_mul(wasm_v128_bitselect(picks, rows, by_pick), stride));
  }
}

static void move_rows(const ndgi_chunk *chunk, void *to, size_t bytes) {
  ndgi_mover_for(bytes)(to, chunk->base, chunk->offsets, chunk->count, bytes);
}

static void read_scales(const ndgi_table_job *table, ndgi_chunk *chunk) {
  const ndg_format *format = table->part[SCALES].format;
  double stored[CHUNK_LENGTH];
  list_rows(table, SCALES, chunk);
  move_rows(chunk, stored, format->block_bytes);
  ndgi_decode(format, (const uint8_t *)stored, chunk->count, chunk->scales);
}

// Copies short rows to where reading past each is safe.
static void pad_rows(ndgi_table_job *table, ndgi_chunk *chunk) {
  const size_t bytes = (size_t)table->part[VALUES].row_bytes;
  move_rows(chunk, table->short_rows, bytes);
  chunk->base = table->short_rows;
  for (size_t i = 0; i < chunk->count; i++) chunk->offsets[i] = (uint32_t)(i * bytes);
}

void ndgi_begin_chunk(ndgi_table_job *table, size_t first, ndgi_chunk *chunk) {
  const size_t count = chunk->count = min_size(table->batch.picks - first, CHUNK_LENGTH);
  chunk->first = first;
  chunk->picks = NULL;
  chunk->base = NULL;
  if (table->rows == 0 || table->columns == 0) return;  // no row has an address
  ndgi_read_ahead(table, first, first + count);
  if (has_last_scale(table)) read_scales(table, chunk);
  list_rows(table, VALUES, chunk);
  if (table->short_rows && !is_transposed(table)) pad_rows(table, chunk);
  for (size_t i = count; i % 4; i++) chunk->offsets[i] = chunk->offsets[0];
}

// Whether each sum of squares has lost nothing to overflow or underflow.
SPECIALISED v128_t are_safe(v128_t squares) {
  return wasm_v128_and(wasm_f32x4_gt(squares, wasm_f32x4_splat(0x1p-80F)),
                       wasm_f32x4_lt(squares, wasm_f32x4_splat(0x1p80F)));
}

SPECIALISED v128_t scores_of(const ndgi_table_job *table, v128_t sums, v128_t squares,
                             v128_t scales) {
  if (!table->normalizes) return wasm_f32x4_mul(sums, scales);
  // The scale's sign. A zero scale makes a zero vector, and a NaN stays one.
  const v128_t one = wasm_f32x4_splat(1), huge = wasm_f32x4_splat(0x1p100F),
               minus_one = wasm_f32x4_neg(one);
  const v128_t signs = wasm_f32x4_pmin(
      wasm_f32x4_pmax(wasm_f32x4_mul(wasm_f32x4_mul(scales, huge), huge), minus_one), one);
  const v128_t cosines = wasm_f32x4_mul(wasm_f32x4_div(sums, wasm_f32x4_sqrt(squares)), signs);
  return wasm_f32x4_pmin(wasm_f32x4_pmax(cosines, minus_one), one);
}

// Some queries of the group, and where their scores for one row go.
typedef struct {
  const uint8_t *base;
  const uint32_t *queries;  // their offsets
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
  if (table->normalizes) ndgi_dot_floats(row, &(uint32_t){0}, 1, row, length, sums, &squares);
  if (!wasm_v128_any_true(are_safe(wasm_f32x4_splat(squares)))) {
    ndgi_normalize(table->row, columns);
    squares = 1;
  }
  ndgi_dot_floats(to->base, to->queries, to->count, row, length, sums, NULL);
  bool is_sure = true;
  for (size_t q = 0; q < to->count; q++) {
    float *score = to->out + q * to->stride;
    // A second try mends only the scores that need it, so that no query sways another's.
    if (only_mends && __builtin_isfinite(*score)) continue;
    *score = wasm_f32x4_extract_lane(
        scores_of(table, wasm_f32x4_splat(sums[q]), wasm_f32x4_splat(squares),
                  wasm_f32x4_splat(scale ? *scale : 1)),
        0);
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
        ndgi_distance(row, (const float *)(to->base + to->queries[q]), (size_t)table->columns);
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
SPECIALISED v128_t dot_four(const uint8_t *base, const uint32_t *offsets, const float *vector,
                            size_t columns, v128_t terms[SHORTEST_ROW]) {
  const uint32_t four[] = {offsets[0], offsets[1], offsets[2], offsets[3]};
  for (size_t k = 0; k < columns; k++) {
    const v128_t values = load_lanes(base + 4 * k, four, sizeof(float));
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
HOT void dot_short_rows(const ndgi_chunk *chunk, const float *vector, size_t columns, float *sums) {
  v128_t terms[SHORTEST_ROW] = {0};
  for (size_t i = 0; i < chunk->count; i += 4)
    wasm_v128_store(sums + i, dot_four(chunk->base, chunk->offsets + i, vector, columns, terms));
}

// Scores the rows as they are stored, for one query. It works out their `squares` unless it has
// them. A score that may be inexact is worked out again from the decoded row.
HOT void score_stored(ndgi_table_job *table, ndgi_dotter *dot, const ndgi_chunk *chunk,
                      const uint8_t *query, float *squares, bool has_squares, float *out) {
  const size_t count = chunk->count, columns = (size_t)table->columns;
  const bool wants_squares = table->normalizes && !has_squares, is_scaled = has_last_scale(table);
  float sums[CHUNK_LENGTH];
  if (is_transposed(table)) {
    dot_short_rows(chunk, (const float *)query, columns, sums);
    if (wants_squares) dot_short_rows(chunk, NULL, columns, squares);
  } else {
    dot(chunk->base, chunk->offsets, count, query, columns, sums, wants_squares ? squares : NULL);
  }

  const v128_t one = FLOATS_OF(1);
  uint64_t unsure = 0;
  for (size_t i = 0; i < count; i += 4) {
    const v128_t four = wasm_v128_load(sums + i),
                 own_squares = table->normalizes ? wasm_v128_load(squares + i) : one;
    const v128_t scores =
        scores_of(table, four, own_squares, is_scaled ? wasm_v128_load(chunk->scales + i) : one);
    const v128_t zeros = wasm_f32x4_add(wasm_f32x4_sub(four, four), wasm_f32x4_sub(scores, scores));
    v128_t are_sure = wasm_v128_and(are_safe(own_squares), wasm_f32x4_eq(zeros, zeros));
    // Nor is one that is filled, whose row is negative.
    if (!chunk->picks)
      are_sure = wasm_v128_andnot(are_sure, wasm_v128_load(table->batch.rows + chunk->first + i));
    unsure |= (uint64_t)(wasm_i32x4_bitmask(are_sure) ^ 15) << i;
    wasm_v128_store(sums + i, scores);
  }
  memcpy(out, sums, count * sizeof *out);
  for (size_t i = 0; i < count && unsure >> i; i++) {
    if (unsure >> i & 1)
      score_row(table, chunk, i, &(scoring){query, &(uint32_t){0}, 1, out + i, 0});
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
  const uint8_t *base = (const uint8_t *)table->queries;
  uint32_t queries[MOST_QUERIES];
  float squares[CHUNK_LENGTH];
  for (size_t q = 0; q < end - first; q++) {
    queries[q] = (uint32_t)((first + q) * query_length(table) * sizeof(float));
    if (table->metric == NDG_HAMMING && chunk->base) {
      ndgi_count_differences(chunk->base, chunk->offsets, chunk->count, base + queries[q],
                             (size_t)table->part[VALUES].row_bytes, out + q * stride);
    } else if (dot) {
      score_stored(table, dot, chunk, base + queries[q], squares, q > 0, out + q * stride);
    }
  }
  if (dot || (table->metric == NDG_HAMMING && chunk->base)) return;
  for (size_t i = 0; i < chunk->count; i++)
    score_row(table, chunk, i, &(scoring){base, queries, end - first, out + i, stride});
}
