// Totals: reductions that are carried in wider numbers than the elements of x, and rounded once.
//
// Each run of x that a write addresses has a record: how many values it has had, then a total for
// each of its elements.
#ifndef NDGI_TOTALS_H
#define NDGI_TOTALS_H

#include "../base/hash_map.h"
#include "../host/request.h"
#include "../microkernels/combine.h"

typedef struct {
  ndg_dtype dtype;
  ndg_reduction reduction;
  bool includes_self, like_pytorch;
  int64_t run;  // in bytes of x

  // Where the runs are dense in x, a record is found by its run's offset from `low`. Otherwise
  // `places` gives its number.
  int64_t low, record_bytes;
  uint64_t density;      // the records for each 2^32 bytes, rounded up
  ndgi_hash_map places;  // has no bits if they are dense
  uint8_t *records;
  int64_t capacity, used, unfinished;  // in records
} ndgi_totals;

// The same bytes, from byte `shift`, of each of some runs.
typedef struct {
  ndgi_run_list in_x;
  int64_t shift;
  ndgi_runs in_memory;
} ndgi_run_parts;

// Whether a write needs totals.
static inline bool needs_totals(ndg_dtype dtype, ndg_reduction reduction, ndg_arithmetic how) {
  return reduction == NDG_MEAN || (how == NDG_LIKE_PYTORCH && is_short_float(dtype) &&
                                   (reduction == NDG_SUM || reduction == NDG_PROD));
}

// Lays out records for up to `runs` distinct runs, which lie in the bytes [low, high) of x. The
// fields before `low` have been set. Returns the bytes that they take.
int64_t ndgi_plan_totals(ndgi_totals *totals, int64_t runs, int64_t low, int64_t high);

// Starts with no values, in that much memory.
void ndgi_start_totals(ndgi_totals *totals, uint8_t *memory);

// Adds a value to each total of the parts. A run's parts come in order. With no `values`, it stores
// the results in the parts instead, but for runs that have been finished before.
void ndgi_apply_to_totals(ndgi_totals *totals, const ndgi_run_parts *parts, const uint8_t *values);

#endif
