// The cost model. To reach runs of a tensor that the host holds, a job either has the span that
// contains them copied into its slab, or has the host move just the runs. Every job asks here which
// is cheaper, so every constant of that choice is in this file or in cost.c.
#ifndef NDGI_COST_H
#define NDGI_COST_H

#include "../base/common.h"

enum {
  // From this width, a gathered run never passes through a tile: the host moves it for less.
  WIDE_RUN = 3072,
  // From this width, the host copies a run about as fast as a kernel does. So a run that would only
  // pass through memory, on its way to the host, is left to the host.
  DIRECT_COPY_RUN = 1024,
  // A result up to this size passes through anyway, which saves the host from setting up its loop.
  SMALL_RESULT = 16 << 10,
};

// What is done with the runs.
typedef enum {
  LOAD,     // read where they land
  GATHER,   // copied to a result: by the host at once, or from a span by a kernel
  REPLACE,  // overwritten
  UPDATE,   // read, combined with values and written back
} ndgi_access;

typedef struct {
  ndgi_access access;
  int64_t runs, run;    // how many, and the bytes of each
  int64_t span;         // in bytes
  double spans;         // how many such spans it takes to cover the runs
  bool spares_judging;  // with the span copied, a write needs no first pass over its indices
} ndgi_transfer;

typedef enum {
  MOVE_RUNS,
  COPY_SPAN,
  BORROW_SLAB,  // the span is too large for the slab, but would repay a larger one
} ndgi_way;

ndgi_way ndgi_cheapest_way(const ndgi_transfer *transfer, int64_t slab_bytes);

// Whether to copy the `whole` span of a gather once, rather than that of each of its `tiles`.
bool ndgi_prefers_whole(const ndgi_transfer *whole, const ndgi_transfer *tiles);

#endif
