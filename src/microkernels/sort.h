// Sorting of items: a signed key in the high word, and a number that breaks ties in the low one.
#ifndef NDGI_SORT_H
#define NDGI_SORT_H

#include "../base/common.h"

static inline int64_t item_of(int32_t key, uint32_t number) {
  return (int64_t)((uint64_t)(uint32_t)key << 32 | number);
}

static inline int32_t key_of(int64_t item) { return (int32_t)(item >> 32); }
static inline uint32_t number_of(int64_t item) { return (uint32_t)item; }

// Sorts items whose numbers increase. Returns where they then are: `items`, or `spare`, which is as
// long. The other is overwritten.
int64_t *ndgi_sort(int64_t *items, int64_t *spare, size_t count);

// The same for any numbers: items with equal keys keep their order.
int64_t *ndgi_sort_by_key(int64_t *items, int64_t *spare, size_t count);

#endif
