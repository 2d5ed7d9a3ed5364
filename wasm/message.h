// Arguments and replies pass through one array of doubles, which hold every size exactly.
#ifndef NDG_MESSAGE_H
#define NDG_MESSAGE_H

#include <emscripten/emscripten.h>

#include "../src/ndgather.h"

enum {
  MAX_TENSORS = 1 + 2 * NDG_MAX_ITEMS,
  MESSAGE_LENGTH = MAX_TENSORS * (5 + 2 * NDG_MAX_RANK) + 512,
};

extern double message[MESSAGE_LENGTH];

static inline double address_of(const void *pointer) { return (double)(uintptr_t)pointer; }

#endif
