// Helpers for writing SIMD that WebAssembly VMs compile well.
#ifndef NDGI_SIMD_H
#define NDGI_SIMD_H

#include <wasm_simd128.h>

#include "common.h"

#define UNROLLED _Pragma("clang loop unroll(full)")
// Only for the folders that are compiled for speed. In the others it would test each lane.
#define VECTORISED _Pragma("clang loop vectorize(assume_safety)")

// VMs allocate registers poorly in a long function, so a hot loop keeps one to itself.
#define HOT static __attribute__((noinline))

// Hides a constant from the compiler. VMs keep a loaded vector in a register, but rebuild a
// constant one at each use, inside the loop.
SPECIALISED v128_t hoisted(v128_t constant) {
  const volatile v128_t hidden = constant;
  return hidden;
}

// The first 1, 2, 4, 8, 12 or 16 bytes of a vector.
SPECIALISED v128_t load_piece(const uint8_t *from, size_t piece) {
  if (piece == 12) return wasm_v128_load32_lane(from + 8, wasm_v128_load64_zero(from), 2);
  return piece == 1   ? wasm_v128_load8_splat(from)
         : piece == 2 ? wasm_v128_load16_splat(from)
         : piece == 4 ? wasm_v128_load32_zero(from)
         : piece == 8 ? wasm_v128_load64_zero(from)
                      : wasm_v128_load(from);
}

SPECIALISED void store_piece(uint8_t *to, v128_t value, size_t piece) {
  if (piece == 1) wasm_v128_store8_lane(to, value, 0);
  if (piece == 2) wasm_v128_store16_lane(to, value, 0);
  if (piece == 4) wasm_v128_store32_lane(to, value, 0);
  if (piece == 8 || piece == 12) wasm_v128_store64_lane(to, value, 0);
  if (piece == 12) wasm_v128_store32_lane(to + 8, value, 2);
  if (piece == 16) wasm_v128_store(to, value);
}

// One vector of elements of 1, 2, 4 or 8 bytes, from signed offsets.
SPECIALISED v128_t load_lanes(const uint8_t *base, const uint32_t *offsets, size_t width) {
#define LANE(bits, lane) \
  lanes = wasm_v128_load##bits##_lane(base + (int32_t)offsets[lane], lanes, lane)
#define TWO(bits, lane) LANE(bits, lane), LANE(bits, (lane) + 1)
#define FOUR(bits, lane) TWO(bits, lane), TWO(bits, (lane) + 2)
  v128_t lanes = load_piece(base + (int32_t)offsets[0], width);
  if (width == 1) LANE(8, 1), TWO(8, 2), FOUR(8, 4), FOUR(8, 8), FOUR(8, 12);
  if (width == 2) LANE(16, 1), TWO(16, 2), FOUR(16, 4);
  if (width == 4) LANE(32, 1), TWO(32, 2);
  if (width == 8) LANE(64, 1);
  return lanes;
}

#define BYTES_OF(value) hoisted(wasm_i8x16_splat((int8_t)(value)))
#define SHORTS_OF(value) hoisted(wasm_i16x8_splat((int16_t)(value)))
#define WORDS_OF(value) hoisted(wasm_i32x4_splat(value))
#define FLOATS_OF(value) hoisted(wasm_f32x4_splat(value))

#endif
