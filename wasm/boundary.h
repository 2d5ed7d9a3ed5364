// The boundary between C and JavaScript: this header, with the library's own. The module exports
// their functions, but for those in src/job/standalone.c, and tools/boundary.js writes
// js/generated/boundary.js from them, so that no number, order or offset is repeated by hand.
//
// JavaScript names each argument and field, in camel case, and gives it in this form:
//
//   const ndg_tensor *            a view, or null
//   a pointer, then `int count`   an array, whose length is the count
//   const int64_t *               as an argument, an integer or null; as a field, an array
//   a struct, or const struct *   an object
//   ndg_index_bits                a bigint
//   ndg_job *                     nothing: it is the arena's
//
// A function that returns a const struct * gives an object whose getters read the fields.
#ifndef NDG_BOUNDARY_H
#define NDG_BOUNDARY_H

#include "../src/ndgather.h"

#pragma GCC visibility push(default)

enum {
  // Enough for the most tensors that a call can have, at the highest rank, and as much again.
  NDG_MESSAGE_BYTES = 256 << 10,
  // No allocation takes more of the heap than its size and this.
  NDG_BLOCK_OVERHEAD = 192,
};

// An arena is one instance of the module, in a memory that never grows.
typedef struct {
  ndg_job *job;
  void *message;  // NDG_MESSAGE_BYTES, where the binding writes a call's arguments
  void *heap;     // from here to the end of the memory
} ndg_arena;

// Lays out the instance's memory, which must be all zeros past the module's own data. Call it once.
const ndg_arena *ndg_open_arena(void);

// Returns memory from the heap, aligned to 64 bytes, or NULL if no free block is large enough.
void *ndg_allocate(int64_t bytes, bool zeroed);

void ndg_release(void *address);

#pragma GCC visibility pop

#endif
