// Room: spare memory, from which a job cuts the buffers that it needs.
#ifndef NDGI_SCRATCH_H
#define NDGI_SCRATCH_H

#include "request.h"

typedef struct {
  uint8_t *at;
  int64_t bytes;
} ndgi_room;

// Cuts a buffer, aligned to 64 bytes, from a room that is large enough. A room at NULL has no
// memory, and only counts what is cut from it.
static inline void *cut_from(ndgi_room *room, int64_t bytes) {
  uint8_t *buffer = room->at;
  const int64_t aligned = (bytes + 63) & ~INT64_C(63);
  if (buffer) room->at += aligned;
  room->bytes -= aligned;
  return buffer;
}

// The same for a buffer that the host will copy from.
static inline void *cut_for_delivery(ndgi_room *room, int64_t bytes) {
  uint8_t *buffer = cut_from(room, DELIVERY_SKEW + bytes);
  return buffer ? buffer + DELIVERY_SKEW : NULL;
}

#endif
