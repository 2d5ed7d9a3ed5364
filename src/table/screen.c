// Rules out int8 rows by integer arithmetic, which is several times as fast as their exact scores.
//
// With the query rounded to int16, the dot product with a row's codes is off by at most what was
// rounded away, times the largest code. The exact score has rounding errors of its own, which are
// at most a small multiple of the sum of its terms' magnitudes. The margin covers both, with some
// to spare for the arithmetic here. Sizes at which anything could overflow or vanish are not
// screened.
#include "../microkernels/distance.h"
#include "encode.h"
#include "table.h"

enum { LARGEST_CODE = 128, MOST_COLUMNS = 1 << 16 };

static const float GREATEST_SIZE = 0x1p30F;

// A bound on the relative error of a float32 sum of a row's terms.
static float error_of_sum(const ndgi_table_job *table) {
  return (float)(table->columns + 256) * 0x1p-24F;
}

bool ndgi_screens(const ndgi_table_job *table) {
  return table->part[VALUES].format->decode == ndgi_decode_int8 && scales_last(table) &&
         table->columns >= ESTIMATED_COLUMNS && table->columns <= MOST_COLUMNS;
}

void ndgi_round_query(ndgi_table_job *table, size_t query) {
  const size_t columns = (size_t)table->columns;
  const float *floats = table->queries + query * query_length(table);
  int16_t *rounded = table->search.rounded + query * columns;
  ndgi_rounding *rounding = &table->search.roundings[query];
  const float greatest = ndgi_greatest_magnitude(floats, columns);
  rounding->step = 0;
  if (!(greatest > 1 / GREATEST_SIZE && greatest < GREATEST_SIZE)) return;

  // No sum of products then overflows an int32_t.
  const float step = greatest / (float)min_size(INT16_MAX, INT32_MAX / LARGEST_CODE / columns);
  double lost = 0, magnitudes = 0, squares = 0;
  for (size_t i = 0; i < columns; i++) {
    const double value = floats[i];
    rounded[i] = (int16_t)__builtin_rint(value / step);
    lost += __builtin_fabs(value - rounded[i] * (double)step);
    magnitudes += __builtin_fabs(value);
    squares += value * value;
  }
  const double margin = (double)LARGEST_CODE * (lost + (magnitudes + lost) * error_of_sum(table));
  *rounding = (ndgi_rounding){step, (float)margin, (float)squares};
}

// Whether each of four rows is sure to score no better than `worst`.
SPECIALISED v128_t are_beaten(const ndgi_table_job *table, const ndgi_rounding *rounding,
                              v128_t sums, v128_t squares, v128_t scales, v128_t worst) {
  const v128_t sizes = wasm_f32x4_abs(scales), signs = wasm_v128_xor(scales, sizes);
  const v128_t estimate =
      wasm_f32x4_mul(wasm_v128_xor(sums, signs), wasm_f32x4_splat(rounding->step));
  // The most that the dot product can be, were the scale 1 or -1.
  const v128_t most = wasm_f32x4_add(estimate, wasm_f32x4_splat(rounding->margin));
  const v128_t is_modest = wasm_v128_and(wasm_f32x4_lt(sizes, wasm_f32x4_splat(GREATEST_SIZE)),
                                         wasm_f32x4_gt(sizes, wasm_f32x4_splat(1 / GREATEST_SIZE)));
  if (table->metric == NDG_COSINE)
    return wasm_v128_and(is_modest,
                         wasm_f32x4_le(wasm_f32x4_div(most, wasm_f32x4_sqrt(squares)), worst));
  const v128_t dot = wasm_f32x4_mul(most, sizes);
  if (table->metric == NDG_DOT) return wasm_v128_and(is_modest, wasm_f32x4_le(dot, worst));

  const v128_t lengths = wasm_f32x4_add(wasm_f32x4_mul(wasm_f32x4_mul(sizes, sizes), squares),
                                        wasm_f32x4_splat(rounding->squares));
  const v128_t least =
      wasm_f32x4_sub(wasm_f32x4_mul(lengths, wasm_f32x4_splat(1 - 4 * error_of_sum(table))),
                     wasm_f32x4_add(dot, dot));
  return wasm_v128_and(is_modest, wasm_f32x4_ge(wasm_f32x4_sqrt(least), worst));
}

void ndgi_screen(const ndgi_table_job *table, size_t query, float worst, const ndgi_chunk *chunk,
                 ndgi_chunk *left, uint16_t *picks) {
  const size_t columns = (size_t)table->columns;
  const ndgi_rounding *rounding = &table->search.roundings[query];
  float sums[CHUNK_LENGTH], squares[CHUNK_LENGTH];
  const bool is_scaled = has_last_scale(table), wants_squares = table->metric != NDG_DOT;
  ndgi_estimate(chunk->base, chunk->offsets, chunk->count, table->search.rounded + query * columns,
                columns, sums, wants_squares ? squares : NULL);
  left->count = 0;
  left->picks = picks;
  left->base = chunk->base;
  const v128_t one = FLOATS_OF(1);
  for (size_t first = 0; first < chunk->count; first += 4) {
    const v128_t beaten = are_beaten(table, rounding, wasm_v128_load(sums + first),
                                     wants_squares ? wasm_v128_load(squares + first) : one,
                                     is_scaled ? wasm_v128_load(chunk->scales + first) : one,
                                     wasm_f32x4_splat(worst));
    for (unsigned open = wasm_i32x4_bitmask(beaten) ^ 15; open != 0; open &= open - 1) {
      const size_t i = first + (size_t)__builtin_ctz(open);
      if (i >= chunk->count) break;
      picks[left->count] = (uint16_t)pick_in(chunk, i);
      left->offsets[left->count] = chunk->offsets[i];
      left->scales[left->count++] = is_scaled ? chunk->scales[i] : 1;
    }
  }
}
