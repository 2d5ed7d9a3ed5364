// Move: offsets to bytes. Movers are named by byte width, not dtype, and cannot fail.
#ifndef NDGI_MOVE_H
#define NDGI_MOVE_H

#include "../base/common.h"

// Copies `width` bytes from each of `count` signed offsets from `base`, one after another, to
// `out`. Touches no other byte.
typedef void ndgi_mover(uint8_t *out, const uint8_t *base, const uint32_t *offsets, size_t count,
                        size_t width);

ndgi_mover *ndgi_mover_for(size_t width);

// Overwrites, with the repeating 16-byte `fill`, those of `count` runs whose bit is set in
// `filled`. Returns whether there was one.
bool ndgi_fill_runs(uint8_t *out, const uint64_t *filled, size_t count, size_t width,
                    const uint8_t *fill);

#endif
