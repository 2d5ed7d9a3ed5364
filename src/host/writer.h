// An outlet takes a result from front to back, wherever that is held.
#ifndef NDGI_WRITER_H
#define NDGI_WRITER_H

#include "request.h"
#include "scratch.h"

enum { OUTLET_BYTES = 256 << 10 };

typedef struct {
  uint8_t *next;  // where to write. The writer moves it on
  uint8_t *area;  // where bytes wait for the host, or NULL if they go straight to the result
  int64_t delivered;
} ndgi_outlet;

// `out` is the result, or NULL where the host holds it.
static inline void open_outlet(ndgi_outlet *outlet, uint8_t *out, ndgi_room *room) {
  outlet->area = out ? NULL : cut_for_delivery(room, OUTLET_BYTES);
  outlet->next = out ? out : outlet->area;
  outlet->delivered = 0;
}

// Makes room to write `bytes` more, at most OUTLET_BYTES. That may take a request. To ask for room
// for OUTLET_BYTES delivers all that has been written.
ndg_status ndgi_make_room(ndgi_outlet *outlet, size_t bytes, ndg_request *request);

#endif
