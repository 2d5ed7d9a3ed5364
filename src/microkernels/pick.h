// Pick: checks indices and reads their elements in one pass, with no offsets stored in between.
#ifndef NDGI_PICK_H
#define NDGI_PICK_H

#include "../base/common.h"

enum { PICK_GROUP = 16 };

// Each point has one 32-bit index, or a pair of them. A 64-bit index is a pair whose second axis
// has size 1.
typedef struct {
  const uint8_t *data, *indices;
  uint32_t size[2], stride[2];
} ndgi_picks;

// Writes the elements of up to `count` points, in whole groups. It stops before a group that has an
// index outside its axis, and returns how many points it has done.
typedef size_t ndgi_picker(uint8_t *out, const ndgi_picks *picks, size_t count);

// NULL if elements of this width have no picker.
ndgi_picker *ndgi_picker_for(size_t width, bool pairs);

#endif
