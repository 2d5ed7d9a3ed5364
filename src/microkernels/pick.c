#include "pick.h"

#include "../base/simd.h"

SPECIALISED size_t pick(uint8_t *out, const ndgi_picks *picks, size_t count, size_t width,
                        bool pairs) {
  const uint8_t *const data = picks->data, *indices = picks->indices;
  v128_t last[2], stride[2];
  UNROLLED
  for (size_t axis = 0; axis < 2; axis++) {
    last[axis] = wasm_i32x4_splat((int32_t)(picks->size[axis] - 1));
    stride[axis] = wasm_i32x4_splat((int32_t)picks->stride[axis]);
  }
  size_t done = 0;
  for (; done + PICK_GROUP <= count; done += PICK_GROUP, out += PICK_GROUP * width) {
    v128_t sums[4], highest[2] = {last[0], last[1]};
    UNROLLED
    for (size_t v = 0; v < 4; v++, indices += pairs ? 32 : 16) {
      v128_t first = wasm_v128_load(indices), second = first;
      if (pairs) {
        const v128_t back = wasm_v128_load(indices + 16);
        second = wasm_i32x4_shuffle(first, back, 1, 3, 5, 7);
        first = wasm_i32x4_shuffle(first, back, 0, 2, 4, 6);
        highest[1] = wasm_u32x4_max(highest[1], second);
      }
      highest[0] = wasm_u32x4_max(highest[0], first);
      sums[v] = wasm_i32x4_mul(first, stride[0]);
      if (pairs) sums[v] = wasm_i32x4_add(sums[v], wasm_i32x4_mul(second, stride[1]));
    }
    if (wasm_v128_any_true(
            wasm_v128_or(wasm_v128_xor(highest[0], last[0]), wasm_v128_xor(highest[1], last[1]))))
      break;
    uint32_t offsets[PICK_GROUP];
    UNROLLED
    for (size_t k = 0; k < PICK_GROUP; k += 2) {
      const uint64_t two = (uint64_t)(k % 4 ? wasm_i64x2_extract_lane(sums[k / 4], 1)
                                            : wasm_i64x2_extract_lane(sums[k / 4], 0));
      offsets[k] = (uint32_t)two;
      offsets[k + 1] = (uint32_t)(two >> 32);
    }
    v128_t held[8];
    UNROLLED
    for (size_t v = 0; v < width; v++) held[v] = load_lanes(data, offsets + v * 16 / width, width);
    UNROLLED
    for (size_t v = 0; v < width; v++) wasm_v128_store(out + 16 * v, held[v]);
  }
  return done;
}

#define PICKER(name, width, pairs)                                          \
  static size_t name(uint8_t *out, const ndgi_picks *picks, size_t count) { \
    return pick(out, picks, count, width, pairs);                           \
  }

PICKER(pick_4, 4, false)
PICKER(pick_4_by_pairs, 4, true)
PICKER(pick_8, 8, false)
PICKER(pick_8_by_pairs, 8, true)

ndgi_picker *ndgi_picker_for(size_t width, bool pairs) {
  if (width == 4) return pairs ? pick_4_by_pairs : pick_4;
  if (width == 8) return pairs ? pick_8_by_pairs : pick_8;
  return NULL;
}
