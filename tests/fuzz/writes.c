#include "writes.h"

#include <string.h>

#include "conversions.h"

// A shape that broadcasts to the result, perhaps with more axes.
static shape draw_values_shape(const shape *result) {
  const bool is_scalar = one_in(3), is_whole = one_in(2);
  shape s = {.rank = is_whole ? result->rank : (int)draw_below(result->rank + 3)};
  for (int a = s.rank - 1, r = result->rank - 1; a >= 0; a--, r--)
    s.sizes[a] = r < 0 || is_scalar || (!is_whole && one_in(3)) ? 1 : result->sizes[r];
  return s;
}

static tensor *draw_values(ndg_dtype dtype, const shape *s) {
  if (dtype > NDG_FLOAT64) return draw_data(dtype, s);
  if (!one_in(dtype == NDG_BOOL ? 1 : 4)) return draw_numbers(dtype, s, STRIDED);
  // Zeros of both signs, extremes, NaNs and infinities, which chance seldom gives.
  static const uint64_t infinities[NDG_FLOAT64 + 1] = {[NDG_FLOAT16] = 0x7c00,
                                                       [NDG_BFLOAT16] = 0x7f80,
                                                       [NDG_FLOAT32] = 0x7f800000,
                                                       [NDG_FLOAT64] = 0x7ff0000000000000};
  const uint64_t sign = UINT64_C(1) << (8 * width_of(dtype) - 1);
  const uint64_t edges[] = {0, sign, 1, sign - 1, infinities[dtype], sign | infinities[dtype]};
  const int64_t count = 1 + draw_below(7);
  int64_t *list = allocate((size_t)count * sizeof *list);
  for (int64_t i = 0; i < count; i++) list[i] = (int64_t)edges[draw_below(COUNT_OF(edges))];
  return draw_listed(dtype, s, STRIDED, list, count);
}

// Now and then one that does not exist, or that the dtype does not have.
static ndg_arithmetic arithmetic_for(ndg_dtype dtype, int64_t percentile) {
  if (percentile == 0) return (ndg_arithmetic)(NDG_LIKE_PYTORCH + 1);
  if (percentile < (dtype == NDG_UINT8 ? 50 : 2)) return NDG_CLAMPING;
  return percentile % 2 ? NDG_LIKE_PYTORCH : NDG_WRAPPING;
}

static method method_of(const scatter *s) {
  const ndg_dtype dtype = s->gather->x->view.dtype;
  return (method){dtype, s->reduction, s->arithmetic, s->values->view.dtype != dtype};
}

scatter draw_scatter(const gather *g) {
  const shape values_shape = draw_values_shape(&g->result);
  const ndg_dtype dtype = g->x->view.dtype;
  const bool converts = dtype <= NDG_FLOAT64 && (g->converts_to != NONE || draw_aside(5) == 0);
  scatter s = {.gather = g,
               .values = converts ? draw_convertible(draw_real_dtype(), &values_shape, dtype)
                                  : draw_values(dtype, &values_shape)};
  s.reduction = (ndg_reduction)spoil(one_in(3)   ? NDG_REPLACE
                                     : one_in(4) ? NDG_SUM
                                                 : draw_below(NDG_REPLACE));
  const int64_t choices = draw_below(200);
  s.includes_self = choices % 2 == 0;
  s.arithmetic = arithmetic_for(g->x->view.dtype, choices / 2);
  s.exact = one_in(3);
  return s;
}

ndg_status status_of_scatter(const scatter *s) {
  const ndg_tensor *values = &s->values->view;
  const shape *result = &s->gather->result;
  const ndg_dtype dtype = s->gather->x->view.dtype;
  const bool are_real = (unsigned)values->dtype <= NDG_FLOAT64 && dtype <= NDG_FLOAT64;
  if (!is_sound(s->values) || (values->dtype != dtype && !are_real) || !is_allowed(method_of(s)))
    return NDG_BAD_ARGUMENT;
  for (int a = values->rank - 1, r = result->rank - 1; a >= 0; a--, r--) {
    if (values->shape[a] != 1 && (r < 0 || values->shape[a] != result->sizes[r]))
      return NDG_VALUES_MISMATCH;
  }
  return NDG_OK;
}

static void read_value(const scatter *s, const int64_t *result_at, uint8_t *out) {
  const ndg_tensor *values = &s->values->view;
  int64_t at[NDG_MAX_RANK];
  for (int a = values->rank - 1, r = s->gather->result.rank - 1; a >= 0; a--, r--)
    at[a] = values->shape[a] == 1 ? 0 : result_at[r];
  const ndg_dtype dtype = s->gather->x->view.dtype;
  if (values->dtype == dtype) read_elements(s->values, position_at(s->values, at), 1, out);
  if (values->dtype != dtype)
    CHECK(convert_element(s->values, position_at(s->values, at), dtype, out));
}

// The row-major ordinal of the first value that does not fit, or NONE. Sets its storage position.
static int64_t find_misfit(const scatter *s, int64_t *position) {
  const ndg_tensor *values = &s->values->view;
  const ndg_dtype dtype = s->gather->x->view.dtype;
  for (int64_t i = 0; values->dtype != dtype && i < length_of(s->values); i++) {
    int64_t at[NDG_MAX_RANK];
    uint8_t element[8];
    unravel(i, values->shape, values->rank, at);
    *position = position_at(s->values, at);
    if (!convert_element(s->values, *position, dtype, element)) return i;
  }
  return NONE;
}

bool judge_values(const scatter *s, ndg_status ended, const ndg_bad_value *bad) {
  int64_t position = 0;
  const int64_t ordinal = find_misfit(s, &position);
  CHECK((ended == NDG_BAD_VALUE) == (ordinal != NONE));
  if (ordinal != NONE) check_bad_value(bad, s->values, position, ordinal);
  return ordinal == NONE;
}

const outcome *expect_scatter(const scatter *s, ledger *l) {
  const gather *g = s->gather;
  ndg_culprit culprit;
  int64_t misfit = 0;
  const bool fails = find_culprit(g, &culprit) || find_misfit(s, &misfit) != NONE;
  const int64_t count = fails ? 0 : (int64_t)count_of(g->result.sizes, g->result.rank);
  open_ledger(l, count, s->exact && g->x->view.storage == NULL);
  const size_t bytes = (size_t)l->slots * sizeof(outcome);
  outcome *outcomes = memset(allocate(bytes), 0, bytes);
  for (int64_t i = 0; i < count; i++) {
    int64_t at[NDG_MAX_RANK];
    unravel(i, g->result.sizes, g->result.rank, at);
    const int64_t position = source_of(g, at);
    if (position == FILLED) continue;
    const int64_t slot = address(l, position);
    if (outcomes[slot].count == 0 && s->includes_self)
      apply_value(&outcomes[slot], l->entries[slot].bytes, method_of(s));
    uint8_t value[16];
    read_value(s, at, value);
    apply_value(&outcomes[slot], value, method_of(s));
  }
  return outcomes;
}

void check_scatter(const scatter *s, ledger *l, const outcome *outcomes) {
  const ndg_tensor *x = &l->x->view;
  if (x->storage) store_elements(l, 0, x->length, x->storage);
  for (int64_t slot = 0; slot < l->slots; slot++) {
    if (l->entries[slot].is_used)
      check_outcome(&outcomes[slot], l->entries[slot].bytes, method_of(s));
  }
}
