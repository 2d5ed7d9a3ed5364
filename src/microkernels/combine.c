#include "combine.h"

#include "../formats/floats.h"
#include "../formats/unpack.h"

// What is done to two vectors, lane by lane.
// clang-format off
typedef enum {
  NONE, SECOND, EITHER, BOTH, ADD_CLAMPED, MUL_CLAMPED,
  ADD_8, ADD_16, ADD_32, ADD_64, ADD_F32, ADD_F64,
  MUL_8, MUL_16, MUL_32, MUL_64, MUL_F32, MUL_F64,
  MIN_I8, MIN_U8, MIN_I16, MIN_U16, MIN_I32, MIN_U32, MIN_I64, MIN_U64, MIN_F32, MIN_F64,
  MAX_I8, MAX_U8, MAX_I16, MAX_U16, MAX_I32, MAX_U32, MAX_I64, MAX_U64, MAX_F32, MAX_F64,
} operation;

// The 16-bit floats are combined as float32.
static const uint8_t OPERATIONS[NDG_OPAQUE][NDG_REPLACE] = {
    //                   sum      mean     max      min      prod
    [NDG_BOOL]       = {EITHER,  NONE,    EITHER,  BOTH,    BOTH},
    [NDG_INT8]       = {ADD_8,   ADD_8,   MAX_I8,  MIN_I8,  MUL_8},
    [NDG_UINT8]      = {ADD_8,   ADD_8,   MAX_U8,  MIN_U8,  MUL_8},
    [NDG_INT16]      = {ADD_16,  ADD_16,  MAX_I16, MIN_I16, MUL_16},
    [NDG_UINT16]     = {ADD_16,  ADD_16,  MAX_U16, MIN_U16, MUL_16},
    [NDG_INT32]      = {ADD_32,  ADD_32,  MAX_I32, MIN_I32, MUL_32},
    [NDG_UINT32]     = {ADD_32,  ADD_32,  MAX_U32, MIN_U32, MUL_32},
    [NDG_INT64]      = {ADD_64,  ADD_64,  MAX_I64, MIN_I64, MUL_64},
    [NDG_UINT64]     = {ADD_64,  ADD_64,  MAX_U64, MIN_U64, MUL_64},
    [NDG_FLOAT16]    = {ADD_F32, ADD_F32, MAX_F32, MIN_F32, MUL_F32},
    [NDG_BFLOAT16]   = {ADD_F32, ADD_F32, MAX_F32, MIN_F32, MUL_F32},
    [NDG_FLOAT32]    = {ADD_F32, ADD_F32, MAX_F32, MIN_F32, MUL_F32},
    [NDG_FLOAT64]    = {ADD_F64, ADD_F64, MAX_F64, MIN_F64, MUL_F64},
    [NDG_COMPLEX64]  = {ADD_F32},
    [NDG_COMPLEX128] = {ADD_F64},
};
// clang-format on

bool ndgi_reduces(ndg_dtype dtype, ndg_reduction reduction) {
  if ((unsigned)dtype >= NDG_OPAQUE || (unsigned)reduction > NDG_REPLACE) return false;
  return reduction == NDG_REPLACE || OPERATIONS[dtype][reduction] != NONE;
}

SPECIALISED v128_t pick_64(v128_t a, v128_t b, bool is_signed, bool greater) {
  const v128_t flip = wasm_i64x2_splat(is_signed ? 0 : INT64_MIN);
  const v128_t a_is_greater = wasm_i64x2_gt(wasm_v128_xor(a, flip), wasm_v128_xor(b, flip));
  return greater ? wasm_v128_bitselect(a, b, a_is_greater)
                 : wasm_v128_bitselect(b, a, a_is_greater);
}

SPECIALISED v128_t multiply_bytes(v128_t a, v128_t b) {
  const v128_t odd = wasm_i16x8_mul(wasm_u16x8_shr(a, 8), wasm_u16x8_shr(b, 8));
  return wasm_v128_bitselect(wasm_i16x8_mul(a, b), wasm_i16x8_shl(odd, 8), wasm_i16x8_splat(255));
}

