// Combine: values into the runs of x that they land on. Like the movers, these cannot fail.
#ifndef NDGI_COMBINE_H
#define NDGI_COMBINE_H

#include "../base/common.h"

// The offset of a run that is not written.
#define DROPPED UINT32_MAX

// `count` runs of `bytes` bytes, which are visited in order.
typedef struct {
  uintptr_t origin;  // the address of offset 0, which need not be in memory
  const uint32_t *offsets;
  size_t count, bytes;
  bool may_drop;
} ndgi_runs;

static inline uint8_t *run_at(const ndgi_runs *runs, uint32_t offset) {
  return (uint8_t *)(runs->origin + offset);  // NOLINT(performance-no-int-to-ptr)
}

// Whether a dtype has a reduction.
bool ndgi_reduces(ndg_dtype dtype, ndg_reduction reduction);

// Combines consecutive runs of values into those of x, for any reduction but NDG_MEAN. With
// `clamps`, a sum or a product of bytes stops at 255.
void ndgi_combine(const ndgi_runs *runs, const uint8_t *values, ndg_dtype dtype,
                  ndg_reduction reduction, bool clamps);

// Writes the element that any value leaves as that value, once they are combined.
void ndgi_write_identity(uint8_t *element, ndg_dtype dtype, ndg_reduction reduction);

#endif
