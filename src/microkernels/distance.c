#include "distance.h"

#include "../base/simd.h"

SPECIALISED v128_t add_square(v128_t sum, const float *a, const float *b) {
  const v128_t difference = wasm_f32x4_sub(wasm_v128_load(a), wasm_v128_load(b));
  return wasm_f32x4_add(sum, wasm_f32x4_mul(difference, difference));
}

__attribute__((noinline)) float ndgi_distance(const float *a, const float *b, size_t count) {
  v128_t sums[4] = {0};
  size_t i = 0;
  for (; i + 16 <= count; i += 16) {
    UNROLLED
    for (size_t v = 0; v < 4; v++) sums[v] = add_square(sums[v], a + i + 4 * v, b + i + 4 * v);
  }
  v128_t sum = wasm_f32x4_add(wasm_f32x4_add(sums[0], sums[1]), wasm_f32x4_add(sums[2], sums[3]));
  sum = wasm_f32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 2, 3));
  double squares = wasm_f32x4_extract_lane(sum, 0) + wasm_f32x4_extract_lane(sum, 1);
  // The tail is summed in float64, and so is everything if float32 may have lost some of it.
  if (!(squares > 0x1p-80 && squares < 0x1p120)) squares = 0, i = 0;
  for (; i < count; i++) squares += ((double)a[i] - b[i]) * ((double)a[i] - b[i]);
  return (float)__builtin_sqrt(squares);
}

SPECIALISED uint64_t differences_in_word(const uint8_t *a, const uint8_t *b) {
  uint64_t first, second;
  memcpy(&first, a, sizeof first);
  memcpy(&second, b, sizeof second);
  return (uint64_t)__builtin_popcountll(first ^ second);
}

__attribute__((noinline)) void ndgi_count_differences(const uint8_t *base, const uint32_t *offsets,
                                                      size_t count, const uint8_t *query,
                                                      size_t bytes, float *counts) {
  for (size_t i = 0; i < count; i++) {
    const uint8_t *row = base + (int32_t)offsets[i];
    uint64_t total = 0;
    size_t at = 0;
    for (; at + 16 <= bytes; at += 16)
      total += differences_in_word(row + at, query + at) +
               differences_in_word(row + at + 8, query + at + 8);
    if (at + 8 <= bytes) total += differences_in_word(row + at, query + at), at += 8;
    for (; at < bytes; at++) total += (uint64_t)__builtin_popcount(row[at] ^ query[at]);
    counts[i] = (float)(int64_t)total;
  }
}

// `keep`, if there is one, masks out the columns that have been added before.
SPECIALISED void add_columns(const uint8_t *const *rows, size_t column, const int16_t *query,
                             const int16_t *keep, v128_t *sums, v128_t *squares) {
  const v128_t weights = wasm_v128_load(query + column);
  UNROLLED
  for (size_t r = 0; r < ESTIMATED_ROWS; r++) {
    v128_t codes = wasm_i16x8_load8x8(rows[r] + column);
    if (keep) codes = wasm_v128_and(codes, wasm_v128_load(keep));
    sums[r] = wasm_i32x4_add(sums[r], wasm_i32x4_dot_i16x8(codes, weights));
    if (squares) squares[r] = wasm_i32x4_add(squares[r], wasm_i32x4_dot_i16x8(codes, codes));
  }
}

// The sums of the lanes of a, then those of b, in pairs.
SPECIALISED v128_t add_pairs(v128_t a, v128_t b) {
  return wasm_i32x4_add(wasm_i32x4_shuffle(a, b, 0, 2, 4, 6), wasm_i32x4_shuffle(a, b, 1, 3, 5, 7));
}

SPECIALISED void store_totals(float *to, const v128_t *four) {
  const v128_t totals = add_pairs(add_pairs(four[0], four[1]), add_pairs(four[2], four[3]));
  wasm_v128_store(to, wasm_f32x4_convert_i32x4(totals));
}

__attribute__((noinline)) void ndgi_estimate(const uint8_t *base, const uint32_t *offsets,
                                             size_t count, const int16_t *query, size_t columns,
                                             float *sums, float *squares) {
  static const int16_t KEEP_LAST[16] = {[8] = -1, -1, -1, -1, -1, -1, -1, -1};
  const size_t tail = columns % ESTIMATED_COLUMNS;
  for (size_t first = 0; first < count; first += ESTIMATED_ROWS) {
    const uint8_t *four[ESTIMATED_ROWS];
    UNROLLED
    for (size_t r = 0; r < ESTIMATED_ROWS; r++) four[r] = base + (int32_t)offsets[first + r];
    v128_t own_sums[ESTIMATED_ROWS] = {0}, own_squares[ESTIMATED_ROWS] = {0};
    for (size_t column = 0; squares && column < columns - tail; column += ESTIMATED_COLUMNS)
      add_columns(four, column, query, NULL, own_sums, own_squares);
    for (size_t column = 0; !squares && column < columns - tail; column += ESTIMATED_COLUMNS)
      add_columns(four, column, query, NULL, own_sums, NULL);
    if (tail)
      add_columns(four, columns - ESTIMATED_COLUMNS, query, KEEP_LAST + tail, own_sums,
                  own_squares);
    store_totals(sums + first, own_sums);
    if (squares) store_totals(squares + first, own_squares);
  }
}
