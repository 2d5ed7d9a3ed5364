// A selector finds the first k elements of a line, in order. It collects candidates, and sorts them
// at the line's end. For a small k it also prunes: whenever there are too many candidates it sorts
// them and keeps the first k, and from then on skips every element that cannot beat the last.
#ifndef NDGI_SELECTOR_H
#define NDGI_SELECTOR_H

#include "../host/scratch.h"
#include "../microkernels/sort.h"

// A candidate of a line that is pruned.
typedef struct {
  int32_t position;
  uint32_t low_key;
  float rough;  // its value as a float32
} ndgi_candidate;

typedef struct {
  ndg_dtype dtype;
  size_t length, k;  // of a line, and of its result
  bool descending;
  int64_t nan_key;  // before any flip for `descending`
  bool prunes;
  size_t capacity;  // in candidates

  // The number of an item is its position, or if the selector prunes, its place in `candidates`. A
  // key of 64 bits has its high word in the item.
  int64_t *items, *spare;
  uint32_t *low_keys;
  ndgi_candidate *candidates, *spare_candidates;

  size_t position;     // of the line's next element
  size_t count;        // of candidates
  size_t prune_count;  // the count at which they are next pruned
  size_t pruned_at;    // the position when they last were, or 0
  int64_t bound;       // since then, a candidate's key must be below this
  float rough_bound;   // the same as a float32, with a margin for rounding
} ndgi_selector;

// For lines of up to INT32_MAX elements of a real dtype. `k` is at most their length.
ndgi_selector ndgi_selector_for(ndg_dtype dtype, int64_t length, int64_t k,
                                ndg_direction direction);

void ndgi_reserve_selector(ndgi_selector *selector, ndgi_scratch *scratch);

// Whether ndgi_add_elements reads its `floats`.
static inline bool reads_floats(const ndgi_selector *selector) {
  return selector->prunes || fits_float(selector->dtype);
}

// Takes the line's next `count` elements, of which `floats` has the values as float32. Returns
// whether they end the line, whose result then lasts until the next call.
bool ndgi_add_elements(ndgi_selector *selector, const uint8_t *elements, const float *floats,
                       size_t count);

// Writes `count` positions of that result, from rank `first` on.
void ndgi_write_positions(const ndgi_selector *selector, size_t first, size_t count, int32_t *out);

#endif
