// Pools rows into a bag, a few at a time, while their decoded pieces are in cache.
#include "../formats/decode.h"
#include "../formats/floats.h"
#include "table.h"

// The rows added to a bag at once. Their decoded pieces take 16 KB.
enum { GROUP = 8 };

typedef struct {
  size_t count;
  const float *weights;
  const uint8_t *pieces[GROUP];  // in the table, or in `decoded`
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

SPECIALISED void fold_piece(const group *g, size_t c, size_t count, float *bag, bool takes_max) {
  for (; c + 32 <= count; c += 32) fold_strip(g, c, 32, bag + c, takes_max);
  for (; c + 4 <= count; c += 4) fold_strip(g, c, 4, bag + c, takes_max);
  for (; c < count; c++) fold_strip(g, c, 1, bag + c, takes_max);
}

// Adds rows of float16 to the bag as they are stored, 16 columns at a time. Returns how many
// columns it has done: it stops before a tail, an infinity or a NaN.
HOT size_t add_halves(const group *g, size_t count, float *bag) {
  small_floats state = begin_small_floats(HALF);
  size_t column = 0;
  for (; column + 16 <= count; column += 16) {
    v128_t totals[4], floats[2];
    UNROLLED
    for (size_t v = 0; v < 4; v++) totals[v] = wasm_v128_load(bag + column + 4 * v);
    for (size_t i = 0; i < g->count; i++) {
      const v128_t weight = wasm_v128_load32_splat(&g->weights[i]);
      const uint8_t *strip = g->pieces[i] + 2 * column;
      UNROLLED
      for (size_t v = 0; v < 4; v++) {
        if (v % 2 == 0) load_small_floats(strip + 8 * v, HALF, &state, floats);
        totals[v] = wasm_f32x4_add(totals[v], wasm_f32x4_mul(floats[v % 2], weight));
      }
    }
    if (met_special(&state, HALF)) break;
    UNROLLED
    for (size_t v = 0; v < 4; v++) wasm_v128_store(bag + column + 4 * v, totals[v]);
  }
  return column;
}

HOT void fold_group(const ndgi_table_job *table, size_t first, size_t count) {
  const ndg_format *format = table->part[VALUES].format;
  const bool in_place = format->decode == ndgi_decode_float32 && is_bare(table);
  const bool fuses =
      format->decode == ndgi_decode_float16 && is_bare(table) && table->reduction != NDG_MAX;
  group g;
  g.count = count;
  g.weights = table->batch.weights + first;
  for (size_t column = 0; column < (size_t)table->columns; column += PIECE) {
    const size_t length = piece_at(table, column);
    for (size_t i = 0; i < count; i++)
      g.pieces[i] = row_of(table, VALUES, first + i) + stored_bytes(format, column);
    const size_t done = fuses ? add_halves(&g, length, table->row + column) : 0;
    for (size_t i = 0; i < count && !in_place && done < length; i++) {
      ndgi_decode_piece(table, first + i, column, g.decoded[i]);
      g.pieces[i] = (const uint8_t *)g.decoded[i];
    }
    if (table->reduction == NDG_MAX) {
      fold_piece(&g, done, length, table->row + column, true);
    } else {
      fold_piece(&g, done, length, table->row + column, false);
    }
  }
}

// Times this, no weighted sum of doubles overflows.
static const double SHRINK = 0x1p-192;

// No one scale would let float32 hold such a bag: its largest entries may yet cancel, have a weight
// of 0, or lose to a greater one. The totals are followed by those of the rows times SHRINK.
static void add_doubles(ndgi_table_job *table, size_t first, size_t end) {
  const size_t columns = (size_t)table->columns;
  const bool takes_max = table->reduction == NDG_MAX;
  double *totals = table->doubles, *shrunk = totals + columns;
  for (size_t c = 0; table->counted == 0 && c < 2 * columns; c++)
    totals[c] = takes_max ? -__builtin_inf() : 0;
  for (size_t pick = first; pick < end; pick++) {
    const double *row = (const double *)row_of(table, VALUES, pick);
    const double weight = table->batch.weights[pick];
    for (size_t c = 0; c < columns; c++) {
      if (!takes_max) {
        totals[c] += row[c] * weight;
        shrunk[c] += row[c] * SHRINK * weight;
      } else if (row[c] > totals[c] || __builtin_isnan(row[c])) {
        totals[c] = row[c];
      }
    }
  }
  table->counted += (int64_t)(end - first);
}

// Gives the direction of those totals, which a mean shares.
static void narrow_doubles(const ndgi_table_job *table, float *out) {
  const size_t columns = (size_t)table->columns;
  bool has_overflowed = false;
  for (size_t c = 0; table->reduction != NDG_MAX && c < columns; c++)
    has_overflowed |= !__builtin_isfinite(table->doubles[c]);
  const uint8_t *totals = (const uint8_t *)(table->doubles + (has_overflowed ? columns : 0));
  ndgi_narrow(totals, columns, ndgi_unit_for(totals, columns, GREATEST_UNIT), out);
}

void ndgi_add_to_bag(ndgi_table_job *table, size_t first, size_t end) {
  if (keeps_direction(table)) {
    add_doubles(table, first, end);
    return;
  }
  if (table->counted == 0) {
    const float identity = table->reduction == NDG_MAX ? -__builtin_inff() : 0;
    ndgi_fill_floats(table->row, (size_t)table->columns, identity);
  }
  table->counted += (int64_t)(end - first);
  for (; first < end; first += GROUP) {
    ndgi_read_ahead(table, first, min_size(end, first + GROUP));
    fold_group(table, first, min_size(end - first, GROUP));
  }
}

void ndgi_finish_bag(ndgi_table_job *table, float *out) {
  const size_t columns = (size_t)table->columns;
  const float *total = table->row;
  const float divisor = table->reduction == NDG_MEAN ? (float)table->counted : 1;
  if (table->counted == 0) {
    ndgi_fill_floats(out, columns, 0);
  } else if (keeps_direction(table)) {
    narrow_doubles(table, out);
  } else {
    VECTORISED
    for (size_t c = 0; c < columns; c++) out[c] = total[c] / divisor;
  }
  table->counted = 0;
}
