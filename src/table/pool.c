// Pools rows into a bag, a few at a time, while their decoded pieces are in cache.
#include "../microkernels/accumulate.h"
#include "table.h"

HOT void fold_group(const ndgi_table_job *table, size_t first, size_t count) {
  const ndg_format *format = table->part[VALUES].format;
  const bool in_place = format->decode == ndgi_decode_float32 && is_bare(table);
  const bool fuses =
      format->decode == ndgi_decode_float16 && is_bare(table) && table->reduction != NDG_MAX;
  ndgi_row_group group = {.count = count, .weights = table->batch.weights + first};
  float decoded[GROUP_ROWS][PIECE];  // 16 KB
  for (size_t column = 0; column < (size_t)table->columns; column += PIECE) {
    const size_t length = piece_at(table, column);
    for (size_t i = 0; i < count; i++)
      group.rows[i] = row_of(table, VALUES, first + i) + stored_bytes(format, column);
    const size_t done = fuses ? ndgi_accumulate_halves(&group, length, table->row + column) : 0;
    for (size_t i = 0; i < count && !in_place && done < length; i++) {
      ndgi_decode_piece(table, first + i, column, decoded[i]);
      group.rows[i] = (const uint8_t *)decoded[i];
    }
    ndgi_accumulate_floats(&group, done, length, table->row + column, table->reduction == NDG_MAX);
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

// Moves a full stretch's sum to the float64 total, where later rows are not too small to count.
static void carry(ndgi_table_job *table) {
  const bool is_first = table->counted == BAG_STRETCH;
  for (size_t c = 0; c < (size_t)table->columns; c++) {
    table->carried[c] = (is_first ? 0 : table->carried[c]) + table->row[c];
    table->row[c] = 0;
  }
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
  for (size_t count; first < end; first += count) {
    const size_t in_stretch = (size_t)table->counted % BAG_STRETCH;
    if (in_stretch == 0 && table->counted > 0 && table->carried) carry(table);
    count = min_size(min_size(end - first, GROUP_ROWS), BAG_STRETCH - in_stretch);
    ndgi_read_ahead(table, first, first + count);
    fold_group(table, first, count);
    table->counted += (int64_t)count;
  }
}

void ndgi_finish_bag(ndgi_table_job *table, float *out) {
  const size_t columns = (size_t)table->columns;
  const float *total = table->row;
  const double divisor = table->reduction == NDG_MEAN ? (double)table->counted : 1;
  if (table->counted == 0) {
    ndgi_fill_floats(out, columns, 0);
  } else if (keeps_direction(table)) {
    narrow_doubles(table, out);
  } else if (table->counted > BAG_STRETCH && table->carried) {
    for (size_t c = 0; c < columns; c++) out[c] = (float)((table->carried[c] + total[c]) / divisor);
  } else {
    ndgi_divide_floats(total, columns, (float)divisor, out);
  }
  table->counted = 0;
}
