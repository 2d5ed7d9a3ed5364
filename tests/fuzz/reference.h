// What a gather should give, worked out an element at a time from coordinates.
#ifndef FUZZ_REFERENCE_H
#define FUZZ_REFERENCE_H

#include "tensors.h"

// Elements that the reference will visit in a tensor or a result.
#define MOST_VISITS (1 << 17)

// Each axis of a tensor follows an axis of the result, or none.
enum { NONE = -1 };

// Indices, or a mask, that pick a position on `axes` axes of x.
typedef struct {
  tensor *from;
  int follows[MOST_AXES];
  int tuple_axis, component;
  int axis, axes;
  bool flattened;
  int64_t window;
  const int64_t *trues;      // for a mask: the ordinals of its true entries
  const tensor *only_where;  // if not NULL, an index is not judged where this is zero
} pick;

typedef struct {
  bool valid;       // whether the arguments should be accepted
  bool miscounted;  // the library is told a wrong count for the mask
  bool mask_fits;   // it has the shape of its axes, so no entry needs judging
  bool converts;    // to the dtype that the result is checked as
  int converts_to;  // that dtype if the case has chosen it, or else NONE
  tensor *x, *mask;
  ndg_rule rule;
  shape result;
  int follows[MOST_AXES];
  int64_t start[MOST_AXES], step[MOST_AXES];  // of each axis of x
  int picks;
  pick pick[NDG_MAX_RANK];
} gather;

// Begins with a 0-d result.
void begin_gather(gather *g, tensor *x, const ndg_rule *rule);

// Adds an axis to the result, which `x_axis` follows unless it is NONE, and returns its number.
int add_axis(gather *g, int64_t size, int x_axis);
void add_x_axes(gather *g, int first, int end);
pick *add_pick(gather *g, tensor *from, int axis, int axes);

// Makes an axis of every pick's tensor follow an axis of the result.
void follow(gather *g, int axis, int result_axis);

// Lists the true entries of a sound mask, or returns NULL if it is too large to visit.
const int64_t *find_trues(const tensor *mask, int64_t *count);

ndg_dtype result_dtype(const gather *g);

enum { FILLED = -1, REFUSED = -2 };

// The position on the pick's axes that an index reads, or one of the two above.
int64_t resolve(const gather *g, const pick *p, int64_t given);

// False if no index is refused.
bool find_culprit(const gather *g, ndg_culprit *culprit);

// These three are for a gather with no culprit.

// The storage position that an element of the result comes from, or FILLED.
int64_t source_of(const gather *g, const int64_t *result_at);

void check_result(const gather *g, ndg_dtype dtype, const uint8_t *result);

// Checks that some value of the result does not fit `dtype`, and that the first is reported.
void check_first_misfit(const gather *g, ndg_dtype dtype, const ndg_bad_value *bad);

#endif
