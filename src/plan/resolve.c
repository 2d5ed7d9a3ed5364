#include "resolve.h"

#include "../base/simd.h"

// One index at a time: the definition of the modes.

bool ndgi_can_refuse(const ndg_rule *rule, const ndgi_operand *operand) {
  return rule->mode == NDG_RAISE || (operand->size == 0 && rule->mode != NDG_FILL);
}

int64_t ndgi_resolve(const ndg_rule *rule, const ndgi_operand *operand, int64_t index,
                     ndg_dtype dtype) {
  const bool is_signed = dtype != NDG_UINT64;
  const uint64_t size = (uint64_t)operand->size;
  if (rule->ignores && dtype != NDG_IOTA && index == rule->ignored) return FILLED;
  if (rule->from_end && is_signed && index < 0) index += operand->length;
  if ((uint64_t)index < size) return index;
  if (ndgi_can_refuse(rule, operand)) return REFUSED;

  const bool negative = is_signed && index < 0;
  const uint64_t distance = negative ? 0 - (uint64_t)index : (uint64_t)index;
  switch (rule->mode) {
    case NDG_FILL: return FILLED;
    case NDG_CLIP: return negative ? 0 : operand->size - 1;
    case NDG_WRAP: {
      const uint64_t rest = distance % size;
      return (int64_t)(negative && rest > 0 ? size - rest : rest);
    }
    case NDG_REFLECT: {
      const uint64_t period = 2 * (size - 1), rest = size > 1 ? distance % period : 0;
      return (int64_t)(rest < size ? rest : period - rest);
    }
    default: return operand->size - 1;
  }
}

// Sixteen indices at a time, with the same results.

enum { GROUP = 16, VECTORS = GROUP / 4 };

// The modes, and the slower forms of two of them for indices more than a period away.
typedef enum { RAISE, WRAP, CLIP, FILL, REFLECT, FAST, FAR_WRAP, FAR_REFLECT } method;

typedef struct {
  const int32_t *indices;
  size_t count;  // a multiple of GROUP
  const uint32_t *bases;
  uint32_t *sums;
  uint8_t *filled;
  int32_t last, period, from_end, stride;
} lanes_task;

bool ndgi_resolves_in_lanes(const ndg_rule *rule, const ndgi_operand *operand) {
  // Up to 2^30, a period of reflection fits in a lane.
  return operand->size > 0 && operand->length <= 1 << 30 && !operand->unravels && !rule->ignores;
}

SPECIALISED v128_t add_if_negative(v128_t lanes, v128_t addend) {
  return wasm_i32x4_add(lanes, wasm_v128_and(wasm_i32x4_shr(lanes, 31), addend));
}

// Takes the nearest multiple of the period from each lane. Adding 1.5 * 2^52 to a double leaves it,
// rounded, in the low word.
SPECIALISED v128_t within_half_period(v128_t lanes, v128_t period, v128_t reciprocal) {
  const v128_t rounder = wasm_f64x2_splat(0x1.8p52);
  v128_t halves[2] = {lanes, wasm_i32x4_shuffle(lanes, lanes, 2, 3, 2, 3)};
  for (int h = 0; h < 2; h++) {
    const v128_t quotient = wasm_f64x2_mul(wasm_f64x2_convert_low_i32x4(halves[h]), reciprocal);
    halves[h] = wasm_f64x2_add(quotient, rounder);
  }
  const v128_t periods = wasm_i32x4_shuffle(halves[0], halves[1], 0, 2, 4, 6);
  return wasm_i32x4_sub(lanes, wasm_i32x4_mul(periods, period));
}