SPECIALISED v128_t multiply_clamped(v128_t a, v128_t b) {
  const v128_t most = wasm_i16x8_splat(255);
  const v128_t low = wasm_i16x8_mul(wasm_u16x8_extend_low_u8x16(a), wasm_u16x8_extend_low_u8x16(b));
  const v128_t high =
      wasm_i16x8_mul(wasm_u16x8_extend_high_u8x16(a), wasm_u16x8_extend_high_u8x16(b));
  return wasm_u8x16_narrow_i16x8(wasm_u16x8_min(low, most), wasm_u16x8_min(high, most));
}

// The second operand, or zero where the first is NaN. Of two NaNs a processor keeps the one that
// the compiler happened to put first.
SPECIALISED v128_t unless_nan(v128_t a, v128_t b, bool is_double) {
  return wasm_v128_and(b, is_double ? wasm_f64x2_eq(a, a) : wasm_f32x4_eq(a, a));
}

SPECIALISED v128_t operate(v128_t a, v128_t b, operation op) {
  switch (op) {
    case EITHER: return wasm_u8x16_min(wasm_v128_or(a, b), wasm_i8x16_splat(1));
    case BOTH: return wasm_u8x16_min(wasm_u8x16_min(a, b), wasm_i8x16_splat(1));
    case ADD_CLAMPED: return wasm_u8x16_add_sat(a, b);
    case MUL_CLAMPED: return multiply_clamped(a, b);
    case ADD_8: return wasm_i8x16_add(a, b);
    case ADD_16: return wasm_i16x8_add(a, b);
    case ADD_32: return wasm_i32x4_add(a, b);
    case ADD_64: return wasm_i64x2_add(a, b);
    case ADD_F32: return wasm_f32x4_add(a, unless_nan(a, b, false));
    case ADD_F64: return wasm_f64x2_add(a, unless_nan(a, b, true));
    case MUL_8: return multiply_bytes(a, b);
    case MUL_16: return wasm_i16x8_mul(a, b);
    case MUL_32: return wasm_i32x4_mul(a, b);
    case MUL_64: return wasm_i64x2_mul(a, b);
    case MUL_F32: return wasm_f32x4_mul(a, unless_nan(a, b, false));
    case MUL_F64: return wasm_f64x2_mul(a, unless_nan(a, b, true));
    case MIN_I8: return wasm_i8x16_min(a, b);
    case MIN_U8: return wasm_u8x16_min(a, b);
    case MIN_I16: return wasm_i16x8_min(a, b);
    case MIN_U16: return wasm_u16x8_min(a, b);
    case MIN_I32: return wasm_i32x4_min(a, b);
    case MIN_U32: return wasm_u32x4_min(a, b);
    case MIN_I64: return pick_64(a, b, true, false);
    case MIN_U64: return pick_64(a, b, false, false);
    case MIN_F32: return wasm_f32x4_min(a, b);
    case MIN_F64: return wasm_f64x2_min(a, b);
    case MAX_I8: return wasm_i8x16_max(a, b);
    case MAX_U8: return wasm_u8x16_max(a, b);
    case MAX_I16: return wasm_i16x8_max(a, b);
    case MAX_U16: return wasm_u16x8_max(a, b);
    case MAX_I32: return wasm_i32x4_max(a, b);
    case MAX_U32: return wasm_u32x4_max(a, b);
    case MAX_I64: return pick_64(a, b, true, true);
    case MAX_U64: return pick_64(a, b, false, true);
    case MAX_F32: return wasm_f32x4_max(a, b);
    case MAX_F64: return wasm_f64x2_max(a, b);
    default: return b;
  }
}

SPECIALISED void combine_piece(uint8_t *to, const uint8_t *from, size_t piece, operation op) {
  store_piece(to, operate(load_piece(to, piece), load_piece(from, piece), op), piece);
}

enum { BATCH = 8 };

// For runs that are one piece.
SPECIALISED void combine_pieces(ndgi_runs runs, const uint8_t *values, size_t piece, operation op) {
  const uint32_t *offset = runs.offsets, *const end = offset + runs.count;
  // A batch is loaded whole before its first store, since a store may hold up later loads.
  for (const uint32_t *last = offset + (runs.may_drop ? 0 : runs.count / BATCH * BATCH);
       offset < last; offset += BATCH, values += BATCH * piece) {
    uint8_t *to[BATCH];
    v128_t held[BATCH];
    UNROLLED
    for (size_t k = 0; k < BATCH; k++) {
      to[k] = run_at(&runs, offset[k]);
      held[k] = load_piece(values + k * piece, piece);
    }
    UNROLLED
    for (size_t k = 0; k < BATCH; k++) {
      store_piece(to[k], operate(load_piece(to[k], piece), held[k], op), piece);
    }
  }
  for (; offset < end; offset++, values += piece) {
    if (*offset != DROPPED) combine_piece(run_at(&runs, *offset), values, piece, op);
  }
}

