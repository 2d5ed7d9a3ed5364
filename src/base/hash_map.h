// A hash map from offsets, which are not negative, to numbers. It never grows.
#ifndef NDGI_HASH_MAP_H
#define NDGI_HASH_MAP_H

#include "common.h"

typedef struct {
  int64_t key;  // the offset plus 1, or 0 where the entry is free
  int64_t number;
} ndgi_map_entry;

typedef struct {
  ndgi_map_entry *entries;
  int bits;
} ndgi_hash_map;

// The `bits` that leave a map of this many offsets at most half full.
static inline int map_bits(int64_t offsets) {
  return 65 - __builtin_clzll((uint64_t)(offsets - 1) | 1);
}

static inline int64_t map_bytes(int bits) { return (int64_t)sizeof(ndgi_map_entry) << bits; }

static inline ndgi_hash_map empty_map(void *memory, int bits) {
  return (ndgi_hash_map){memset(memory, 0, (size_t)map_bytes(bits)), bits};
}

// The entry that has an offset, or else the free one where it would go.
static inline ndgi_map_entry *entry_for(ndgi_hash_map map, int64_t offset) {
  const size_t last = ((size_t)1 << map.bits) - 1;
  size_t i = (size_t)((uint64_t)offset * UINT64_C(0x9e3779b97f4a7c15) >> (64 - map.bits));
  while (map.entries[i].key != 0 && map.entries[i].key != offset + 1) i = (i + 1) & last;
  return &map.entries[i];
}

// The number for an offset, which starts as 0.
static inline int64_t *number_for(ndgi_hash_map map, int64_t offset) {
  ndgi_map_entry *entry = entry_for(map, offset);
  entry->key = offset + 1;
  return &entry->number;
}

#endif