// A method that cannot place an index leaves it above `last`, as an unsigned number.
SPECIALISED v128_t place(v128_t lanes, method method, v128_t last, v128_t period,
                         v128_t reciprocal) {
  if (method == FAR_WRAP || method == FAR_REFLECT) {
    lanes = within_half_period(lanes, period, reciprocal);
  }
  switch (method) {
    case RAISE: return lanes;
    case CLIP: return wasm_i32x4_min(wasm_i32x4_max(lanes, wasm_i32x4_splat(0)), last);
    case WRAP: return wasm_u32x4_min(lanes, wasm_i32x4_sub(lanes, period));
    case FAR_WRAP: return add_if_negative(lanes, period);
    case REFLECT:
    case FAR_REFLECT:
      lanes = wasm_i32x4_abs(lanes);
      return wasm_u32x4_min(lanes, wasm_i32x4_sub(period, lanes));
    default: return wasm_u32x4_min(lanes, last);
  }
}

SPECIALISED bool resolve_lanes(const lanes_task task, method method) {
  const v128_t last = wasm_i32x4_splat(task.last), period = wasm_i32x4_splat(task.period);
  const v128_t from_end = wasm_i32x4_splat(task.from_end), stride = wasm_i32x4_splat(task.stride);
  const v128_t reciprocal = wasm_f64x2_splat(1.0 / task.period);
  v128_t highest = wasm_i32x4_splat(0);

  for (size_t first = 0; first < task.count; first += GROUP) {
    v128_t sums[VECTORS], inside[VECTORS];
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) {
      const v128_t index = add_if_negative(wasm_v128_load(task.indices + first + 4 * v), from_end);
      const v128_t position = place(index, method, last, period, reciprocal);
      if (method != CLIP && method != FAST && method != FILL)
        highest = wasm_u32x4_max(highest, position);
      inside[v] = wasm_i32x4_eq(position, index);
      sums[v] = wasm_i32x4_add(wasm_v128_load(task.bases + first + 4 * v),
                               wasm_i32x4_mul(position, stride));
    }
    if (method == FILL) {
      const v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(inside[0], inside[1]),
                                                   wasm_i16x8_narrow_i32x4(inside[2], inside[3]));
      uint16_t filled;
      memcpy(&filled, task.filled + first / 8, sizeof filled);
      filled |= (uint16_t)~wasm_i8x16_bitmask(bytes);
      memcpy(task.filled + first / 8, &filled, sizeof filled);
    }
    UNROLLED
    for (size_t v = 0; v < VECTORS; v++) wasm_v128_store(task.sums + first + 4 * v, sums[v]);
  }
  return !wasm_v128_any_true(wasm_u32x4_gt(highest, last));
}

HOT bool resolve_words(const lanes_task *task, ndg_mode mode) {
  switch (mode) {
    case NDG_RAISE: return resolve_lanes(*task, RAISE);
    case NDG_CLIP: return resolve_lanes(*task, CLIP);
    case NDG_FILL: return resolve_lanes(*task, FILL);
    case NDG_WRAP: return resolve_lanes(*task, WRAP) || resolve_lanes(*task, FAR_WRAP);
    case NDG_REFLECT: return resolve_lanes(*task, REFLECT) || resolve_lanes(*task, FAR_REFLECT);
    default: return resolve_lanes(*task, FAST);
  }
}

bool ndgi_resolve_block(const ndg_rule *rule, const ndgi_operand *operand, ndgi_indices indices,
                        const uint32_t *bases, uint32_t *sums, uint8_t *filled) {
  int32_t spare[BLOCK];
  const int32_t size = (int32_t)operand->size;
  const ndg_mode mode = rule->mode == NDG_REFLECT && size == 1 ? NDG_CLIP : rule->mode;
  const lanes_task task = {
      .indices = ndgi_words(indices, spare),
      .count = (indices.count + GROUP - 1) / GROUP * GROUP,
      .bases = bases,
      .sums = sums,
      .filled = filled,
      .last = size - 1,
      .period = mode == NDG_REFLECT ? 2 * (size - 1) : size,
      .from_end = rule->from_end || mode == NDG_WRAP ? (int32_t)operand->length : 0,
      .stride = (int32_t)operand->stride,
  };
  return task.indices != NULL && resolve_words(&task, mode);
}