// For runs of any multiple of four bytes.
SPECIALISED void combine_rows(ndgi_runs runs, const uint8_t *values, operation op) {
  for (size_t i = 0; i < runs.count; i++, values += runs.bytes) {
    if (runs.offsets[i] == DROPPED) continue;
    uint8_t *to = run_at(&runs, runs.offsets[i]);
    // As for the movers, memory.copy repays its call on a wide row.
    if (op == SECOND && runs.bytes > 512) {
      memcpy(to, values, runs.bytes);
      continue;
    }
    size_t at = 0;
    for (; at + 64 <= runs.bytes; at += 64) {
      v128_t held[4];
      UNROLLED
      for (size_t v = 0; v < 4; v++)
        held[v] =
            operate(wasm_v128_load(to + at + 16 * v), wasm_v128_load(values + at + 16 * v), op);
      UNROLLED
      for (size_t v = 0; v < 4; v++) wasm_v128_store(to + at + 16 * v, held[v]);
    }
    for (; at + 16 <= runs.bytes; at += 16) combine_piece(to + at, values + at, 16, op);
    if (runs.bytes & 8) combine_piece(to + at, values + at, 8, op);
    if (runs.bytes & 4) combine_piece(to + runs.bytes - 4, values + runs.bytes - 4, 4, op);
  }
}

SPECIALISED bool has_nan(const uint8_t *batch, size_t width) {
  v128_t found = wasm_i32x4_splat(0);
  UNROLLED
  for (size_t at = 0; at < BATCH * width; at += 16) {
    const v128_t lanes = wasm_v128_load(batch + at);
    found =
        wasm_v128_or(found, width == 8 ? wasm_f64x2_ne(lanes, lanes) : wasm_f32x4_ne(lanes, lanes));
  }
  return wasm_v128_any_true(found);
}

// For runs that are one number, which scalar instructions combine in fewer steps. They leave a
// batch that has a NaN, and all after it, to `operate`.
SPECIALISED void combine_numbers(ndgi_runs runs, const uint8_t *values, size_t width,
                                 operation op) {
  const uint32_t *offset = runs.offsets, *const end = offset + runs.count;
  for (const uint32_t *last = offset + (runs.may_drop ? 0 : runs.count / BATCH * BATCH);
       offset < last; offset += BATCH, values += BATCH * width) {
    if ((op == ADD_F32 || op == ADD_F64) && has_nan(values, width)) break;
    UNROLLED
    for (size_t k = 0; k < BATCH; k++) {
      void *to = run_at(&runs, offset[k]);
      if (op == SECOND) memcpy(to, values + k * width, width);
      if (op == ADD_32) *(uint32_t *)to += ((const uint32_t *)values)[k];
      if (op == ADD_F32) *(float *)to += ((const float *)values)[k];
      if (op == ADD_F64) *(double *)to += ((const double *)values)[k];
    }
  }
  for (; offset < end; offset++, values += width) {
    if (*offset != DROPPED) combine_piece(run_at(&runs, *offset), values, width, op);
  }
}

#define COMBINER(name, body) \
  HOT void name(const ndgi_runs *runs, const uint8_t *values) { body; }

COMBINER(replace_1, combine_numbers(*runs, values, 1, SECOND))
COMBINER(replace_2, combine_numbers(*runs, values, 2, SECOND))
COMBINER(replace_4, combine_numbers(*runs, values, 4, SECOND))
COMBINER(replace_8, combine_numbers(*runs, values, 8, SECOND))
COMBINER(replace_rows, combine_rows(*runs, values, SECOND))
COMBINER(add_words, combine_numbers(*runs, values, 4, ADD_32))
COMBINER(add_floats, combine_numbers(*runs, values, 4, ADD_F32))
COMBINER(add_points, combine_pieces(*runs, values, 12, ADD_F32))
COMBINER(add_float_rows, combine_rows(*runs, values, ADD_F32))
COMBINER(add_doubles, combine_numbers(*runs, values, 8, ADD_F64))
COMBINER(add_double_rows, combine_rows(*runs, values, ADD_F64))

