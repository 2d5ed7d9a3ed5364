#include "move.h"

#include "../base/simd.h"

#define MOVER(name)                                                                          \
  static void name(uint8_t *out, const uint8_t *base, const uint32_t *offsets, size_t count, \
                   size_t width)

// A mover of narrow runs loads a batch before it stores any of it. Misses then overlap, even where
// a processor holds a load back until earlier stores are known.

SPECIALISED void copy_piece(uint8_t *to, const uint8_t *from, size_t piece) {
  if (piece < 16) {
    memcpy(to, from, piece);
    return;
  }
  v128_t held[8];
  UNROLLED
  for (size_t v = 0; v < piece / 16; v++) held[v] = wasm_v128_load(from + 16 * v);
  UNROLLED
  for (size_t v = 0; v < piece / 16; v++) wasm_v128_store(to + 16 * v, held[v]);
}

// Copies a run as one piece, or as two that overlap, which serves any width up to twice the piece.
SPECIALISED void copy_run(uint8_t *to, const uint8_t *from, size_t width, size_t piece, bool two) {
  copy_piece(to, from, piece);
  if (two) copy_piece(to + width - piece, from + width - piece, piece);
}

// Moves each run as `pieces` pieces, of which the last may overlap the one before.
SPECIALISED void move_pieces(uint8_t *out, const uint8_t *base, const uint32_t *offsets,
                             size_t count, size_t width, size_t piece, size_t pieces) {
  const size_t batch = 12 / pieces, last = pieces > 1 ? width - piece : 0;
  const uint32_t *const end = offsets + count;
  for (; (size_t)(end - offsets) >= batch; offsets += batch) {
    v128_t held[12];
    UNROLLED
    for (size_t k = 0; k < batch * pieces; k++) {
      const size_t at = k % pieces + 1 < pieces ? k % pieces * piece : last;
      held[k] = load_piece(base + (int32_t)offsets[k / pieces] + at, piece);
    }
    UNROLLED
    for (size_t k = 0; k < batch * pieces; k++) {
      const size_t at = k % pieces + 1 < pieces ? k % pieces * piece : last;
      store_piece(out + at, held[k], piece);
      if (k % pieces + 1 == pieces) out += width;
    }
  }
  for (; offsets < end; offsets++, out += width) {
    copy_run(out, base + (int32_t)*offsets, width, pieces > 2 ? 2 * piece : piece, pieces > 1);
  }
}

SPECIALISED void move_elements(uint8_t *out, const uint8_t *base, const uint32_t *offsets,
                               size_t count, size_t width) {
  const size_t lanes = 16 / width, batch = width == 8 ? 16 : 32;
  const uint32_t *const end = offsets + count;
  for (; (size_t)(end - offsets) >= batch; offsets += batch, out += batch * width) {
    v128_t held[8];
    UNROLLED
    for (size_t v = 0; v < batch / lanes; v++)
      held[v] = load_lanes(base, offsets + v * lanes, width);
    UNROLLED
    for (size_t v = 0; v < batch / lanes; v++) wasm_v128_store(out + 16 * v, held[v]);
  }
  for (; offsets < end; offsets++, out += width) memcpy(out, base + (int32_t)*offsets, width);
}

// Rows of three words, such as points in space, are common enough to be stored as whole vectors.
MOVER(move_12) {
  for (; count >= 16; count -= 16, offsets += 16, out += 16 * 12) {
    v128_t held[12];
    UNROLLED
    for (size_t k = 0; k < 4; k++) {
      const uint8_t *a = base + (int32_t)offsets[4 * k], *b = base + (int32_t)offsets[4 * k + 1];
      const uint8_t *c = base + (int32_t)offsets[4 * k + 2],
                    *d = base + (int32_t)offsets[4 * k + 3];
      held[3 * k] =
          wasm_v128_load32_lane(b, wasm_v128_load32_lane(a + 8, wasm_v128_load64_zero(a), 2), 3);
      held[3 * k + 1] = wasm_v128_load64_lane(c, wasm_v128_load64_zero(b + 4), 1);
      held[3 * k + 2] = wasm_v128_load64_lane(
          d + 4, wasm_v128_load32_lane(d, wasm_v128_load32_zero(c + 8), 1), 1);
    }
    UNROLLED
    for (size_t v = 0; v < 12; v++) wasm_v128_store(out + 16 * v, held[v]);
  }
  for (; count > 0; count--, out += width) copy_run(out, base + (int32_t)*offsets++, 12, 8, true);
}

