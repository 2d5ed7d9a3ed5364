// Resolve: indices to positions. This is the only code that knows what the modes mean.
#ifndef NDGI_RESOLVE_H
#define NDGI_RESOLVE_H

#include "../base/indices.h"
#include "plan.h"

enum {
  BLOCK = 1024,  // the most indices resolved at once; the buffers in use then stay within 16 KB
  FILLED = -1,
  REFUSED = -2,
};

// Whether the rule can refuse an index of this operand.
bool ndgi_can_refuse(const ndg_rule *rule, const ndgi_operand *operand);

// The position that an index reads, or FILLED, or REFUSED. Exact for every index and size.
int64_t ndgi_resolve(const ndg_rule *rule, const ndgi_operand *operand, int64_t index,
                     ndg_dtype dtype);

// The same, with no call for an index that is inside its axis.
static inline int64_t ndgi_resolve_quickly(const ndg_rule *rule, const ndgi_operand *operand,
                                           int64_t index, ndg_dtype dtype) {
  const bool inside = (uint64_t)index < (uint64_t)operand->size && !rule->ignores;
  return inside ? index : ndgi_resolve(rule, operand, index, dtype);
}

// Whether ndgi_resolve_block serves this operand.
bool ndgi_resolves_in_lanes(const ndg_rule *rule, const ndgi_operand *operand);

// Sets sums[i] = bases[i] + position * stride, modulo 2^32, for up to BLOCK indices. A filled index
// gets some valid position, and its bit set in `filled`. All three arrays have BLOCK entries.
// Returns false, with `sums` unusable, if any index is refused or does not fit in an int32_t: such
// a block is for ndgi_resolve.
bool ndgi_resolve_block(const ndg_rule *rule, const ndgi_operand *operand, ndgi_indices indices,
                        const uint32_t *bases, uint32_t *sums, uint8_t *filled);

#endif
