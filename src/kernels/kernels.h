// Kernels: the ways to run a task, and the choice among them.
#ifndef NDGI_KERNELS_H
#define NDGI_KERNELS_H

#include "../plan/task.h"

// The fastest kernel that suits the task, for boxes no larger than `box`.
ndgi_kernel *ndgi_choose_kernel(const ndgi_task *task, const ndgi_box *box);

// The size of the cache that kernels could use for the bytes of a plan that gives `count` elements.
// The plan need not have ended.
int64_t ndgi_cache_bytes(const ndgi_plan *plan, int64_t count);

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

#endif
