// A key table numbers the distinct rows of keys, in the order that it meets them. It is a hash
// table with open addressing, which grows within its memory so that a few distinct rows stay in
// cache. Rows are read as whole vectors, so KEY_PADDING bytes must follow the last.
#ifndef NDGI_KEY_TABLE_H
#define NDGI_KEY_TABLE_H

#include "../host/scratch.h"

typedef struct {
  uint32_t hash;
  int32_t number;  // -1 if the slot is free
} ndgi_slot;

typedef struct {
  size_t words;     // in a row
  uint32_t *rows;   // the distinct ones, by number
  int32_t *firsts;  // where each of those first occurred
  size_t count;     // in the slots
  size_t known;     // in `rows`, which is more only while the slots are rebuilt
  ndgi_slot *slots;
  size_t capacity, most_capacity;
} ndgi_key_table;

// Takes the memory for up to `rows` rows. The slots have at least 16 bytes for each.
void ndgi_reserve_table(ndgi_key_table *table, int64_t rows, ndgi_scratch *scratch);

// Starts the table on `count` rows, and writes the number of each, unless `numbers` is NULL. The
// distinct ones are moved to the front of `rows`, which the table goes on using.
void ndgi_number_rows(ndgi_key_table *table, uint8_t *rows, size_t count, size_t row_bytes,
                      int32_t *numbers);

// Writes the number of each row, or -1 if the table lacks it.
void ndgi_find_rows(ndgi_key_table *table, const uint8_t *rows, size_t count, int32_t *numbers);

#endif
