#include "accumulate.h"

#include "../formats/unpack.h"

// Folds `width` columns of the group into the bag.
SPECIALISED void fold_strip(const ndgi_row_group *group, size_t column, size_t width, float *bag,
                            bool takes_max) {
  v128_t totals[8];
  const size_t vectors = (width + 3) / 4;
  UNROLLED
  for (size_t v = 0; v < vectors; v++) {
    totals[v] = width == 1 ? wasm_v128_load32_zero(bag) : wasm_v128_load(bag + 4 * v);
  }
  for (size_t i = 0; i < group->count; i++) {
    const uint8_t *strip = group->rows[i] + column * sizeof(float);
    const v128_t weight = wasm_v128_load32_splat(&group->weights[i]);
    UNROLLED
    for (size_t v = 0; v < vectors; v++) {
      const v128_t four =
          width == 1 ? wasm_v128_load32_zero(strip) : wasm_v128_load(strip + 16 * v);
      totals[v] = takes_max ? wasm_f32x4_max(totals[v], four)
                            : wasm_f32x4_add(totals[v], wasm_f32x4_mul(four, weight));
    }
  }
  UNROLLED
  for (size_t v = 0; v < vectors; v++) {
    if (width == 1) wasm_v128_store32_lane(bag, totals[v], 0);
    if (width > 1) wasm_v128_store(bag + 4 * v, totals[v]);
  }
}

SPECIALISED void fold_piece(const ndgi_row_group *group, size_t c, size_t count, float *bag,
                            bool takes_max) {
  for (; c + 32 <= count; c += 32) fold_strip(group, c, 32, bag + c, takes_max);
  for (; c + 4 <= count; c += 4) fold_strip(group, c, 4, bag + c, takes_max);
  for (; c < count; c++) fold_strip(group, c, 1, bag + c, takes_max);
}

__attribute__((noinline)) void ndgi_accumulate_floats(const ndgi_row_group *group, size_t first,
                                                      size_t end, float *bag, bool takes_max) {
  if (takes_max) {
    fold_piece(group, first, end, bag, true);
  } else {
    fold_piece(group, first, end, bag, false);
  }
}

__attribute__((noinline)) size_t ndgi_accumulate_halves(const ndgi_row_group *group, size_t count,
                                                        float *bag) {
  small_floats state = begin_small_floats(HALF);
  size_t column = 0;
  for (; column + 16 <= count; column += 16) {
    v128_t totals[4], floats[2];
    UNROLLED
    for (size_t v = 0; v < 4; v++) totals[v] = wasm_v128_load(bag + column + 4 * v);
    for (size_t i = 0; i < group->count; i++) {
      const v128_t weight = wasm_v128_load32_splat(&group->weights[i]);
      const uint8_t *strip = group->rows[i] + 2 * column;
      UNROLLED
      for (size_t v = 0; v < 4; v++) {
        if (v % 2 == 0) load_small_floats(strip + 8 * v, HALF, &state, floats);
        totals[v] = wasm_f32x4_add(totals[v], wasm_f32x4_mul(floats[v % 2], weight));
      }
    }
    if (met_special(&state, HALF)) break;
    UNROLLED
    for (size_t v = 0; v < 4; v++) wasm_v128_store(bag + column + 4 * v, totals[v]);
  }
  return column;
}
