// Embeddings: decodes the rows asked for, a piece at a time, and pools them while they are in
// cache.
#include "decode.h"

enum {
  PIECE = 512,  // columns; whole blocks of every format
  GROUP = 8,    // rows added to a bag at once; their decoded pieces take 16 KB
};

// A row of the table, and the lookup's entry that asks for it.
typedef struct {
  size_t entry;
  int32_t row;
} pick;

static const uint8_t *row_of(const ndg_matrix *matrix, pick pick) {
  return matrix->first +
         (ptrdiff_t)((matrix->gathered ? (int64_t)pick.entry : pick.row) * matrix->stride);
}

static bool is_float32(const ndg_matrix *matrix) {
  return matrix->format->decode == ndg_decode_float32;
}

static size_t piece_at(const ndg_table *table, size_t first) {
  return table->columns - first < PIECE ? table->columns - first : PIECE;
}

SPECIALISED void apply(const ndg_factors *factors, pick pick, size_t first, size_t count,
                       float *out, bool multiplies) {
  const ndg_matrix *matrix = &factors->matrix;
  const size_t size = factors->block_size, from = factors->skipped + first;
  const uint8_t *stored = row_of(matrix, pick) + from / size * matrix->format->block_bytes;
  float decoded[PIECE];
  if (!is_float32(matrix)) {
    ndg_decode(matrix->format, stored, (from % size + count - 1) / size + 1, decoded);
    stored = (const uint8_t *)decoded;
  }
  for (size_t i = 0, end = size - from % size; i < count; end += size, stored += sizeof(float)) {
    const v128_t factor = wasm_v128_load32_splat(stored);
    if (end > count) end = count;
    for (; i + 4 <= end; i += 4) {
      const v128_t four = wasm_v128_load(out + i);
      wasm_v128_store(out + i,
                      multiplies ? wasm_f32x4_mul(four, factor) : wasm_f32x4_sub(four, factor));
    }
    const float one = wasm_f32x4_extract_lane(factor, 0);
    for (; i < end; i++) out[i] = multiplies ? out[i] * one : out[i] - one;
  }
}

// Writes the piece of a row that starts at the column `first`.
static void decode_piece(const ndg_table *table, pick pick, size_t first, float *out) {
  const ndg_format *format = table->values.format;
  const size_t count = piece_at(table, first);
  ndg_decode(format, row_of(&table->values, pick) + stored_bytes(format, first), count, out);
  if (table->zero_points.matrix.format) apply(&table->zero_points, pick, first, count, out, false);
  if (table->scales.matrix.format) apply(&table->scales, pick, first, count, out, true);
}

static void fill_row(float *out, size_t count, float value) {
  VECTORISED
  for (size_t i = 0; i < count; i++) out[i] = value;
}

void ndg_embed(const ndg_table *table, const int32_t *rows, size_t count, float fill, float *out,
               size_t stride) {
  for (size_t i = 0; i < count; i++, out += stride) {
    if (rows[i] < 0) fill_row(out, table->columns, fill);
    for (size_t first = 0; rows[i] >= 0 && first < table->columns; first += PIECE) {
      decode_piece(table, (pick){i, rows[i]}, first, out + first);
    }
  }
}

// Rows on their way into a bag.
typedef struct {
  size_t count;
  pick picks[GROUP];
  float weights[GROUP];
  const uint8_t *pieces[GROUP];  // of float32: in the table, or in `decoded`
  float decoded[GROUP][PIECE];
} group;

// Folds `width` columns of the group into the bag, which stays in registers meanwhile.
SPECIALISED void fold_strip(const group *g, size_t column, size_t width, float *bag,
                            bool takes_max) {
  v128_t totals[8];
  const size_t vectors = (width + 3) / 4;
  UNROLLED
  for (size_t v = 0; v < vectors; v++) {
    totals[v] = width == 1 ? wasm_v128_load32_zero(bag) : wasm_v128_load(bag + 4 * v);
  }
  for (size_t i = 0; i < g->count; i++) {
    const uint8_t *strip = g->pieces[i] + column * sizeof(float);
    const v128_t weight = wasm_v128_load32_splat(&g->weights[i]);
    UNROLLED
    for (size_t v = 0; v < vectors; v++) {
      const v128_t four =
          width == 1 ? wasm_v128_load32_zero(strip) : wasm_v128_load(strip + 16 * v);
      totals[v] = takes_max ? wasm_f32x4_max(totals[v], four)
                            : wasm_f32x4_add(totals[v], wasm_f32x4_mul(four, weight));
    }
  }
  UNROLLED
  for (size_t v = 0; v < vectors; v++) {
    if (width == 1) wasm_v128_store32_lane(bag, totals[v], 0);
    if (width > 1) wasm_v128_store(bag + 4 * v, totals[v]);
  }
}

SPECIALISED void fold_piece(const group *g, size_t count, float *bag, bool takes_max) {
  size_t c = 0;
  for (; c + 32 <= count; c += 32) fold_strip(g, c, 32, bag + c, takes_max);
  for (; c + 4 <= count; c += 4) fold_strip(g, c, 4, bag + c, takes_max);
  for (; c < count; c++) fold_strip(g, c, 1, bag + c, takes_max);
}

HOT void fold_group(const ndg_table *table, group *g, ndg_reduction reduction, float *bag) {
  const bool in_place = is_float32(&table->values) && !table->scales.matrix.format &&
                        !table->zero_points.matrix.format;
  for (size_t first = 0; first < table->columns; first += PIECE) {
    for (size_t i = 0; i < g->count; i++) {
      if (!in_place) decode_piece(table, g->picks[i], first, g->decoded[i]);
      g->pieces[i] = in_place ? row_of(&table->values, g->picks[i]) + first * sizeof(float)
                              : (const uint8_t *)g->decoded[i];
    }
    if (reduction == NDG_MAX) {
      fold_piece(g, piece_at(table, first), bag + first, true);
    } else {
      fold_piece(g, piece_at(table, first), bag + first, false);
    }
  }
}

int64_t ndg_pool(const ndg_table *table, const ndg_bags *bags, float *out, size_t stride) {
  const size_t columns = table->columns;
  int64_t counted = bags->counted;
  for (size_t bag = 0, entry = 0; bag < bags->count; bag++, out += stride) {
    if (bag > 0) counted = 0;
    if (counted == 0) fill_row(out, columns, bags->reduction == NDG_MAX ? -__builtin_inff() : 0);
    for (const size_t end = entry + bags->lengths[bag]; entry < end;) {
      group g;
      for (g.count = 0; entry < end && g.count < GROUP; entry++) {
        g.picks[g.count] = (pick){entry, bags->rows[entry]};
        g.weights[g.count] = bags->weights ? bags->weights[entry] : 1;
        g.count += bags->rows[entry] >= 0;
      }
      fold_group(table, &g, bags->reduction, out);
      counted += (int64_t)g.count;
    }
    if (bags->unfinished) continue;
    if (counted == 0) {
      fill_row(out, columns, 0);
    } else if (bags->reduction == NDG_MEAN) {
      VECTORISED
      for (size_t c = 0; c < columns; c++) out[c] /= (float)counted;
    }
  }
  return counted;
}
