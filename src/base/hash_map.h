// A tally: a number for each of some offsets, in a hash table.
#ifndef NDGI_HASH_MAP_H
#define NDGI_HASH_MAP_H

#include <string.h>

#include "common.h"

typedef struct {
  int64_t key;  // the offset plus 1, or 0 where the entry is free
  int64_t number;
} ndgi_tally_entry;

typedef struct {
  ndgi_tally_entry *entries;
  int bits;
} ndgi_tally;

// The `bits` that leave a tally of this many offsets at most half full.
static inline int tally_bits(int64_t offsets) {
  return 65 - __builtin_clzll((uint64_t)(offsets - 1) | 1);
}

static inline int64_t tally_bytes(int bits) { return (int64_t)sizeof(ndgi_tally_entry) << bits; }

static inline ndgi_tally empty_tally(void *memory, int bits) {
  return (ndgi_tally){memset(memory, 0, (size_t)tally_bytes(bits)), bits};
}

// The entry that has an offset, or else the free one where it would go.
static inline ndgi_tally_entry *entry_for(ndgi_tally tally, int64_t offset) {
  const size_t last = ((size_t)1 << tally.bits) - 1;
  size_t i = (size_t)((uint64_t)offset * UINT64_C(0x9e3779b97f4a7c15) >> (64 - tally.bits));
  while (tally.entries[i].key != 0 && tally.entries[i].key != offset + 1) i = (i + 1) & last;
  return &tally.entries[i];
}

// The number for an offset, which starts as 0.
static inline int64_t *number_for(ndgi_tally tally, int64_t offset) {
  ndgi_tally_entry *entry = entry_for(tally, offset);
  entry->key = offset + 1;
  return &entry->number;
}

#endif
