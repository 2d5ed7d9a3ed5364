// A selector finds the first k elements of a line, in order. It collects candidates, and sorts them
// at the line's end. For a small k it also prunes: whenever there are too many candidates it sorts
// them and keeps the first k, and from then on skips every element that cannot beat the last.
//
// An element's key is an integer that is the less, the sooner the element comes in the result.
#ifndef NDGI_SELECTOR_H
#define NDGI_SELECTOR_H

#include "../host/scratch.h"
#include "../microkernels/sort.h"

// A candidate of a line that is pruned.
typedef struct {
  int32_t position;
  uint32_t low_key;
} ndgi_candidate;

typedef struct {
  ndg_dtype dtype;   // of the values that it takes: 4 or 8 bytes wide
  size_t length, k;  // of a line, and of its result
  int64_t flip;      // the bits to invert in a value, to make it signed and the least come first
  int64_t nan_key;
  bool prunes;
  size_t capacity;  // in candidates

  // The number of an item is its position, or if the selector prunes, its place in `candidates`. A
  // key of 64 bits has its high word in the item.
  int64_t *items, *spare;
  uint32_t *low_keys;
  ndgi_candidate *candidates, *spare_candidates;

  size_t position;  // of the line's next element
  size_t count;     // of candidates
  int64_t limit;    // the greatest key that may still be among the first k
  bool is_settled;  // k candidates have the least key that there is
} ndgi_selector;

// For lines of up to INT32_MAX elements of a real dtype. `k` is at most their length.
ndgi_selector ndgi_selector_for(ndg_dtype dtype, int64_t length, int64_t k,
                                ndg_direction direction);

void ndgi_reserve_selector(ndgi_selector *selector, ndgi_scratch *scratch);

// Takes the line's next `count` values. Returns whether they end the line, whose result then lasts
// until the next call.
bool ndgi_add_values(ndgi_selector *selector, const uint8_t *values, size_t count);

enum { MOST_SCANNED = 1024 };

// Whether the next lines may go to ndgi_scan_lines instead.
static inline bool scans(const ndgi_selector *selector) {
  return selector->k == 1 && !selector->prunes && selector->position == 0;
}

// Writes the results of whole lines, which have at most MOST_SCANNED values between them.
void ndgi_scan_lines(const ndgi_selector *selector, const uint8_t *values, size_t lines,
                     int32_t *out);

// Writes `count` positions of that result, from rank `first` on.
void ndgi_write_positions(const ndgi_selector *selector, size_t first, size_t count, int32_t *out);

#endif
