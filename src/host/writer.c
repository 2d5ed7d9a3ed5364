#include "writer.h"

ndg_status ndgi_make_room(ndgi_outlet *outlet, size_t bytes, ndg_request *request) {
  if (outlet->area == NULL) return NDG_OK;
  const int64_t waiting = outlet->next - outlet->area, offset = outlet->delivered;
  if (waiting + (int64_t)bytes <= OUTLET_BYTES) return NDG_OK;
  outlet->next = outlet->area;
  outlet->delivered += waiting;
  return ndgi_deliver(request, outlet->area, offset, waiting, false);
}
