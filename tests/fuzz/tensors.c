#include "tensors.h"

#include <string.h>

// In elements. A table may be larger, so that one of the widest rows fits.
enum { MOST_IN_MEMORY = 1 << 17, MOST_NUMBERS_IN_MEMORY = 1 << 20 };

size_t width_of(ndg_dtype dtype) {
  static const size_t widths[] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, 8, 16};
  return (unsigned)dtype < NDG_OPAQUE ? widths[dtype] : 1;
}

double count_of(const int64_t *sizes, int rank) {
  double count = 1;
  for (int a = 0; a < rank; a++) {
    if (sizes[a] == 0) return 0;
    count *= (double)sizes[a];
  }
  return count;
}

// Wraps where the shape is unsound.
static int64_t row_major_stride(const ndg_tensor *view, int axis) {
  uint64_t stride = 1;
  for (int a = axis + 1; a < view->rank; a++) stride *= (uint64_t)view->shape[a];
  return (int64_t)stride;
}

static int64_t stride_of(const ndg_tensor *view, int axis) {
  return view->strides ? view->strides[axis] : row_major_stride(view, axis);
}

// How far the view reaches from its offset, downwards or upwards.
static __int128 reach(const ndg_tensor *view, bool downwards) {
  __int128 sum = 0;
  for (int a = 0; a < view->rank; a++) {
    const int64_t size = view->shape[a], stride = stride_of(view, a);
    if (size > 0 && size <= NDG_MAX_SIZE && (stride < 0) == downwards)
      sum += (__int128)(size - 1) * stride;
  }
  return sum;
}

static bool lies_within(const ndg_tensor *view, int64_t low, int64_t end) {
  return count_of(view->shape, view->rank) == 0 ||
         (view->offset + reach(view, true) >= low && view->offset + reach(view, false) < end);
}

bool lies_in_storage(const tensor *t) { return lies_within(&t->view, 0, t->view.length); }

bool is_sound(const tensor *t) {
  const ndg_tensor *view = &t->view;
  if ((unsigned)view->dtype > NDG_IOTA || (unsigned)view->rank > NDG_MAX_RANK) return false;
  for (int a = 0; a < view->rank; a++) {
    if (view->shape[a] < 0 || view->shape[a] > NDG_MAX_SIZE) return false;
  }
  const double count = count_of(view->shape, view->rank);
  if (count > (double)NDG_MAX_SIZE || !lies_within(view, -NDG_MAX_SIZE, NDG_MAX_SIZE + 1))
    return false;
  return count == 0 || view->dtype == NDG_IOTA ||
         (lies_in_storage(t) && view->length <= NDG_MAX_SIZE / (int64_t)width_of(view->dtype));
}

int64_t length_of(const tensor *t) { return (int64_t)count_of(t->view.shape, t->view.rank); }

int64_t distinct_length_of(const tensor *t) {
  int64_t length = length_of(t);
  for (int a = 0; a < t->view.rank && length > 0; a++) {
    if (stride_of(&t->view, a) == 0) length /= t->view.shape[a];
  }
  return length;
}

bool is_readable_list(const tensor *t) {
  const ndg_tensor *view = &t->view;
  if (view->dtype != NDG_IOTA) return true;
  for (int a = 0; a < view->rank && length_of(t) > 0; a++) {
    const int64_t inner = (int64_t)count_of(view->shape + a + 1, view->rank - a - 1);
    if (view->shape[a] > 1 && stride_of(view, a) != inner) return false;
  }
  return true;
}

bool may_overlap(const tensor *t) {
  const ndg_tensor *view = &t->view;
  for (int a = 0; a < view->rank && length_of(t) > 0; a++) {
    if (view->shape[a] == 1) continue;
    // Each stride must step over all that the shorter ones reach.
    int64_t reached = 0;
    for (int b = 0; b < view->rank; b++) {
      if (b != a && view->shape[b] > 1 && llabs(stride_of(view, b)) <= llabs(stride_of(view, a)))
        reached += (view->shape[b] - 1) * llabs(stride_of(view, b));
    }
    if (llabs(stride_of(view, a)) <= reached) return true;
  }
  return false;
}

void unravel(int64_t ordinal, const int64_t *sizes, int rank, int64_t *coordinates) {
  for (int a = rank - 1; a >= 0; ordinal /= sizes[a--]) coordinates[a] = ordinal % sizes[a];
}

int64_t position_at(const tensor *t, const int64_t *coordinates) {
  int64_t position = t->view.offset;
  for (int a = 0; a < t->view.rank; a++) position += coordinates[a] * stride_of(&t->view, a);
  return position;
}

