#include "where.h"

#include "../base/simd.h"

// The swizzle that gives each byte of a vector the truth of its element.
static v128_t owners_of_bytes(size_t width) {
  const v128_t lanes = wasm_i8x16_make(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  return wasm_u8x16_shr(lanes, (unsigned)__builtin_ctzl(width));
}

void ndgi_blend_where(uint8_t *out, const uint8_t *truths, size_t count, size_t width,
                      const uint8_t *chosen, const uint8_t *other) {
  const v128_t owners = owners_of_bytes(width), zero = BYTES_OF(0);
  size_t at = 0;
  for (size_t i = 0; i + 16 <= count; i += 16 / width, at += 16) {
    const v128_t is_other =
        wasm_i8x16_eq(wasm_i8x16_swizzle(wasm_v128_load(truths + i), owners), zero);
    wasm_v128_store(out + at, wasm_v128_bitselect(wasm_v128_load(other + at),
                                                  wasm_v128_load(chosen + at), is_other));
  }
  for (; at < count * width; at++)
    out[at] = (truths[at >> __builtin_ctzl(width)] ? chosen : other)[at];
}

__attribute__((noinline)) void ndgi_fill_where(uint8_t *elements, const uint8_t *truths,
                                               size_t count, size_t width, const uint8_t *value) {
  const v128_t values = wasm_v128_load(value), zero = BYTES_OF(0);
  const v128_t owners = owners_of_bytes(width);
  const size_t in_vector = 16 / width;
  for (; count >= 3 * in_vector + 16; count -= 4 * in_vector, elements += 64) {
    v128_t held[4];
    UNROLLED
    for (size_t v = 0; v < 4; v++, truths += in_vector) {
      const v128_t is_kept =
          wasm_i8x16_eq(wasm_i8x16_swizzle(wasm_v128_load(truths), owners), zero);
      held[v] = wasm_v128_bitselect(wasm_v128_load(elements + 16 * v), values, is_kept);
    }
    UNROLLED
    for (size_t v = 0; v < 4; v++) wasm_v128_store(elements + 16 * v, held[v]);
  }
  for (size_t i = 0; i < count * width; i++) {
    if (truths[i >> __builtin_ctzl(width)]) elements[i] = value[i % 16];
  }
}
