#include "mask.h"

#include <string.h>

#include "simd.h"

bool ndg_is_true(const uint8_t *at, ndg_dtype dtype) {
  const uint64_t *words = (const uint64_t *)(const void *)at;
  switch (dtype) {
    case NDG_INT16:
    case NDG_UINT16: return *(const uint16_t *)at != 0;
    case NDG_FLOAT16:
    case NDG_BFLOAT16: return (*(const uint16_t *)at & 0x7fff) != 0;
    case NDG_INT32:
    case NDG_UINT32: return *(const uint32_t *)at != 0;
    case NDG_FLOAT32: return *(const float *)at != 0;
    case NDG_COMPLEX64: return ((const float *)at)[0] != 0 || ((const float *)at)[1] != 0;
    case NDG_INT64:
    case NDG_UINT64: return words[0] != 0;
    case NDG_FLOAT64: return words[0] << 1 != 0;
    case NDG_COMPLEX128: return (words[0] | words[1]) << 1 != 0;
    default: return *at != 0;
  }
}

const uint8_t *ndg_truths(const uint8_t *entries, ndg_dtype dtype, size_t count, uint8_t *spare) {
  const size_t width = dtype_bytes(dtype);
  if (width == 1) return entries;
  for (size_t i = 0; i < count; i++) spare[i] = ndg_is_true(entries + i * width, dtype);
  return spare;
}

// A bit for each of 16 truths.
static unsigned truth_bits(const uint8_t *truths) {
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(truths), wasm_i8x16_splat(0))) ^ 0xffff;
}

size_t ndg_count_true(const uint8_t *truths, size_t count) {
  size_t kept = 0, i = 0;
  for (; i + 16 <= count; i += 16) kept += (size_t)__builtin_popcount(truth_bits(truths + i));
  for (; i < count; i++) kept += truths[i] != 0;
  return kept;
}

// For each set of four items, the swizzle that brings its members to the front.
#define ITEM_1(i) (i)
#define ITEM_2(i) 2 * (i), 2 * (i) + 1
#define ITEM_4(i) ITEM_2(2 * (i)), ITEM_2(2 * (i) + 1)
// clang-format off
#define SUBSETS(I) {                                                                              \
    {0},    {I(0)},       {I(1)},       {I(0), I(1)},       {I(2)},       {I(0), I(2)},           \
    {I(1), I(2)},         {I(0), I(1), I(2)},               {I(3)},       {I(0), I(3)},           \
    {I(1), I(3)},         {I(0), I(1), I(3)},               {I(2), I(3)}, {I(0), I(2), I(3)},     \
    {I(1), I(2), I(3)},   {I(0), I(1), I(2), I(3)}}
// clang-format on
static _Alignas(16) const uint8_t SWIZZLES[3][16][16] = {SUBSETS(ITEM_1), SUBSETS(ITEM_2),
                                                         SUBSETS(ITEM_4)};

// Packs four items, or one of 8 bytes, and returns the end of the kept ones.
SPECIALISED uint8_t *pack_few(uint8_t *out, const uint8_t *items, unsigned bits, size_t width) {
  if (width == 8) {
    memcpy(out, items, 8);
    return out + (bits & 1) * width;
  }
  const v128_t four = width == 4   ? wasm_v128_load(items)
                      : width == 2 ? wasm_v128_load64_zero(items)
                                   : wasm_v128_load32_zero(items);
  const v128_t packed = wasm_i8x16_swizzle(four, wasm_v128_load(SWIZZLES[width / 2][bits & 15]));
  if (width == 4) wasm_v128_store(out, packed);
  if (width == 2) wasm_v128_store64_lane(out, packed, 0);
  if (width == 1) wasm_v128_store32_lane(out, packed, 0);
  return out + (size_t)__builtin_popcount(bits & 15) * width;
}

SPECIALISED void pack(uint8_t *out, size_t room, const uint8_t *items, const uint8_t *truths,
                      size_t count, size_t width) {
  const uint8_t *const end = out + room * width;
  size_t i = 0;
  for (; i + 16 <= count && (size_t)(end - out) >= 16 * width; i += 16) {
    const unsigned bits = truth_bits(truths + i);
    UNROLLED
    for (size_t k = 0; k < 16; k += width == 8 ? 1 : 4) {
      out = pack_few(out, items + (i + k) * width, bits >> k, width);
    }
  }
  for (; i < count && out < end; i++) {
    memcpy(out, items + i * width, width);
    out += (truths[i] != 0) * width;
  }
}

void ndg_pack(uint8_t *out, size_t room, const uint8_t *items, const uint8_t *truths, size_t count,
              size_t width) {
  switch (width) {
    case 1: pack(out, room, items, truths, count, 1); break;
    case 2: pack(out, room, items, truths, count, 2); break;
    case 4: pack(out, room, items, truths, count, 4); break;
    default: pack(out, room, items, truths, count, 8); break;
  }
}