static uint64_t word_at(const tensor *t, int64_t position) {
  const uint64_t bits = scramble(t->seed + (uint64_t)position);
  if (t->span == 0) return bits;
  if (scramble(bits) % t->outlier_odds == 0) return (uint64_t)edge_value(bits);
  if (t->list) return (uint64_t)t->list[((uint64_t)position - (uint64_t)t->view.offset) % t->span];
  return t->low + bits % t->span;
}

void meddle_with(tensor *t) {
  t->seed = scramble(t->seed);
  if (t->list) t->outlier_odds = 2 * t->span;
}

void read_elements(const tensor *t, int64_t position, int64_t count, uint8_t *out) {
  const size_t width = width_of(t->view.dtype);
  for (int64_t p = position; p < position + count; p++, out += width) {
    const uint64_t words[2] = {word_at(t, p), width > 8 ? word_at(t, ~p) : 0};
    memcpy(out, words, width);
  }
}

int64_t index_at(const tensor *t, const int64_t *coordinates) {
  const int64_t position = position_at(t, coordinates);
  const uint64_t word = word_at(t, position);
  switch (t->view.dtype) {
    case NDG_IOTA: return position;
    case NDG_INT8: return (int8_t)word;
    case NDG_UINT8: return (uint8_t)word;
    case NDG_INT16: return (int16_t)word;
    case NDG_UINT16: return (uint16_t)word;
    case NDG_INT32: return (int32_t)word;
    case NDG_UINT32: return (uint32_t)word;
    default: return (int64_t)word;
  }
}

int64_t position_in_order(const tensor *t, int64_t ordinal) {
  int64_t at[NDG_MAX_RANK];
  unravel(ordinal, t->view.shape, t->view.rank, at);
  return position_at(t, at);
}

int64_t index_in_order(const tensor *t, int64_t ordinal) {
  int64_t at[NDG_MAX_RANK];
  unravel(ordinal, t->view.shape, t->view.rank, at);
  return index_at(t, at);
}

bool is_true_at(const tensor *t, const int64_t *coordinates) {
  const ndg_dtype dtype = t->view.dtype;
  const size_t width = width_of(dtype);
  uint8_t bytes[16] = {0};
  read_elements(t, position_at(t, coordinates), 1, bytes);
  if (dtype >= NDG_FLOAT16) bytes[width - 1] &= 0x7f;  // the sign of a zero
  if (dtype >= NDG_COMPLEX64) bytes[width / 2 - 1] &= 0x7f;
  return memcmp(bytes, (uint8_t[16]){0}, width) != 0;
}

bool is_true_in_order(const tensor *t, int64_t ordinal) {
  int64_t at[NDG_MAX_RANK];
  unravel(ordinal, t->view.shape, t->view.rank, at);
  return is_true_at(t, at);
}

shape draw_shape(int rank) {
  shape s = {.rank = rank};
  for (int a = 0; a < rank; a++) s.sizes[a] = draw_size();
  return s;
}

shape shape_of(const tensor *t) {
  shape s = {.rank = t->view.rank};
  for (int a = 0; a < s.rank; a++) s.sizes[a] = t->view.shape[a];
  return s;
}

ndg_dtype draw_dtype(void) { return one_in(8) ? NDG_IOTA : (ndg_dtype)draw_below(NDG_IOTA); }

ndg_dtype draw_index_dtype(void) {
  return one_in(8) ? NDG_IOTA : (ndg_dtype)(NDG_INT8 + draw_below(NDG_UINT64));
}

ndg_dtype draw_real_dtype(void) { return (ndg_dtype)draw_below(NDG_FLOAT64 + 1); }

// Row-major, or else perhaps transposed, with gaps, reversals, broadcasts and overlaps.
static void draw_strides(const int64_t *sizes, int rank, bool row_major, int64_t *strides) {
  const bool transposed = !row_major && one_in(3);
  uint64_t next = 1;
  for (int i = 0; i < rank; i++) {
    const int a = transposed ? i : rank - 1 - i;
    if (!row_major && one_in(4))
      next *= one_in(12) ? UINT64_C(1) << draw_below(36) : 2 + draw_bits() % 2;
    strides[a] = (int64_t)(!row_major && one_in(4) ? 0 - next : next);
    if (!row_major && one_in(5)) {
      strides[a] = one_in(2) ? 0 : draw_below(9) - 4;
    } else {
      next *= (uint64_t)sizes[a];
    }
    if (!row_major) strides[a] = spoil(strides[a]);
  }
}

static void bring_into_memory(tensor *t, int64_t most_in_memory) {
  ndg_tensor *view = &t->view;
  if (view->dtype == NDG_IOTA || view->length < 0 || view->length >= most_in_memory) return;
  uint8_t *storage = allocate((size_t)view->length * width_of(view->dtype));
  read_elements(t, 0, view->length, storage);
  view->storage = storage;
}

