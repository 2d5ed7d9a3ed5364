// The state of ndg_order. It collects candidates from a line, and sorts them at the line's end. For
// a small k it also sorts them whenever there are too many, keeps the first k, and from then on
// skips every element that cannot beat the last of those.
#ifndef NDGI_SELECTOR_H
#define NDGI_SELECTOR_H

#include "../base/common.h"

// A candidate of a line that is too long to be collected whole.
typedef struct {
  int32_t position;
  uint32_t low_key;
  float rough;  // its value as a float32
} ndgi_candidate;

typedef struct {
  size_t length, k;  // of a line, and of its result
  bool descending;
  bool selects;  // whether k is small enough for that
  size_t capacity;

  // The number of an item is its position, or if the job selects, its place in `candidates`. A key
  // of 64 bits has its high word in the item.
  int64_t *items, *spare;
  uint32_t *low_keys;
  ndgi_candidate *candidates, *spare_candidates;

  size_t position;     // of the line's next element
  size_t count, most;  // of candidates; at the most, they are pruned
  size_t pruned_at;    // the position when they last were, or 0
  int64_t bound;       // since then, a candidate's key must be below this
  float rough_bound;
  size_t unwritten;  // of the finished line's result
} ndgi_order_job;

#endif
