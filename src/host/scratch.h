// Scratch: a bump allocator, from which a job takes its buffers.
#ifndef NDGI_SCRATCH_H
#define NDGI_SCRATCH_H

#include "../base/common.h"

enum {
  CACHE_LINE = 64,
  // How far past a cache line a buffer starts if the host copies from it. A host's large arrays
  // start 16 bytes past a page, and some processors copy 16 times slower to 16 bytes past the
  // source, modulo a page.
  DELIVERY_SKEW = 32,
};

// With no memory, it measures: `bytes` falls below 0 by as much as has been asked for.
typedef struct {
  uint8_t *at;
  int64_t bytes;  // that are left
} ndgi_scratch;

// The part of some memory that starts at a cache line. `memory` may be NULL.
ndgi_scratch ndgi_scratch_in(void *memory, int64_t bytes);

// A buffer that starts at a cache line. NULL if `bytes` is 0, or more than is left.
void *ndgi_allocate(ndgi_scratch *scratch, int64_t bytes);

// The same for a buffer that the host will copy from, which starts DELIVERY_SKEW later.
void *ndgi_allocate_for_delivery(ndgi_scratch *scratch, int64_t bytes);

#endif
