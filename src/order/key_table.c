#include "key_table.h"

#include "../base/simd.h"

enum {
  BATCH = 256,  // rows whose cache misses overlap
  GROWTH = 4,
  // A table has two slots for each row, and up to this many more, since most searches then end at
  // the first.
  MOST_SPARE_SLOTS = 1 << 18,
};

void ndgi_reserve_table(ndgi_key_table *table, int64_t rows, ndgi_scratch *scratch) {
  const int64_t slots = 2 * rows + min64(2 * rows, MOST_SPARE_SLOTS) + 1;
  table->most_capacity = (size_t)slots;
  table->slots = ndgi_allocate(scratch, slots * (int64_t)sizeof(ndgi_slot));
}

// Every bit of a row reaches every bit of its hash. Each step can be undone, so rows of one word
// are equal if their hashes are.
SPECIALISED uint32_t hash_of(const uint32_t *row, size_t words) {
  uint32_t hash = 0;
  for (size_t w = 0; w < words; w++) {
    hash = (hash ^ row[w]) * 0x9e3779b1U;
    hash ^= hash >> 15;
  }
  return hash * 0x85ebca6bU;
}

SPECIALISED bool are_equal(const uint32_t *a, const uint32_t *b, size_t words) {
  uint32_t difference = 0;
  for (size_t w = 0; w < words; w++) difference |= a[w] ^ b[w];
  return difference == 0;
}

SPECIALISED void look_up(ndgi_key_table *table, const uint32_t *rows, size_t count, size_t words,
                         bool adds, int32_t *numbers) {
  ndgi_slot *const slots = table->slots;
  uint32_t *const kept = table->rows;
  const size_t capacity = table->capacity;
  uint32_t hashes[BATCH];
  for (size_t i = 0; i < count; i++) hashes[i] = hash_of(rows + i * words, words);
  for (size_t i = 0; i < count; i++)
    (void)((const volatile ndgi_slot *)slots)[(uint64_t)hashes[i] * capacity >> 32].hash;

  size_t distinct = table->count;
  for (size_t i = 0; i < count; i++, rows += words) {
    const uint32_t hash = hashes[i];
    ndgi_slot *slot = slots + ((uint64_t)hash * capacity >> 32);
    int32_t number;
    while ((number = slot->number) >= 0) {
      if (slot->hash == hash && (words == 1 || are_equal(kept + (size_t)number * words, rows, words))) break;
      if (++slot == slots + capacity) slot = slots;
    }
    if (number < 0 && adds) {
      for (size_t w = 0; w < words; w++) kept[distinct * words + w] = rows[w];
      *slot = (ndgi_slot){hash, number = (int32_t)distinct++};
    }
    numbers[i] = number;
  }
  table->count = distinct;
}

HOT void look_up_words(ndgi_key_table *table, const uint32_t *rows, size_t count, bool adds,
                       int32_t *numbers) {
  look_up(table, rows, count, 1, adds, numbers);
}

HOT void look_up_rows(ndgi_key_table *table, const uint32_t *rows, size_t count, bool adds,
                      int32_t *numbers) {
  look_up(table, rows, count, table->words, adds, numbers);
}

// Looks up the batch that starts at row `first` of `count`.
static void look_up_batch(ndgi_key_table *table, const uint32_t *rows, size_t first, size_t count,
                          bool adds, int32_t *numbers) {
  (table->words == 1 ? look_up_words : look_up_rows)(
      table, table->words > 0 ? rows + first * table->words : NULL, min_size(count - first, BATCH), adds, numbers);
}

static void resize(ndgi_key_table *table, uint64_t capacity) {
  table->capacity = (size_t)min64((int64_t)capacity, (int64_t)table->most_capacity);
  memset(table->slots, 0xff, table->capacity * sizeof(ndgi_slot));
  const size_t count = table->count;
  table->count = 0;
  int32_t numbers[BATCH];
  for (size_t first = 0; first < count; first += BATCH)
    look_up_batch(table, table->rows, first, count, true, numbers);
}

void ndgi_number_rows(ndgi_key_table *table, uint8_t *rows, size_t count, size_t row_bytes,
                      int32_t *numbers) {
  table->words = row_bytes / sizeof(uint32_t);
  table->rows = (uint32_t *)rows;
  table->count = 0;
  resize(table, (uint64_t)BATCH * GROWTH * GROWTH);
  for (size_t first = 0; first < count; first += BATCH) {
    if (table->count + BATCH > table->capacity / 3 && table->capacity < table->most_capacity)
      resize(table, (uint64_t)table->capacity * GROWTH);
    look_up_batch(table, table->rows, first, count, true, numbers + first);
  }
}

void ndgi_find_rows(ndgi_key_table *table, const uint8_t *rows, size_t count, int32_t *numbers) {
  for (size_t first = 0; first < count; first += BATCH)
    look_up_batch(table, (const uint32_t *)rows, first, count, false, numbers + first);
}

void ndgi_list_firsts(const int32_t *numbers, size_t count, int32_t *firsts) {
  int32_t next = 0;
  for (size_t i = 0; i < count; i++) {
    const int32_t number = numbers[i];
    firsts[next] = (int32_t)i;
    next += number == next;
  }
}
