#include "mask.h"

#include "simd.h"

bool ndgi_is_true(const uint8_t *at, ndg_dtype dtype) {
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

const uint8_t *ndgi_truths(const uint8_t *entries, ndg_dtype dtype, size_t count, uint8_t *spare) {
  const size_t width = dtype_bytes(dtype);
  if (width == 1) return entries;
  size_t i = 0;
  if (width == 2 || width == 4) {
    // Saturating narrowings keep whatever is not zero so.
    const int32_t signs = dtype == NDG_FLOAT32   ? INT32_MIN
                          : dtype >= NDG_FLOAT16 ? (int32_t)0x80008000
                                                 : 0;
    const v128_t value_bits = wasm_i32x4_splat(~signs);
    for (; i + 8 <= count; i += 8) {
      v128_t shorts = wasm_v128_and(wasm_v128_load(entries + i * width), value_bits);
      if (width == 4) {
        const v128_t back = wasm_v128_and(wasm_v128_load(entries + i * width + 16), value_bits);
        shorts = wasm_i16x8_narrow_i32x4(shorts, back);
      }
      wasm_v128_store64_lane(spare + i, wasm_i8x16_narrow_i16x8(shorts, shorts), 0);
    }
  }
  for (; i < count && (dtype == NDG_INT64 || dtype == NDG_UINT64); i++)
    spare[i] = ((const uint64_t *)entries)[i] != 0;
  for (; i < count; i++) spare[i] = ndgi_is_true(entries + i * width, dtype);
  return spare;
}

// A bit for each of 16 truths.
static unsigned truth_bits(const uint8_t *truths) {
  return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(truths), wasm_i8x16_splat(0))) ^ 0xffff;
}

size_t ndgi_count_true(const uint8_t *truths, size_t count) {
  const v128_t one = BYTES_OF(1);
  v128_t sums = wasm_i32x4_splat(0);
  size_t i = 0;
  for (; i + 64 <= count; i += 64) {
    v128_t ones = wasm_i8x16_splat(0);
    UNROLLED
    for (size_t v = 0; v < 64; v += 16)
      ones = wasm_i8x16_add(ones, wasm_u8x16_min(wasm_v128_load(truths + i + v), one));
    sums = wasm_i32x4_add(sums,
                          wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(ones)));
  }
  uint32_t lanes[4];
  wasm_v128_store(lanes, sums);
  size_t kept = lanes[0] + lanes[1] + lanes[2] + lanes[3];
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

SPECIALISED v128_t load_four(const uint8_t *items, size_t width) {
  return width == 4   ? wasm_v128_load(items)
         : width == 2 ? wasm_v128_load64_zero(items)
                      : wasm_v128_load32_zero(items);
}

// Packs 16 items, and returns the end of the kept ones.
SPECIALISED uint8_t *pack_sixteen(uint8_t *out, const uint8_t *items, unsigned bits, size_t width) {
  if (width == 8) {
    uint64_t held[8];
    for (size_t half = 0; half < 2; half++, items += sizeof held) {
      UNROLLED
      for (size_t k = 0; k < 8; k++) memcpy(&held[k], items + 8 * k, 8);
      UNROLLED
      for (size_t k = 0; k < 8; k++, out += (bits & 1) * width, bits >>= 1)
        memcpy(out, &held[k], 8);
    }
    return out;
  }
  v128_t packed[4];
  UNROLLED
  for (size_t k = 0; k < 4; k++) {
    const v128_t swizzle = wasm_v128_load(SWIZZLES[width / 2][bits >> 4 * k & 15]);
    packed[k] = wasm_i8x16_swizzle(load_four(items + 4 * k * width, width), swizzle);
  }
  UNROLLED
  for (size_t k = 0; k < 4; k++) {
    uint8_t *to = out + (size_t)__builtin_popcount(bits & ((1U << 4 * k) - 1)) * width;
    if (width == 4) wasm_v128_store(to, packed[k]);
    if (width == 2) wasm_v128_store64_lane(to, packed[k], 0);
    if (width == 1) wasm_v128_store32_lane(to, packed[k], 0);
  }
  return out + (size_t)__builtin_popcount(bits) * width;
}

SPECIALISED void pack(uint8_t *out, size_t capacity, const uint8_t *items, const uint8_t *truths,
                      size_t count, size_t width) {
  const uint8_t *const end = out + capacity * width;
  size_t i = 0;
  for (; i + 16 <= count && (size_t)(end - out) >= 16 * width; i += 16) {
    out = pack_sixteen(out, items + i * width, truth_bits(truths + i), width);
  }
  for (; i < count && out < end; i++) {
    memcpy(out, items + i * width, width);
    out += (truths[i] != 0) * width;
  }
}

void ndgi_pack(uint8_t *out, size_t capacity, const uint8_t *items, const uint8_t *truths,
               size_t count, size_t width) {
  switch (width) {
    case 1: pack(out, capacity, items, truths, count, 1); break;
    case 2: pack(out, capacity, items, truths, count, 2); break;
    case 4: pack(out, capacity, items, truths, count, 4); break;
    default: pack(out, capacity, items, truths, count, 8); break;
  }
}
