// Tensors of any layout. Each element is a function of its storage position, so the host can hold a
// tensor of any size.
#ifndef FUZZ_TENSORS_H
#define FUZZ_TENSORS_H

#include "draw.h"

// Room for the axes of any case, even one far beyond the rank limit.
enum { MOST_AXES = 5 * NDG_MAX_RANK };

typedef struct {
  int rank;
  int64_t sizes[MOST_AXES];
} shape;

typedef struct {
  ndg_tensor view;
  uint64_t seed;
  // Elements lie in [low, low + span), except for one in `outlier_odds`. A span of 0 is any bits.
  uint64_t low, span, outlier_odds;
  // If there is a list, it gives the elements that are not outliers, over and over from the offset.
  const int64_t *list;
} tensor;

// A tensor that should be ROW_MAJOR may be spoilt, like any other argument.
typedef enum { STRIDED, ROW_MAJOR } layout;

shape draw_shape(int rank);
shape shape_of(const tensor *t);
ndg_dtype draw_dtype(void);
ndg_dtype draw_index_dtype(void);
ndg_dtype draw_real_dtype(void);
tensor *draw_data(ndg_dtype dtype, const shape *s);
tensor *draw_indices(ndg_dtype dtype, const shape *s, int64_t axis_length, layout layout);
tensor *draw_mask(const shape *s, layout layout);

// Real numbers, mostly of a size whose sums stay finite, since a NaN would hide a wrong term.
tensor *draw_numbers(ndg_dtype dtype, const shape *s, layout layout);

// A tensor whose storage repeats these bits.
tensor *draw_listed(ndg_dtype dtype, const shape *s, layout layout, const int64_t *list,
                    int64_t count);

// Hands a tensor in memory to the host, or brings one from the host if it fits.
void change_holder(tensor *t);

// Changes the elements of a tensor that the host holds.
void meddle_with(tensor *t);

size_t width_of(ndg_dtype dtype);

// The product of sizes, in a type where it cannot wrap.
double count_of(const int64_t *sizes, int rank);

// Whether the view keeps the header's contract and limits.
bool is_sound(const tensor *t);
bool lies_in_storage(const tensor *t);

// Whether a sound view may be a table's ids. Generated ones must be row-major.
bool is_readable_list(const tensor *t);
int64_t length_of(const tensor *t);
int64_t distinct_length_of(const tensor *t);  // not counting broadcast copies
bool may_overlap(const tensor *t);            // false only if no two elements share a position

void unravel(int64_t ordinal, const int64_t *sizes, int rank, int64_t *coordinates);
int64_t position_at(const tensor *t, const int64_t *coordinates);
void read_elements(const tensor *t, int64_t position, int64_t count, uint8_t *out);
int64_t index_at(const tensor *t, const int64_t *coordinates);
int64_t position_in_order(const tensor *t, int64_t ordinal);
int64_t index_in_order(const tensor *t, int64_t ordinal);
bool is_true_at(const tensor *t, const int64_t *coordinates);
bool is_true_in_order(const tensor *t, int64_t ordinal);

#endif
