// Decodes a piece of a table's row, with its zero points, scales and biases.
#include "table.h"

static bool is_float32(const ndgi_part *part) {
  return part->format->decode == ndgi_decode_float32;
}

SPECIALISED v128_t with_factor(v128_t values, v128_t factor, int part) {
  return part == SCALES   ? wasm_f32x4_mul(values, factor)
         : part == BIASES ? wasm_f32x4_add(values, factor)
                          : wasm_f32x4_sub(values, factor);
}

static void apply(const ndgi_table_job *table, int part, size_t pick, size_t column, float *out) {
  const ndgi_part *factors = &table->part[part];
  const size_t size = factors->block_size, count = piece_at(table, column);
  const uint8_t *stored = row_of(table, part, pick) + column / size * factors->format->block_bytes;
  float decoded[PIECE];
  const size_t blocks = (column % size + count - 1) / size + 1;
  if (!is_float32(factors)) {
    if (blocks == 1) decoded[0] = ndgi_decode_one(factors->format, stored);
    if (blocks > 1) ndgi_decode(factors->format, stored, blocks, decoded);
    stored = (const uint8_t *)decoded;
  }
  for (size_t b = 0, i = 0, end = size - column % size; b < blocks; b++, end += size) {
    const v128_t factor = wasm_v128_load32_splat(stored + b * sizeof(float));
    if (end > count) end = count;
    for (; i + 4 <= end; i += 4) {
      wasm_v128_store(out + i, with_factor(wasm_v128_load(out + i), factor, part));
    }
    for (; i < end; i++) {
      wasm_v128_store32_lane(out + i, with_factor(wasm_v128_load32_zero(out + i), factor, part), 0);
    }
  }
}

void ndgi_decode_piece(const ndgi_table_job *table, size_t pick, size_t column, float *out) {
  const ndg_format *format = table->part[VALUES].format;
  const uint8_t *stored = row_of(table, VALUES, pick) + stored_bytes(format, column);
  if (keeps_direction(table)) {
    ndgi_narrow(stored, piece_at(table, column), table->unit, out);
    return;
  }
  ndgi_decode(format, stored, piece_at(table, column), out);
  for (int part = VALUES + 1; part < PARTS; part++) {
    if (table->part[part].tensor) apply(table, part, pick, column, out);
  }
}

void ndgi_decode_row(ndgi_table_job *table, size_t pick, float *out) {
  if (table->columns == 0) return;  // such a row has no address
  if (keeps_direction(table)) {
    table->unit = ndgi_unit_for(row_of(table, VALUES, pick), (size_t)table->columns, GREATEST_UNIT);
  } else if (is_bare(table)) {
    ndgi_decode(table->part[VALUES].format, row_of(table, VALUES, pick), (size_t)table->columns,
                out);
    return;
  }
  for (size_t column = 0; column < (size_t)table->columns; column += PIECE) {
    ndgi_decode_piece(table, pick, column, out + column);
  }
}

void ndgi_read_ahead(const ndgi_table_job *table, size_t first, size_t end) {
  // The processor follows a longer row by itself.
  enum { MOST_BYTES = 1024 };
  const ndgi_part *values = &table->part[VALUES];
  if (values->is_staged || table->batch.is_dense) return;
  const size_t bytes = (size_t)min64(values->row_bytes, MOST_BYTES);
  for (size_t pick = first; pick < min_size(end, table->batch.picks); pick++) {
    const volatile uint8_t *row = row_of(table, VALUES, pick);
    for (size_t at = 0; at < bytes; at += CACHE_LINE) (void)row[at];
  }
}