void change_holder(tensor *t) {
  if (t->view.storage) {
    t->view.storage = NULL;
  } else {
    bring_into_memory(t, MOST_NUMBERS_IN_MEMORY);
  }
}

static tensor *lay_out(tensor t, ndg_dtype dtype, const shape *s, layout layout,
                       int64_t most_in_memory) {
  const int spoilt_rank = (int)spoil(s->rank),
            rank = spoilt_rank <= NDG_MAX_RANK + 1 ? spoilt_rank : s->rank;
  const size_t bytes = rank > 0 ? (size_t)rank * sizeof(int64_t) : 0;
  int64_t *sizes = copy_of(s->sizes, bytes), *strides = allocate(bytes);
  for (int a = 0; a < rank; a++) sizes[a] = spoil(sizes[a]);
  draw_strides(sizes, rank, layout == ROW_MAJOR ? spoil(0) == 0 : one_in(2), strides);

  ndg_tensor *view = &t.view;
  *view = (ndg_tensor){
      .dtype = (ndg_dtype)spoil(dtype), .rank = rank, .shape = sizes, .strides = strides};
  view->offset = spoil((int64_t)((one_in(8) ? draw_below(20) : 0) - reach(view, true)));
  view->length =
      spoil(count_of(sizes, rank) == 0 ? 0 : (int64_t)(view->offset + reach(view, false) + 1));

  bool needs_strides = draw_aside(2) == 0;
  for (int a = 0; a < rank; a++) needs_strides |= strides[a] != row_major_stride(view, a);
  if (!needs_strides) view->strides = NULL;

  t.seed = scramble(draw_bits());
  if (one_in(2)) bring_into_memory(&t, most_in_memory);
  return copy_of(&t, sizeof t);
}

tensor *draw_data(ndg_dtype dtype, const shape *s) {
  return lay_out((tensor){.span = 0}, dtype, s, STRIDED, MOST_IN_MEMORY);
}

tensor *draw_numbers(ndg_dtype dtype, const shape *s, layout layout) {
  // The bits of 1/8 and of 8.
  static const uint64_t bounds[NDG_FLOAT64 + 1][2] = {
      [NDG_FLOAT16] = {0x3000, 0x4800},
      [NDG_BFLOAT16] = {0x3e00, 0x4100},
      [NDG_FLOAT32] = {0x3e000000, 0x41000000},
      [NDG_FLOAT64] = {0x3fc0000000000000, 0x4020000000000000}};
  const uint64_t sign = (uint64_t)one_in(2) << (8 * width_of(dtype) - 1);
  tensor values = {.low = sign | bounds[dtype][0],
                   .span = one_in(4) ? 0 : bounds[dtype][1] - bounds[dtype][0],
                   .outlier_odds = UINT64_C(16) << draw_below(20)};
  // Floats whose squares overflow or vanish, and vectors of zeros.
  if (one_in(8)) values.low = draw_bits();
  if (one_in(12)) values.low = sign, values.span = 1;
  return lay_out(values, dtype, s, layout, MOST_NUMBERS_IN_MEMORY);
}

tensor *draw_listed(ndg_dtype dtype, const shape *s, layout layout, const int64_t *list,
                    int64_t count) {
  const tensor values = {.list = list, .span = (uint64_t)count, .outlier_odds = UINT64_MAX};
  return lay_out(values, dtype, s, layout, MOST_NUMBERS_IN_MEMORY);
}

tensor *draw_indices(ndg_dtype dtype, const shape *s, int64_t axis_length, layout layout) {
  const uint64_t periods = one_in(2) ? 0 : 1 + one_in(3) * (draw_bits() % 4);
  const uint64_t below = periods * (uint64_t)axis_length;
  const tensor values = {.low = 0 - below,
                         .span = periods ? 2 * below + one_in(4) : (uint64_t)axis_length,
                         .outlier_odds = one_in(3) ? UINT64_C(1) << draw_below(14) : UINT64_MAX};
  tensor *t = lay_out(values, dtype, s, layout, MOST_IN_MEMORY);
  if (dtype == NDG_IOTA && one_in(2))
    t->view.offset = (int64_t)((uint64_t)t->view.offset + word_at(t, 0));
  return t;
}

tensor *draw_mask(const shape *s, layout layout) {
  const tensor values = {.span = draw_bits() % 3, .outlier_odds = UINT64_C(1) << draw_below(8)};
  return lay_out(values, one_in(2) ? NDG_BOOL : (ndg_dtype)draw_below(NDG_OPAQUE), s, layout,
                 MOST_IN_MEMORY);
}
