#include "relate.h"

#include "../base/simd.h"

enum { GROUP = 16 };

SPECIALISED v128_t test_vector(const uint8_t *left, const uint8_t *right, ndg_dtype lanes,
                               v128_t less, v128_t equal) {
  const v128_t a = wasm_v128_load(left), b = wasm_v128_load(right);
  const v128_t is_less = lanes == NDG_FLOAT32   ? wasm_f32x4_lt(a, b)
                         : lanes == NDG_FLOAT64 ? wasm_f64x2_lt(a, b)
                         : lanes == NDG_INT32   ? wasm_i32x4_lt(a, b)
                                                : wasm_i64x2_lt(a, b);
  const v128_t is_equal = lanes == NDG_FLOAT32   ? wasm_f32x4_eq(a, b)
                          : lanes == NDG_FLOAT64 ? wasm_f64x2_eq(a, b)
                          : lanes == NDG_INT32   ? wasm_i32x4_eq(a, b)
                                                 : wasm_i64x2_eq(a, b);
  return wasm_v128_or(wasm_v128_and(is_less, less), wasm_v128_and(is_equal, equal));
}

SPECIALISED void test_groups(const uint8_t *a, const uint8_t *b, size_t count, ndg_dtype lanes,
                             ndgi_test test, uint8_t *out) {
  const v128_t less = wasm_i32x4_splat(-test.less), equal = wasm_i32x4_splat(-test.equal);
  const v128_t one = BYTES_OF(1), inverts = wasm_i8x16_splat((int8_t)test.inverts);
  const size_t step = 4 * dtype_bytes(lanes);
  for (const uint8_t *end = out + count; out < end; out += GROUP) {
    v128_t words[4];
    UNROLLED
    for (size_t v = 0; v < 4; v++, a += step, b += step) {
      words[v] = test_vector(a, b, lanes, less, equal);
      if (step == 16) continue;
      const v128_t back = test_vector(a + 16, b + 16, lanes, less, equal);
      words[v] = wasm_i32x4_shuffle(words[v], back, 0, 2, 4, 6);
    }
    const v128_t bytes = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(words[0], words[1]),
                                                 wasm_i16x8_narrow_i32x4(words[2], words[3]));
    wasm_v128_store(out, wasm_v128_xor(wasm_v128_and(bytes, one), inverts));
  }
}

HOT void test_whole_groups(const uint8_t *a, const uint8_t *b, size_t count, ndg_dtype lanes,
                           ndgi_test test, uint8_t *out) {
  switch (lanes) {
    case NDG_FLOAT32: test_groups(a, b, count, NDG_FLOAT32, test, out); break;
    case NDG_FLOAT64: test_groups(a, b, count, NDG_FLOAT64, test, out); break;
    case NDG_INT32:
    case NDG_UINT32: test_groups(a, b, count, NDG_INT32, test, out); break;
    default: test_groups(a, b, count, NDG_INT64, test, out); break;
  }
}

static void test_pairs(const int64_t *a, const int64_t *b, size_t count, ndgi_test test,
                       uint8_t *out) {
  for (size_t i = 0; i < count; i++, a += 2, b += 2) {
    const size_t part = a[0] == b[0];
    const bool holds = a[part] < b[part] ? test.less : a[part] == b[part] && test.equal;
    out[i] = holds != test.inverts;
  }
}

void ndgi_relate(const uint8_t *a, const uint8_t *b, size_t count, ndg_dtype lanes, ndgi_test test,
                 uint8_t *out) {
  if (lanes == PAIRED) {
    test_pairs((const int64_t *)a, (const int64_t *)b, count, test, out);
    return;
  }
  const size_t whole = count / GROUP * GROUP, width = dtype_bytes(lanes);
  test_whole_groups(a, b, whole, lanes, test, out);
  if (whole == count) return;
  uint8_t tails[2][GROUP * sizeof(int64_t)] = {{0}}, results[GROUP];
  memcpy(tails[0], a + whole * width, (count - whole) * width);
  memcpy(tails[1], b + whole * width, (count - whole) * width);
  test_whole_groups(tails[0], tails[1], GROUP, lanes, test, results);
  memcpy(out + whole, results, count - whole);
}
