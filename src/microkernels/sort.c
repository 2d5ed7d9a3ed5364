#include "sort.h"

#include "../base/simd.h"

enum {
  // Up to this many items, comparing every pair costs less than a radix sort's tables.
  MOST_RANKED = 100,
  MOST_INSERTED = 32,
  DIGITS = 4,
  VALUES = 256,
};

// Puts each item at its rank, which takes no branch that depends on the keys.
HOT void sort_by_rank(const int64_t *items, int64_t *sorted, size_t count) {
  for (size_t first = 0; first < count; first += 4) {
    int64_t four[4];
    UNROLLED
    for (size_t i = 0; i < 4; i++) four[i] = items[min_size(first + i, count - 1)];
    const v128_t front = wasm_i64x2_make(four[0], four[1]),
                 back = wasm_i64x2_make(four[2], four[3]);
    v128_t front_ranks = wasm_i64x2_splat(0), back_ranks = front_ranks;
    for (const int64_t *item = items; item < items + count; item++) {
      const v128_t other = wasm_v128_load64_splat(item);
      front_ranks = wasm_i64x2_sub(front_ranks, wasm_i64x2_gt(front, other));
      back_ranks = wasm_i64x2_sub(back_ranks, wasm_i64x2_gt(back, other));
    }
    sorted[wasm_i32x4_extract_lane(front_ranks, 0)] = four[0];
    sorted[wasm_i32x4_extract_lane(front_ranks, 2)] = four[1];
    sorted[wasm_i32x4_extract_lane(back_ranks, 0)] = four[2];
    sorted[wasm_i32x4_extract_lane(back_ranks, 2)] = four[3];
  }
}

SPECIALISED size_t digit_of(int64_t item, size_t digit) {
  return ((uint32_t)key_of(item) ^ 0x80000000U) >> 8 * digit & (VALUES - 1);
}

HOT void distribute(const int64_t *from, int64_t *to, size_t count, uint32_t *starts,
                    size_t digit) {
  for (size_t i = 0; i < count; i++) to[starts[digit_of(from[i], digit)]++] = from[i];
}

static void sort_by_insertion(int64_t *items, size_t count) {
  for (size_t next = 1; next < count; next++) {
    const int64_t item = items[next];
    size_t i = next;
    for (; i > 0 && key_of(items[i - 1]) > key_of(item); i--) items[i] = items[i - 1];
    items[i] = item;
  }
}

__attribute__((noinline)) int64_t *ndgi_sort_by_key(int64_t *items, int64_t *spare, size_t count) {
  if (count <= MOST_INSERTED) {
    sort_by_insertion(items, count);
    return items;
  }
  uint32_t counts[DIGITS][VALUES];
  memset(counts, 0, sizeof counts);
  for (size_t i = 0; i < count; i++) {
    const int64_t item = items[i];
    UNROLLED
    for (size_t digit = 0; digit < DIGITS; digit++) counts[digit][digit_of(item, digit)]++;
  }
  for (size_t digit = 0; digit < DIGITS; digit++) {
    uint32_t *starts = counts[digit];
    if (starts[digit_of(items[0], digit)] == count) continue;  // all share this digit
    for (uint32_t value = 0, start = 0; value < VALUES; value++) {
      const uint32_t have_value = starts[value];
      starts[value] = start;
      start += have_value;
    }
    distribute(items, spare, count, starts, digit);
    int64_t *sorted = spare;
    spare = items;
    items = sorted;
  }
  return items;
}

int64_t *ndgi_sort(int64_t *items, int64_t *spare, size_t count) {
  if (count > MOST_RANKED) return ndgi_sort_by_key(items, spare, count);
  sort_by_rank(items, spare, count);
  return spare;
}
