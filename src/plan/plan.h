// The plan: the one form that every operation is lowered to.
//
// Nested loops walk the result in row-major order. Each stream (the data, a mask, an index tensor)
// has a byte offset that is affine in the loop counters. At each point of the loops, the operands
// read their indices and add to the data's offset, and one run of bytes lies there. The plan does
// not say which way the bytes travel.
#ifndef NDGI_PLAN_H
#define NDGI_PLAN_H

#include "tensor.h"

enum {
  MAX_LOOPS = 2 * NDG_MAX_RANK,  // the result's axes, and those of a mask
  MAX_OPERANDS = NDG_MAX_RANK,
  DATA = 0,  // the first stream; then the mask, if there is one; then the index tensors
  MASK = 1,
  MAX_STREAMS = 2 + MAX_OPERANDS,
};

typedef struct {
  const ndg_tensor *tensor;
  int64_t origin;     // the offset where every loop counter is 0
  int64_t low, high;  // from an offset, the bytes that may be touched are [low, high)
  int64_t step[MAX_LOOPS];
  int8_t walks[MAX_LOOPS];  // the tensor's axis for each loop, or -1; stale once loops are merged
} ndgi_stream;

// One index of a tuple, and the axis of the data that it moves along.
typedef struct {
  int stream;
  int64_t shift;   // from the stream's offset to this index, in bytes
  int tuple_axis;  // the axis of the index tensor that holds the tuple, or -1
  int component;   // the coordinate on that axis
  int axis, axes;  // it addresses `axes` axes of the data as one, starting at `axis`
  bool flattened;  // the user sees the data as 1-D
  bool unravels;   // the axes have no common stride, so a position is split into coordinates
  int64_t length;  // added to a negative index
  int64_t size;    // valid positions are [0, size)
  int64_t stride;  // in bytes
} ndgi_operand;

typedef struct {
  ndg_rule rule;
  uint8_t fill[16];  // the rule's fill value, repeated
  int loops, streams, operands;
  bool masked;      // points where the MASK stream holds zero are left out
  bool whole_runs;  // two runs must be the same bytes or apart, so overlapping windows are not runs
  int64_t run;      // in bytes
  int64_t extent[MAX_LOOPS];
  ndgi_operand operand[MAX_OPERANDS];
  ndg_tensor generated;  // indices that the lowering made up, if any
  ndgi_stream *stream;   // the plan's owner provides as many as it may have
} ndgi_plan;

// Whether a loop leaves every index and mask where it is.
static inline bool moves_only_data(const ndgi_plan *plan, int loop) {
  for (int s = DATA + 1; s < plan->streams; s++) {
    if (plan->stream[s].step[loop] != 0) return false;
  }
  return true;
}

// Begins a plan, whose `stream` is set, with no loops.
// Every tensor in a plan has passed ndgi_check_tensor.
void ndgi_plan_begin(ndgi_plan *plan, const ndg_tensor *data, const ndg_rule *rule);

// Adds a stream, before any loop, and returns its number.
int ndgi_add_stream(ndgi_plan *plan, const ndg_tensor *tensor);

// Adds an innermost loop, in which nothing moves yet.
void ndgi_add_loop(ndgi_plan *plan, int64_t extent);

// Makes the innermost loop walk `axis` of the streams [first_stream, end_stream). An axis of size 1
// broadcasts.
void ndgi_walk(ndgi_plan *plan, int first_stream, int end_stream, int axis);

// Adds an operand that reads `stream` and addresses `axes` axes of the data as one.
ndgi_operand *ndgi_add_operand(ndgi_plan *plan, int stream, int axis, int axes);

// Replaces generated indices by strides wherever the rule keeps their spacing, so that an integer
// or a view costs no resolving.
void ndgi_fold(ndgi_plan *plan);

// Ends a plan in which no loop is empty: merges loops where it can, and lengthens the run.
void ndgi_plan_end(ndgi_plan *plan);

// The byte offset of an operand's valid position.
int64_t ndgi_offset_of(const ndgi_plan *plan, const ndgi_operand *operand, int64_t position);

#endif
