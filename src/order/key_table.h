// A key table numbers the distinct rows of keys, in the order that it meets them. It is a hash table
// with open addressing, which grows within its memory so that a few distinct rows stay in cache.
#ifndef NDGI_KEY_TABLE_H
#define NDGI_KEY_TABLE_H

#include "../host/scratch.h"

typedef struct {
  uint32_t hash;
  int32_t number;  // -1 if the slot is free
} ndgi_slot;

typedef struct {
  size_t words;    // in a row
  uint32_t *rows;  // the distinct ones, by number
  size_t count;
  ndgi_slot *slots;
  size_t capacity, most_capacity;
} ndgi_key_table;

// Takes the slots for up to `rows` rows: at least 16 bytes for each.
void ndgi_reserve_table(ndgi_key_table *table, int64_t rows, ndgi_scratch *scratch);

// Starts the table on `count` rows, and writes the number of each. The distinct ones are moved to
// the front of `rows`, which the table goes on using.
void ndgi_number_rows(ndgi_key_table *table, uint8_t *rows, size_t count, size_t row_bytes,
                      int32_t *numbers);

// Writes the number of each row, or -1 if the table lacks it.
void ndgi_find_rows(ndgi_key_table *table, const uint8_t *rows, size_t count, int32_t *numbers);

// Writes where each number first occurs among those from ndgi_number_rows. `firsts` may be
// `numbers`, and has space for as many.
void ndgi_list_firsts(const int32_t *numbers, size_t count, int32_t *firsts);

#endif
