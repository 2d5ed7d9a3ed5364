// A task: what a kernel is given to run one box of a plan whose inputs are in memory. Routes and
// kernels meet only here.
#ifndef NDGI_TASK_H
#define NDGI_TASK_H

#include "box.h"

// What is written for each run.
typedef enum {
  BYTES,
  OFFSETS,       // its offset in the data as an int32_t, or -1 where it is filled
  WIDE_OFFSETS,  // the same as a double
  NOTHING,       // indices are only judged, and runs counted
} ndgi_yield;

typedef struct {
  const ndgi_plan *plan;
  const uint8_t *memory[MAX_STREAMS];  // what a box's origins count from
  ndgi_yield yield;
  size_t width;  // of what is written for a run

  uint32_t *methods;  // the report's

  // Memory in which a kernel keeps a table from one box to the next; NULL if it asked for none.
  void *cache;
  bool is_cached;

  // Kernels advance these.
  uint8_t *out;
  int64_t capacity;     // how many more runs may be written
  int64_t visited;      // for NOTHING: the points so far, or before the refused one
  bool fills;           // whether a run has been filled
  uint8_t *fill_flags;  // if not NULL, a byte for each run, which is set if the run is filled
  int64_t refused;      // the refused index
} ndgi_task;

// Returns NDG_OK, NDG_BAD_INDEX, or NDG_INPUT_CHANGED if a mask keeps more than the capacity.
typedef ndg_status ndgi_kernel(ndgi_task *task, const ndgi_box *box);

// The yield whose offsets can address the whole of a tensor's storage.
static inline ndgi_yield offsets_for(const ndg_tensor *tensor) {
  return has_wide_offsets(tensor) ? WIDE_OFFSETS : OFFSETS;
}

static inline const uint8_t *address_in(const ndgi_task *task, int stream, int64_t offset) {
  return task->memory[stream] + (size_t)offset;
}

// Notes that `runs` runs were written.
static inline void advance(ndgi_task *task, size_t runs) {
  if (task->yield != NOTHING) task->out += runs * task->width;
  if (task->fill_flags) task->fill_flags += runs;
  task->capacity -= (int64_t)runs;
}

#endif
