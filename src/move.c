#include "move.h"

#include <string.h>
#include <wasm_simd128.h>

#define MOVER(name)                                                                          \
  static void name(uint8_t *out, const uint8_t *base, const uint32_t *offsets, size_t count, \
                   size_t width)

SPECIALISED void copy_piece(uint8_t *to, const uint8_t *from, size_t piece) {
  if (piece < 16) {
    memcpy(to, from, piece);
    return;
  }
  for (size_t at = 0; at < piece; at += 16) wasm_v128_store(to + at, wasm_v128_load(from + at));
}

// Copies a run as one piece, or as two that overlap, which serves any width up to twice the piece.
SPECIALISED void copy_run(uint8_t *to, const uint8_t *from, size_t width, size_t piece, bool two) {
  copy_piece(to, from, piece);
  if (two) copy_piece(to + width - piece, from + width - piece, piece);
}

SPECIALISED void move_pieces(uint8_t *out, const uint8_t *base, const uint32_t *offsets,
                             size_t count, size_t width, size_t piece, bool two) {
  if (!two) width = piece;
  const uint32_t *const end = offsets + count;
  for (; end - offsets >= 4; offsets += 4, out += 4 * width) {
    for (size_t k = 0; k < 4; k++) {
      copy_run(out + k * width, base + (int32_t)offsets[k], width, piece, two);
    }
  }
  for (; offsets < end; offsets++, out += width) {
    copy_run(out, base + (int32_t)*offsets, width, piece, two);
  }
}

MOVER(move_1) { move_pieces(out, base, offsets, count, width, 1, false); }
MOVER(move_2) { move_pieces(out, base, offsets, count, width, 2, false); }
MOVER(move_3) { move_pieces(out, base, offsets, count, width, 2, true); }
MOVER(move_4) { move_pieces(out, base, offsets, count, width, 4, false); }
MOVER(move_5_to_7) { move_pieces(out, base, offsets, count, width, 4, true); }
MOVER(move_8) { move_pieces(out, base, offsets, count, width, 8, false); }
MOVER(move_9_to_15) { move_pieces(out, base, offsets, count, width, 8, true); }
MOVER(move_16) { move_pieces(out, base, offsets, count, width, 16, false); }
MOVER(move_17_to_32) { move_pieces(out, base, offsets, count, width, 16, true); }
MOVER(move_33_to_64) { move_pieces(out, base, offsets, count, width, 32, true); }

MOVER(move_rows) {
  for (size_t i = 0; i < count; i++, out += width) {
    const uint8_t *row = base + (int32_t)offsets[i];
    for (size_t at = 0; at + 64 < width; at += 64) copy_piece(out + at, row + at, 64);
    copy_piece(out + width - 64, row + width - 64, 64);
  }
}

MOVER(move_wide_rows) {
  for (size_t i = 0; i < count; i++, out += width) memcpy(out, base + (int32_t)offsets[i], width);
}

ndg_mover *ndg_mover_for(size_t width) {
  static const struct {
    size_t widest;
    ndg_mover *move;
  } movers[] = {
      {1, move_1},         {2, move_2},         {3, move_3},        {4, move_4},
      {7, move_5_to_7},    {8, move_8},         {15, move_9_to_15}, {16, move_16},
      {32, move_17_to_32}, {64, move_33_to_64}, {512, move_rows},   {SIZE_MAX, move_wide_rows},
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

bool ndg_fill_runs(uint8_t *out, const uint64_t *filled, size_t count, size_t width,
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
