// The embedding kernels as JavaScript calls them. js/core/pooling.js is the other side.
#include <string.h>

#include "message.h"

// Where the binding stages what is not resident: a part of the table, a list, or the result.
enum { AREAS = 7, AREA_BYTES = 128 << 10 };
static _Alignas(64) uint8_t areas[AREAS][AREA_BYTES];

// Replies with the address and size of a staging area.
EMSCRIPTEN_KEEPALIVE void describe_area(size_t number) {
  message[0] = address_of(areas[number]);
  message[1] = AREA_BYTES;
}

// Replies with the address and length of a format's name, and its block's length and bytes.
EMSCRIPTEN_KEEPALIVE bool describe_format(size_t number) {
  const ndg_format *format = ndg_format_at(number);
  if (format == NULL) return false;
  message[0] = address_of(format->name);
  message[1] = (double)strlen(format->name);
  message[2] = (double)format->block_length;
  message[3] = (double)format->block_bytes;
  return true;
}

// Six numbers: the format (-1 if absent), address, stride, gathered, block size and skipped.
static ndg_factors read_part(const double *part) {
  const ndg_matrix matrix = {
      .format = part[0] < 0 ? NULL : ndg_format_at((size_t)part[0]),
      .first = (const uint8_t *)(uintptr_t)part[1],  // NOLINT(performance-no-int-to-ptr)
      .stride = (int64_t)part[2],
      .gathered = part[3] != 0,
  };
  return (ndg_factors){matrix, (size_t)part[4], (size_t)part[5]};
}

// The message holds the values, zero points and scales of the table.
static ndg_table read_table(size_t columns) {
  return (ndg_table){columns, read_part(message).matrix, read_part(message + 6),
                     read_part(message + 12)};
}

EMSCRIPTEN_KEEPALIVE void embed(size_t columns, const int32_t *rows, size_t count, float fill,
                                float *out, size_t stride) {
  const ndg_table table = read_table(columns);
  ndg_embed(&table, rows, count, fill, out, stride);
}

EMSCRIPTEN_KEEPALIVE double pool(size_t columns, const int32_t *rows, const float *weights,
                                 const uint32_t *lengths, size_t count, ndg_reduction reduction,
                                 double counted, bool unfinished, float *out, size_t stride) {
  const ndg_table table = read_table(columns);
  const ndg_bags bags = {rows, weights, lengths, count, reduction, (int64_t)counted, unfinished};
  return (double)ndg_pool(&table, &bags, out, stride);
}
