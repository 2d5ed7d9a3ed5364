// Kernels: the ways to run one box of a plan whose inputs are in memory.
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

  // Room for the byte table's 65,536 pairs, which last from one box to the next once it has them.
  uint16_t *pairs;
  bool has_pairs;

  // Kernels advance these.
  uint8_t *out;
  int64_t room;     // how many more runs may be written
  int64_t visited;  // for NOTHING: the points so far, or before the refused one
  bool fills;       // whether a run has been filled
  uint8_t *marks;   // if not NULL, a byte for each run, which is set where the run is filled
  int64_t refused;  // the refused index
} ndgi_task;

// Returns NDG_OK, NDG_BAD_INDEX, or NDG_INPUT_CHANGED if a mask keeps more than there is room for.
typedef ndg_status ndgi_kernel(ndgi_task *task, const ndgi_box *box);

// The fastest kernel that suits the task, for boxes no larger than `box`.
ndgi_kernel *ndgi_choose(const ndgi_task *task, const ndgi_box *box);

// A point at a time, in 64-bit arithmetic. Suits every task.
ndgi_kernel ndgi_run_points;

// For a short axis under many rows: one shuffle of 16 bytes serves several rows.
ndgi_kernel ndgi_run_swizzles;
bool ndgi_swizzles_suit(const ndgi_task *task, const ndgi_box *box);

// For many one-byte indices into a table of bytes.
ndgi_kernel ndgi_run_byte_table;
bool ndgi_byte_table_suits(const ndgi_task *task, const ndgi_box *box);

// For one list of indices, for as long as they are inside the axis.
ndgi_kernel ndgi_run_inside;
bool ndgi_inside_suits(const ndgi_task *task, const ndgi_box *box);

// A block at a time: resolves in SIMD, then moves.
ndgi_kernel ndgi_run_blocks;
bool ndgi_blocks_suit(const ndgi_task *task, const ndgi_box *box);

static inline const uint8_t *address_in(const ndgi_task *task, int stream, int64_t offset) {
  return task->memory[stream] + (size_t)offset;
}

// Notes that `runs` runs were written.
static inline void advance(ndgi_task *task, size_t runs) {
  if (task->yield != NOTHING) task->out += runs * task->width;
  if (task->marks) task->marks += runs;
  task->room -= (int64_t)runs;
}

#endif
