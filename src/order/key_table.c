#include "key_table.h"

#include "../base/simd.h"

enum {
  BATCH = 256,  // rows whose cache misses overlap
  GROWTH = 4,
  CACHED_SLOTS = 4096,  // stay in the first-level cache
  // A table has two slots for each row, and up to this many more, since most searches then end at
  // the first.
  MOST_SPARE_SLOTS = 1 << 18,
};

void ndgi_reserve_table(ndgi_key_table *table, int64_t rows, ndgi_scratch *scratch) {
  const int64_t slots = 2 * rows + min64(2 * rows, MOST_SPARE_SLOTS) + 1;
  table->most_capacity = (size_t)slots;
  table->slots = ndgi_allocate(scratch, slots * (int64_t)sizeof(ndgi_slot));
  table->firsts = ndgi_allocate(scratch, rows * (int64_t)sizeof(int32_t));
}

// Every bit of a lane reaches its high bits. This can be undone, so rows of one word are equal if
// their hashes are.
SPECIALISED v128_t mixed(v128_t words, v128_t first_factor, v128_t second_factor) {
  words = wasm_i32x4_mul(words, first_factor);
  return wasm_i32x4_mul(wasm_v128_xor(words, wasm_u32x4_shr(words, 15)), second_factor);
}

// `last` selects the words of a row's last vector.
SPECIALISED void hash_rows(const uint32_t *rows, size_t count, size_t words, v128_t last,
                           bool is_word, uint32_t *hashes) {
  const v128_t golden = WORDS_OF((int32_t)0x9e3779b1), odd = WORDS_OF((int32_t)0x85ebca6b);
  const v128_t by_lane = hoisted(wasm_u32x4_make(0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x165667b1));
  for (size_t i = 0; i < count && !is_word; i++, rows += words) {
    v128_t lanes = by_lane;
    size_t w = 0;
    for (; w + 4 < words; w += 4)
      lanes = mixed(wasm_v128_xor(lanes, wasm_v128_load(rows + w)), golden, odd);
    lanes =
        mixed(wasm_v128_xor(lanes, wasm_v128_and(wasm_v128_load(rows + w), last)), golden, by_lane);
    lanes = wasm_i32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 2, 3));
    wasm_v128_store32_lane(hashes + i,
                           wasm_i32x4_add(lanes, wasm_i32x4_shuffle(lanes, lanes, 1, 1, 1, 1)), 0);
  }
  for (size_t i = 0; i < count && is_word; i += 4)
    wasm_v128_store(hashes + i, mixed(wasm_v128_load(rows + i), golden, odd));
}

SPECIALISED bool are_equal(const uint32_t *a, const uint32_t *b, size_t words, v128_t last) {
  size_t w = 0;
  for (; w + 4 < words; w += 4) {
    if (wasm_v128_any_true(wasm_v128_xor(wasm_v128_load(a + w), wasm_v128_load(b + w))))
      return false;
  }
  return !wasm_v128_any_true(
      wasm_v128_and(wasm_v128_xor(wasm_v128_load(a + w), wasm_v128_load(b + w)), last));
}

// Some of a table's rows, or of those that are looked for in it.
typedef struct {
  const uint32_t *rows;
  size_t first, count;
  bool adds;
} batch;

SPECIALISED void look_up(ndgi_key_table *table, const batch *given, bool is_word,
                         int32_t *numbers) {
  ndgi_slot *const slots = table->slots;
  uint32_t *const kept = table->rows;
  const size_t capacity = table->capacity, words = is_word ? 1 : table->words, count = given->count;
  const uint32_t *row = given->rows + given->first * words;
  const v128_t last =
      wasm_i32x4_gt(wasm_i32x4_splat((int32_t)(words > 0 ? (words - 1) % 4 + 1 : 0)),
                    wasm_i32x4_make(0, 1, 2, 3));
  uint32_t hashes[BATCH];
  hash_rows(row, count, words, last, is_word, hashes);
  for (size_t i = 0; i < count && capacity > CACHED_SLOTS; i++)
    (void)((const volatile ndgi_slot *)slots)[(uint64_t)hashes[i] * capacity >> 32].hash;

  for (size_t i = 0; i < count; i++, row += words) {
    const uint32_t hash = hashes[i];
    ndgi_slot *slot = slots + ((uint64_t)hash * capacity >> 32);
    int32_t number;
    while ((number = slot->number) >= 0) {
      if (slot->hash == hash &&
          (is_word || are_equal(kept + (size_t)number * words, row, words, last)))
        break;
      if (++slot == slots + capacity) slot = slots;
    }
    if (number < 0 && given->adds) {
      const size_t added = table->count++;
      for (size_t w = 0; w < words; w++) kept[added * words + w] = row[w];
      *slot = (ndgi_slot){hash, number = (int32_t)added};
      // While the table is rebuilt, the position is known already.
      if (added >= table->known) table->firsts[table->known++] = (int32_t)(given->first + i);
    }
    numbers[i] = number;
  }
}

HOT void look_up_words(ndgi_key_table *table, const batch *given, int32_t *numbers) {
  look_up(table, given, true, numbers);
}

HOT void look_up_rows(ndgi_key_table *table, const batch *given, int32_t *numbers) {
  look_up(table, given, false, numbers);
}

// Looks up the batch that starts at row `first` of `count`.
static void look_up_batch(ndgi_key_table *table, const uint32_t *rows, size_t first, size_t count,
                          bool adds, int32_t *numbers) {
  int32_t unwanted[BATCH];
  const batch next = {rows, first, min_size(count - first, BATCH), adds};
  (table->words == 1 ? look_up_words : look_up_rows)(table, &next,
                                                     numbers ? numbers + first : unwanted);
}

static void rebuild(ndgi_key_table *table, int64_t capacity) {
  table->capacity = (size_t)min64(capacity, (int64_t)table->most_capacity);
  memset(table->slots, 0xff, table->capacity * sizeof(ndgi_slot));
  table->count = 0;
  for (size_t first = 0; first < table->known; first += BATCH)
    look_up_batch(table, table->rows, first, table->known, true, NULL);
}

void ndgi_number_rows(ndgi_key_table *table, uint8_t *rows, size_t count, size_t row_bytes,
                      int32_t *numbers) {
  table->words = row_bytes / sizeof(uint32_t);
  table->rows = (uint32_t *)rows;
  table->known = 0;
  rebuild(table, CACHED_SLOTS);
  for (size_t first = 0; first < count; first += BATCH) {
    if (table->count + BATCH > table->capacity / 2 && table->capacity < table->most_capacity)
      rebuild(table, (int64_t)table->capacity * GROWTH);
    look_up_batch(table, table->rows, first, count, true, numbers);
  }
}

void ndgi_find_rows(ndgi_key_table *table, const uint8_t *rows, size_t count, int32_t *numbers) {
  for (size_t first = 0; first < count; first += BATCH)
    look_up_batch(table, (const uint32_t *)rows, first, count, false, numbers);
}
