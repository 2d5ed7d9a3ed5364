// Windows: reading a tensor in row-major order, wherever it is held and however it is laid out.
#ifndef NDGI_WINDOW_H
#define NDGI_WINDOW_H

#include "request.h"
#include "scratch.h"

enum { WINDOW_LENGTH = 4096 };

typedef struct {
  const ndg_tensor *tensor;  // may be NULL
  const uint8_t *shown;      // the first of the elements last asked for; NULL if it has no storage
  int64_t first, end;        // the elements that have been fetched
  uint8_t *fetched;
  void *offsets;  // of those elements, in bytes; NULL if the tensor is row-major
} ndgi_window;

static inline void open_window(ndgi_window *window, const ndg_tensor *tensor) {
  window->tensor = tensor;
  window->first = window->end = 0;
}

// Takes the buffers that a tensor needs, unless it is row-major and in memory.
void ndgi_reserve_window(ndgi_window *window, ndgi_scratch *scratch);

// Shows `count` elements from the element `first`, at most WINDOW_LENGTH. If it returns a request,
// call it again once that is served.
ndg_status ndgi_show(ndgi_window *window, int64_t first, int64_t count, ndg_request *request);

#endif
