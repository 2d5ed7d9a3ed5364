// The cases. Each draws the arguments of an operation, calls it, and checks what it gives.
#ifndef FUZZ_CASES_H
#define FUZZ_CASES_H

#include "judge.h"

typedef void fuzz_case(ndg_job *job);

fuzz_case fuzz_copy, fuzz_ties, fuzz_crowded_write, fuzz_take, fuzz_take_bytes, fuzz_take_channels,
    fuzz_take_rows, fuzz_take_list, fuzz_take_far, fuzz_compress_long, fuzz_as_strided,
    fuzz_late_culprit, fuzz_windows, fuzz_elements, fuzz_gather_nd, fuzz_count, fuzz_compress,
    fuzz_compress_broadcast, fuzz_index, fuzz_gather_slices, fuzz_order, fuzz_argwhere, fuzz_embed,
    fuzz_pool, fuzz_dot, fuzz_convert, fuzz_byte_pairs, fuzz_long_bags, fuzz_compare, fuzz_logical,
    fuzz_where, fuzz_join, fuzz_unique, fuzz_order_by, fuzz_search, fuzz_arange, fuzz_cumsum,
    fuzz_unravel, fuzz_repeats, fuzz_quantize, fuzz_nearest, fuzz_nearest_bits,
    fuzz_nearest_screened;

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

// Arguments that several operations take.

tensor *draw_x(void);
ndg_rule draw_rule(void);
int draw_axis(int rank);

// How a caller might give an axis: perhaps from the end, and perhaps wrongly.
int64_t spell_axis(int axis, int rank);

// The axis that a caller gave, or NONE if there is no such axis.
int read_axis(int64_t given, int rank);

// The size of an axis, or 1 if there is no such axis.
int64_t size_on(const tensor *t, int axis);

bool are_indices(const tensor *t);
bool are_numbers(const tensor *t);
bool is_mask(const tensor *t);

// How many entries a caller might say that a sound mask keeps: perhaps wrongly.
int64_t draw_kept(const tensor *mask);

// Adds the result's axis for a mask over `axes` axes of x, which is said to keep `kept` entries.
void add_counted_mask(gather *g, tensor *mask, int axis, int axes, int64_t kept);

// The same, and returns the count to tell the library, which may be wrong.
int64_t add_mask(gather *g, tensor *mask, int axis, int axes);

#endif