MOVER(move_1) { (void)width, move_elements(out, base, offsets, count, 1); }
MOVER(move_2) { (void)width, move_elements(out, base, offsets, count, 2); }
MOVER(move_3) { (void)width, move_pieces(out, base, offsets, count, 3, 2, 2); }
MOVER(move_4) { (void)width, move_elements(out, base, offsets, count, 4); }
MOVER(move_5_to_7) { move_pieces(out, base, offsets, count, width, 4, 2); }
MOVER(move_8) { (void)width, move_elements(out, base, offsets, count, 8); }
MOVER(move_9_to_15) { move_pieces(out, base, offsets, count, width, 8, 2); }
MOVER(move_16) { (void)width, move_pieces(out, base, offsets, count, 16, 16, 1); }
MOVER(move_17_to_32) { move_pieces(out, base, offsets, count, width, 16, 2); }
MOVER(move_33_to_48) { move_pieces(out, base, offsets, count, width, 16, 3); }
MOVER(move_49_to_64) { move_pieces(out, base, offsets, count, width, 16, 4); }

MOVER(move_rows) {
  for (size_t i = 0; i < count; i++, out += width) {
    const uint8_t *row = base + (int32_t)offsets[i];
    size_t at = 0;
    for (; at + 128 <= width; at += 128) copy_piece(out + at, row + at, 128);
    if (at + 64 < width) copy_piece(out + at, row + at, 64);
    if (at < width) copy_piece(out + width - 64, row + width - 64, 64);
  }
}

MOVER(move_long_rows) {
  for (size_t i = 0; i < count; i++, out += width) memcpy(out, base + (int32_t)offsets[i], width);
}

// Four rows at a time, so that the processor follows them all and their misses overlap.
MOVER(move_wide_rows) {
  for (; count >= 4; count -= 4, offsets += 4, out += 4 * width) {
    const uint8_t *from[4];
    UNROLLED
    for (size_t r = 0; r < 4; r++) from[r] = base + (int32_t)offsets[r];
    for (size_t done = 0; done < width; done += 64) {
      const size_t at = min_size(done, width - 64);
      UNROLLED
      for (size_t r = 0; r < 4; r++) copy_piece(out + r * width + at, from[r] + at, 64);
    }
  }
  move_long_rows(out, base, offsets, count, width);
}

// Above 8 KB, a row is a long stream by itself, and memory.copy has wider vectors.
ndgi_mover *ndgi_mover_for(size_t width) {
  static const struct {
    size_t widest;
    ndgi_mover *move;
  } movers[] = {
      {1, move_1},
      {2, move_2},
      {3, move_3},
      {4, move_4},
      {7, move_5_to_7},
      {8, move_8},
      {11, move_9_to_15},
      {12, move_12},
      {15, move_9_to_15},
      {16, move_16},
      {32, move_17_to_32},
      {48, move_33_to_48},
      {64, move_49_to_64},
      {512, move_rows},
      {8192, move_wide_rows},
      {SIZE_MAX, move_long_rows},
  };
  size_t i = 0;
  while (width > movers[i].widest) i++;
  return movers[i].move;
}

SPECIALISED void fill_run(uint8_t *run, size_t width, const uint8_t *fill) {
  if (width >= 16) {
    for (size_t at = 0; at + 16 < width; at += 16) copy_piece(run + at, fill, 16);
    copy_piece(run + width - 16, fill, 16);
  } else if (width >= 8) {
    copy_run(run, fill, width, 8, true);
  } else if (width >= 4) {
    copy_run(run, fill, width, 4, true);
  } else if (width >= 2) {
    copy_run(run, fill, width, 2, true);
  } else {
    *run = *fill;
  }
}

bool ndgi_fill_runs(uint8_t *out, const uint64_t *filled, size_t count, size_t width,
                    const uint8_t *fill) {
  bool any = false;
  for (size_t first = 0; first < count; first += 64) {
    uint64_t bits = filled[first / 64];
    if (count - first < 64) bits &= (UINT64_C(1) << (count - first)) - 1;
    any |= bits != 0;
    for (; bits != 0; bits &= bits - 1) {
      fill_run(out + (first + (size_t)__builtin_ctzll(bits)) * width, width, fill);
    }
  }
  return any;
}
