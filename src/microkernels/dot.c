#include "dot.h"

#include "../formats/decode.h"

typedef enum { FLOATS, HALVES, BYTES, Q8_BLOCKS, Q4_BLOCKS } storage;

typedef struct {
  v128_t sums[4], squares;  // few enough to stay in registers
  bool wants_squares;
} totals;

typedef struct {
  small_floats halves;
  v128_t zero, nibble, eight;
} unpacker;

// What undoes the factor that bytes_to_high_floats leaves.
static const float LOWERING = 0x1p-24F;

// Each of 16 signed bytes times 2^24, which takes fewer shuffles than extending its sign.
SPECIALISED void bytes_to_high_floats(v128_t bytes, v128_t zero, v128_t floats[4]) {
  const v128_t low =
      wasm_i8x16_shuffle(zero, bytes, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const v128_t high =
      wasm_i8x16_shuffle(zero, bytes, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  floats[0] = wasm_f32x4_convert_i32x4(first_four(zero, low));
  floats[1] = wasm_f32x4_convert_i32x4(last_four(zero, low));
  floats[2] = wasm_f32x4_convert_i32x4(first_four(zero, high));
  floats[3] = wasm_f32x4_convert_i32x4(last_four(zero, high));
}

SPECIALISED v128_t sum_of_four(const v128_t v[4]) {
  return wasm_f32x4_add(wasm_f32x4_add(v[0], v[1]), wasm_f32x4_add(v[2], v[3]));
}

// Adds the products of 16 columns. `keep`, unless it is NULL, masks out those that do not count.
SPECIALISED void add_products(totals *t, const v128_t values[4], const uint8_t *vector,
                              const int32_t *keep) {
  UNROLLED
  for (size_t v = 0; v < 4; v++) {
    v128_t product = wasm_f32x4_mul(values[v], wasm_v128_load(vector + 16 * v));
    if (keep) product = wasm_v128_and(product, wasm_v128_load(keep + 4 * v));
    t->sums[v] = wasm_f32x4_add(t->sums[v], product);
  }
  if (!t->wants_squares) return;
  v128_t squares[4];
  UNROLLED
  for (size_t v = 0; v < 4; v++) {
    squares[v] = wasm_f32x4_mul(values[v], values[v]);
    if (keep) squares[v] = wasm_v128_and(squares[v], wasm_v128_load(keep + 4 * v));
  }
  t->squares = wasm_f32x4_add(t->squares, sum_of_four(squares));
}

SPECIALISED void load_sixteen(const uint8_t *row, size_t column, storage type, unpacker *c,
                              v128_t values[4]) {
  if (type == BYTES) bytes_to_high_floats(wasm_v128_load(row + column), c->zero, values);
  UNROLLED
  for (size_t v = 0; v < 4; v++) {
    if (type == FLOATS) values[v] = wasm_v128_load(row + 4 * column + 16 * v);
    if (type == HALVES && v % 2 == 0)
      load_small_floats(row + 2 * column + 8 * v, HALF, &c->halves, values + v);
  }
}

SPECIALISED void add_numbers(totals *t, const uint8_t *row, const uint8_t *vector, size_t columns,
                             storage type, unpacker *c) {
  // clang-format off
  static const int32_t KEEP[48] = {[16] = -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
  // clang-format on
  v128_t values[4];
  for (size_t column = 0; column + 16 <= columns; column += 16) {
    load_sixteen(row, column, type, c, values);
    add_products(t, values, vector + 4 * column, NULL);
  }
  if (columns % 16 == 0) return;
  const size_t last = columns < 16 ? 0 : columns - 16;
  load_sixteen(row, last, type, c, values);
  add_products(t, values, vector + 4 * last, KEEP + (columns < 16 ? 32 - columns : columns % 16));
}

SPECIALISED void add_blocks(totals *t, const uint8_t *block, const uint8_t *vector, size_t columns,
                            storage type, unpacker *c) {
  for (const uint8_t *end = vector + 4 * columns; vector < end;
       block += type == Q8_BLOCKS ? 34 : 18) {
    const v128_t scale = wasm_f32x4_splat(half_at(block) * LOWERING);
    UNROLLED
    for (unsigned h = 0; h < 2; h++, vector += 64) {
      v128_t values[4];
      const v128_t bytes = type == Q8_BLOCKS
                               ? wasm_v128_load(block + 2 + (size_t)16 * h)
                               : wasm_i8x16_sub(field(block + 2, 4 * h, c->nibble), c->eight);
      bytes_to_high_floats(bytes, c->zero, values);
      UNROLLED
      for (size_t v = 0; v < 4; v++) values[v] = wasm_f32x4_mul(values[v], scale);
      add_products(t, values, vector, NULL);
    }
  }
}

SPECIALISED float total_of(v128_t sum) {
  sum = wasm_f32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 2, 3));
  return wasm_f32x4_extract_lane(sum, 0) + wasm_f32x4_extract_lane(sum, 1);
}

SPECIALISED void dot_rows(const uint8_t *base, const uint32_t *offsets, size_t count,
                          const uint8_t *vector, size_t columns, float *sums, float *squares,
                          storage type) {
  unpacker c = {.zero = BYTES_OF(0)};
  if (type == HALVES) c.halves = begin_small_floats(HALF);
  const float lowering = type == BYTES ? LOWERING : 1;
  if (type == Q4_BLOCKS) c.nibble = BYTES_OF(15), c.eight = BYTES_OF(8);
  const v128_t zero = wasm_f32x4_splat(0);
  for (size_t i = 0; i < count; i++) {
    totals t = {{zero, zero, zero, zero}, zero, squares != NULL};
    if (type < Q8_BLOCKS) add_numbers(&t, base + (int32_t)offsets[i], vector, columns, type, &c);
    if (type >= Q8_BLOCKS) add_blocks(&t, base + (int32_t)offsets[i], vector, columns, type, &c);
    sums[i] = total_of(sum_of_four(t.sums)) * lowering;
    if (squares) squares[i] = total_of(t.squares) * lowering * lowering;
    if (type == HALVES && met_special(&c.halves, HALF)) sums[i] = __builtin_nanf("");
    c.halves.greatest = zero;
  }
}

#define DOTTER(name, type)                                                                     \
  void name(const uint8_t *base, const uint32_t *offsets, size_t count, const uint8_t *vector, \
            size_t columns, float *sums, float *squares) {                                     \
    dot_rows(base, offsets, count, vector, columns, sums, squares, type);                      \
  }

// clang-format off
__attribute__((noinline)) DOTTER(ndgi_dot_floats, FLOATS)
static DOTTER(dot_halves, HALVES)
static DOTTER(dot_bytes, BYTES)
static DOTTER(dot_q8_blocks, Q8_BLOCKS)
static DOTTER(dot_q4_blocks, Q4_BLOCKS)
    // clang-format on

    ndgi_dotter *ndgi_dotter_for(const ndg_format *format) {
  static const struct {
    ndg_decoder *decode;
    ndgi_dotter *dot;
  } FUSED[] = {
      {ndgi_decode_float32, ndgi_dot_floats}, {ndgi_decode_float16, dot_halves},
      {ndgi_decode_int8, dot_bytes},          {ndgi_decode_q8_0, dot_q8_blocks},
      {ndgi_decode_q4_0, dot_q4_blocks},
  };
  for (size_t i = 0; i < sizeof FUSED / sizeof *FUSED; i++) {
    if (FUSED[i].decode == format->decode) return FUSED[i].dot;
  }
  return NULL;
}
