#include "indices.h"

#include "simd.h"

int64_t ndgi_read_index(const uint8_t *at, ndg_dtype dtype) {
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

// Converts 16 indices of 8 or 16 bits.
SPECIALISED void widen(const uint8_t *at, ndg_dtype dtype, v128_t words[4]) {
  UNROLLED
  for (size_t h = 0; h < 2; h++) {
    const v128_t shorts = dtype == NDG_INT8    ? wasm_i16x8_load8x8(at + 8 * h)
                          : dtype == NDG_UINT8 ? wasm_u16x8_load8x8(at + 8 * h)
                                               : wasm_v128_load(at + 16 * h);
    const bool is_signed = dtype != NDG_UINT16;
    words[2 * h] =
        is_signed ? wasm_i32x4_extend_low_i16x8(shorts) : wasm_u32x4_extend_low_u16x8(shorts);
    words[2 * h + 1] =
        is_signed ? wasm_i32x4_extend_high_i16x8(shorts) : wasm_u32x4_extend_high_u16x8(shorts);
  }
}

// Converts the first `count` indices, a multiple of 16. NDG_INT32 stands for every other word.
// Returns whether each fitted.
SPECIALISED bool convert(const uint8_t *at, ndg_dtype dtype, size_t count, int32_t *out) {
  const size_t step = dtype >= NDG_INT32 ? 8 : dtype_bytes(dtype);
  v128_t lost = wasm_i32x4_splat(0);
  for (const int32_t *end = out + count; out < end; out += 16, at += 16 * step) {
    v128_t words[4];
    if (step < 8) widen(at, dtype, words);
    UNROLLED
    for (size_t v = 0; v < 4 && step == 8; v++) {
      const v128_t front = wasm_v128_load(at + 32 * v);
      if (dtype == NDG_INT32) {
        // The second load ends on the last index.
        words[v] = wasm_i32x4_shuffle(front, wasm_v128_load(at + 32 * v + 12), 0, 2, 5, 7);
        continue;
      }
      const v128_t back = wasm_v128_load(at + 32 * v + 16);
      words[v] = wasm_i32x4_shuffle(front, back, 0, 2, 4, 6);
      const v128_t high = wasm_i32x4_shuffle(front, back, 1, 3, 5, 7);
      lost = wasm_v128_or(lost, wasm_v128_xor(high, wasm_i32x4_shr(words[v], 31)));
    }
    UNROLLED
    for (size_t v = 0; v < 4; v++) wasm_v128_store(out + 4 * v, words[v]);
  }
  return !wasm_v128_any_true(lost);
}

HOT bool convert_whole(ndgi_indices indices, size_t count, int32_t *out) {
  switch (indices.dtype) {
    case NDG_INT8: return convert(indices.first, NDG_INT8, count, out);
    case NDG_UINT8: return convert(indices.first, NDG_UINT8, count, out);
    case NDG_INT16: return convert(indices.first, NDG_INT16, count, out);
    case NDG_UINT16: return convert(indices.first, NDG_UINT16, count, out);
    case NDG_INT64:
    case NDG_UINT64: return convert(indices.first, NDG_INT64, count, out);
    default:
      if (indices.step == 8) return convert(indices.first, NDG_INT32, count, out);
      memcpy(out, indices.first, count * sizeof *out);
      return true;
  }
}

static bool has_negative(const int32_t *words, size_t count) {
  v128_t bits = wasm_i32x4_splat(0);
  for (size_t i = 0; i < count; i += 4) bits = wasm_v128_or(bits, wasm_v128_load(words + i));
  return wasm_i32x4_bitmask(bits) != 0;
}

const int32_t *ndgi_words(ndgi_indices indices, int32_t *spare) {
  const size_t whole = indices.count / 16 * 16;
  const int32_t *words = (const int32_t *)indices.first;
  if (indices.step != 4 || whole < indices.count) {
    words = spare;
    if (!convert_whole(indices, whole, spare)) return NULL;
    for (size_t i = whole; i < whole + 16 && whole < indices.count; i++) {
      const int64_t index =
          i < indices.count ? ndgi_read_index(indices.first + i * indices.step, indices.dtype) : 0;
      if (index < INT32_MIN || index > INT32_MAX) return NULL;
      spare[i] = (int32_t)index;
    }
  }
  const bool is_unsigned = indices.dtype == NDG_UINT32 || indices.dtype == NDG_UINT64;
  return is_unsigned && has_negative(words, indices.count) ? NULL : words;
}