// The tuned code. A width of 0 stands for any multiple of four.
static const struct {
  uint8_t op, bytes;
  void (*combine)(const ndgi_runs *runs, const uint8_t *values);
} TUNED[] = {
    {SECOND, 1, replace_1},    {SECOND, 2, replace_2},        {SECOND, 4, replace_4},
    {SECOND, 8, replace_8},    {SECOND, 0, replace_rows},     {ADD_32, 4, add_words},
    {ADD_F32, 4, add_floats},  {ADD_F32, 12, add_points},     {ADD_F32, 0, add_float_rows},
    {ADD_F64, 8, add_doubles}, {ADD_F64, 0, add_double_rows},
};

SPECIALISED void combine_each(ndgi_runs runs, const uint8_t *values, size_t width, operation op) {
  for (size_t i = 0; i < runs.count; i++, values += width) {
    if (runs.offsets[i] != DROPPED)
      combine_piece(run_at(&runs, runs.offsets[i]), values, width, op);
  }
}

// For the other common reductions of single numbers. Returns false for a rare one.
HOT bool combine_singles(const ndgi_runs *runs, const uint8_t *values, operation op) {
#define SINGLE(op, width)                   \
  case op:                                  \
    combine_each(*runs, values, width, op); \
    return true
#define EXTREMES(type, width) \
  SINGLE(MIN_##type, width);  \
  SINGLE(MAX_##type, width)
  switch (op) {
    SINGLE(ADD_CLAMPED, 1);
    SINGLE(ADD_8, 1);
    SINGLE(ADD_16, 2);
    SINGLE(ADD_64, 8);
    SINGLE(MUL_F32, 4);
    SINGLE(MUL_F64, 8);
    EXTREMES(U8, 1);
    EXTREMES(I16, 2);
    EXTREMES(U16, 2);
    EXTREMES(I32, 4);
    EXTREMES(U32, 4);
    EXTREMES(F32, 4);
    EXTREMES(F64, 8);
    default: return false;
  }
}

// The general path: each run in the largest pieces that fit, or a 16-bit float at a time.
HOT void combine_any(const ndgi_runs *runs, const uint8_t *values, operation op, ndg_dtype dtype) {
  const bool widens = op != SECOND && is_short_float(dtype);
  const size_t bytes = runs->bytes;
  for (size_t i = 0; i < runs->count; i++, values += bytes) {
    if (runs->offsets[i] == DROPPED) continue;
    uint8_t *to = run_at(runs, runs->offsets[i]);
    for (size_t at = 0, piece; at < bytes; at += piece) {
      piece = widens ? 2 : (size_t)1 << (31 - __builtin_clz((unsigned)min_size(bytes - at, 16)));
      const v128_t a = widens ? wasm_f32x4_splat(ndgi_load_short_float(to + at, dtype))
                              : load_piece(to + at, piece);
      const v128_t b = widens ? wasm_f32x4_splat(ndgi_load_short_float(values + at, dtype))
                              : load_piece(values + at, piece);
      const v128_t result = operate(a, b, op);
      if (widens) ndgi_store_float(to + at, wasm_f32x4_extract_lane(result, 0), dtype);
      if (!widens) store_piece(to + at, result, piece);
    }
  }
}

void ndgi_combine(const ndgi_runs *runs, const uint8_t *values, ndg_dtype dtype,
                  ndg_reduction reduction, bool clamps) {
  operation op = reduction == NDG_REPLACE ? SECOND : OPERATIONS[dtype][reduction];
  if (clamps) op = op == ADD_8 ? ADD_CLAMPED : op == MUL_8 ? MUL_CLAMPED : op;
  const bool may_be_tuned = op == SECOND || !is_short_float(dtype);
  for (size_t i = 0; may_be_tuned && i < sizeof TUNED / sizeof *TUNED; i++) {
    const bool fits = TUNED[i].bytes ? TUNED[i].bytes == runs->bytes : runs->bytes % 4 == 0;
    if (TUNED[i].op != op || !fits) continue;
    TUNED[i].combine(runs, values);
    return;
  }
  const bool is_single = may_be_tuned && runs->bytes == dtype_bytes(dtype) && dtype < NDG_COMPLEX64;
  if (!is_single || !combine_singles(runs, values, op)) combine_any(runs, values, op, dtype);
}
