#include "resolve.h"

#include <string.h>
#include <wasm_simd128.h>

// One index at a time: the definition of the modes.

bool ndg_can_refuse(const ndg_rule *rule, const ndg_operand *operand) {
  return rule->mode == NDG_RAISE || (operand->size == 0 && rule->mode != NDG_FILL);
}

int64_t ndg_read_index(const uint8_t *at, ndg_dtype dtype) {
  switch (dtype) {
    case NDG_INT8: return *(const int8_t *)at;
    case NDG_UINT8: return *at;
    case NDG_INT16: return *(const int16_t *)at;
    case NDG_UINT16: return *(const uint16_t *)at;
    case NDG_INT32: return *(const int32_t *)at;
    case NDG_UINT32: return *(const uint32_t *)at;
    default: return *(const int64_t *)at;
  }
}

int64_t ndg_resolve(const ndg_rule *rule, const ndg_operand *operand, int64_t index,
                    ndg_dtype dtype) {
  const bool is_signed = dtype != NDG_UINT64;
  const uint64_t size = (uint64_t)operand->size;
  if (rule->ignores && dtype != NDG_IOTA && index == rule->ignored) return FILLED;
  if (rule->from_end && is_signed && index < 0) index += operand->length;
  if ((uint64_t)index < size) return index;
  if (ndg_can_refuse(rule, operand)) return REFUSED;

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

// Eight indices at a time, with the same results.

enum { GROUP = 8 };

typedef enum { WORDS, EVERY_OTHER_WORD, DOUBLE_WORDS } layout;

// The modes, and the slower forms of two of them for indices more than a period away.
typedef enum { RAISE, WRAP, CLIP, FILL, REFLECT, FAST, FAR_WRAP, FAR_REFLECT } method;

typedef struct {
  const uint8_t *indices;
  size_t count;  // a multiple of GROUP
  const uint32_t *bases;
  uint32_t *sums;
  uint8_t *filled;
  int32_t last, period, from_end, stride;
} lanes_task;

bool ndg_resolves_in_lanes(const ndg_rule *rule, const ndg_operand *operand) {
  // Up to 2^30, a period of reflection fits in a lane.
  return operand->size > 0 && operand->length <= 1 << 30 && !operand->unravels && !rule->ignores;
}

// Loads four indices, and sets bits of `lost` if narrowing changed one.
SPECIALISED v128_t load_lanes(const uint8_t *at, layout layout, v128_t *lost) {
  const v128_t front = wasm_v128_load(at);
  if (layout == WORDS) return front;
  if (layout == EVERY_OTHER_WORD) {
    return wasm_i32x4_shuffle(front, wasm_v128_load(at + 12), 0, 2, 5, 7);  // ends on the last one
  }
  const v128_t back = wasm_v128_load(at + 16);
  const v128_t low = wasm_i32x4_shuffle(front, back, 0, 2, 4, 6);
  const v128_t high = wasm_i32x4_shuffle(front, back, 1, 3, 5, 7);
  *lost = wasm_v128_or(*lost, wasm_v128_xor(high, wasm_i32x4_shr(low, 31)));
  return low;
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

SPECIALISED bool resolve_lanes(const lanes_task task, layout layout, method method) {
  const v128_t last = wasm_i32x4_splat(task.last), period = wasm_i32x4_splat(task.period);
  const v128_t from_end = wasm_i32x4_splat(task.from_end), stride = wasm_i32x4_splat(task.stride);
  const v128_t reciprocal = wasm_f64x2_splat(1.0 / task.period);
  const size_t step = layout == WORDS ? 4 : 8;
  v128_t lost = wasm_i32x4_splat(0), highest = lost;

  for (size_t group = 0; group < task.count; group += GROUP) {
    unsigned filled = 0;
    for (size_t half = 0; half < GROUP; half += 4) {
      const size_t i = group + half;
      const v128_t given = load_lanes(task.indices + i * step, layout, &lost);
      const v128_t index = add_if_negative(given, from_end);
      const v128_t position = place(index, method, last, period, reciprocal);
      if (method == FILL) {
        filled |= wasm_i32x4_bitmask(wasm_i32x4_eq(position, index)) << half;
      } else if (method != CLIP && method != FAST) {
        highest = wasm_u32x4_max(highest, position);
      }
      const v128_t offset = wasm_i32x4_mul(position, stride);
      wasm_v128_store(task.sums + i, wasm_i32x4_add(wasm_v128_load(task.bases + i), offset));
    }
    if (method == FILL) task.filled[group / GROUP] |= (uint8_t)~filled;
  }
  return !wasm_v128_any_true(wasm_v128_or(lost, wasm_u32x4_gt(highest, last)));
}

SPECIALISED bool resolve_layout(const lanes_task *task, layout layout, ndg_mode mode) {
  switch (mode) {
    case NDG_RAISE: return resolve_lanes(*task, layout, RAISE);
    case NDG_CLIP: return resolve_lanes(*task, layout, CLIP);
    case NDG_FILL: return resolve_lanes(*task, layout, FILL);
    case NDG_WRAP:
      return resolve_lanes(*task, layout, WRAP) || resolve_lanes(*task, layout, FAR_WRAP);
    case NDG_REFLECT:
      return resolve_lanes(*task, layout, REFLECT) || resolve_lanes(*task, layout, FAR_REFLECT);
    default: return resolve_lanes(*task, layout, FAST);
  }
}

static bool resolve_words(const lanes_task *task, ndg_mode mode) {
  return resolve_layout(task, WORDS, mode);
}

static bool resolve_every_other_word(const lanes_task *task, ndg_mode mode) {
  return resolve_layout(task, EVERY_OTHER_WORD, mode);
}

static bool resolve_double_words(const lanes_task *task, ndg_mode mode) {
  return resolve_layout(task, DOUBLE_WORDS, mode);
}

SPECIALISED void widen_from(ndg_dtype dtype, ndg_indices indices, int32_t *restrict words) {
  for (size_t i = 0; i < indices.count; i++) {
    words[i] = (int32_t)ndg_read_index(indices.first + i * dtype_bytes(dtype), dtype);
  }
}

static void widen(ndg_indices indices, int32_t *words) {
  switch (indices.dtype) {
    case NDG_INT8: widen_from(NDG_INT8, indices, words); break;
    case NDG_UINT8: widen_from(NDG_UINT8, indices, words); break;
    case NDG_INT16: widen_from(NDG_INT16, indices, words); break;
    default: widen_from(NDG_UINT16, indices, words); break;
  }
}

// Whether unsigned indices would be misread as negative.
static bool has_top_bit(ndg_indices indices) {
  const int32_t *words = (const int32_t *)indices.first;
  int32_t bits = 0;
  for (size_t i = 0; i < indices.count * indices.step / 4; i++) bits |= words[i];
  return bits < 0;
}

bool ndg_resolve_block(const ndg_rule *rule, const ndg_operand *operand, ndg_indices indices,
                       const uint32_t *bases, uint32_t *sums, uint8_t *filled) {
  int32_t words[BLOCK];
  if (indices.step < 4) {
    widen(indices, words);
    indices = (ndg_indices){(const uint8_t *)words, NDG_INT32, 4, indices.count};
  }
  if ((indices.dtype == NDG_UINT32 || indices.dtype == NDG_UINT64) && has_top_bit(indices)) {
    return false;
  }

  const size_t width = dtype_bytes(indices.dtype);
  bool (*const resolve)(const lanes_task *, ndg_mode) = width == 8 ? resolve_double_words
                                                        : indices.step == 4
                                                            ? resolve_words
                                                            : resolve_every_other_word;
  const int32_t size = (int32_t)operand->size;
  const ndg_mode mode = rule->mode == NDG_REFLECT && size == 1 ? NDG_CLIP : rule->mode;
  const size_t whole = indices.count / GROUP * GROUP, rest = indices.count - whole;
  lanes_task task = {
      .indices = indices.first,
      .count = whole,
      .bases = bases,
      .sums = sums,
      .filled = filled,
      .last = size - 1,
      .period = mode == NDG_REFLECT ? 2 * (size - 1) : size,
      .from_end = rule->from_end || mode == NDG_WRAP ? (int32_t)operand->length : 0,
      .stride = (int32_t)operand->stride,
  };
  if (!resolve(&task, mode)) return false;
  if (rest == 0) return true;

  // The last few are padded with index 0, which is valid, so that nothing is read past them.
  uint8_t padded[GROUP * 8] = {0};
  memcpy(padded, indices.first + whole * indices.step, (rest - 1) * indices.step + width);
  task.indices = padded;
  task.count = GROUP;
  task.bases += whole;
  task.sums += whole;
  task.filled += whole / GROUP;
  return resolve(&task, mode);
}
