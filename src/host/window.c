#include "window.h"

#include "../plan/tensor.h"

void ndgi_reserve_window(ndgi_window *window, ndgi_scratch *scratch) {
  const ndg_tensor *tensor = window->tensor;
  if (tensor == NULL || !host_holds(tensor)) return;
  const int64_t length = min64(size_of(tensor), WINDOW_LENGTH);
  window->fetched = ndgi_allocate(scratch, length * (int64_t)dtype_bytes(tensor->dtype));
}

ndg_status ndgi_show(ndgi_window *window, int64_t first, int64_t count, ndg_request *request) {
  const ndg_tensor *tensor = window->tensor;
  window->shown = NULL;
  if (tensor == NULL || tensor->dtype == NDG_IOTA || count <= 0) return NDG_OK;
  const int64_t width = (int64_t)dtype_bytes(tensor->dtype), at = (tensor->offset + first) * width;
  if (tensor->storage) {
    window->shown = (const uint8_t *)tensor->storage + at;
  } else if (first >= window->first && first + count <= window->end) {
    window->shown = window->fetched + (first - window->first) * width;
  } else {
    window->first = first;
    window->end = min64(first + WINDOW_LENGTH, size_of(tensor));
    return ndgi_fetch(request, tensor, at, (window->end - first) * width, window->fetched);
  }
  return NDG_OK;
}
