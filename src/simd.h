// Helpers for writing SIMD that engines compile well.
#ifndef NDG_SIMD_H
#define NDG_SIMD_H

#include <wasm_simd128.h>

#include "common.h"

#define UNROLLED _Pragma("clang loop unroll(full)")
#define VECTORISED _Pragma("clang loop vectorize(assume_safety)")

// Engines allocate registers poorly in a long function, so a hot loop keeps one to itself.
#define HOT static __attribute__((noinline))

// Hides a constant from the compiler. Engines keep a loaded vector in a register, but rebuild a
// constant one at each use, inside the loop.
SPECIALISED v128_t hoisted(v128_t constant) {
  const volatile v128_t hidden = constant;
  return hidden;
}

#define BYTES_OF(value) hoisted(wasm_i8x16_splat((int8_t)(value)))
#define SHORTS_OF(value) hoisted(wasm_i16x8_splat((int16_t)(value)))
#define WORDS_OF(value) hoisted(wasm_i32x4_splat(value))
#define FLOATS_OF(value) hoisted(wasm_f32x4_splat(value))

#endif
