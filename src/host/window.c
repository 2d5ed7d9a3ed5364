#include "window.h"

#include "../microkernels/move.h"
#include "../plan/tensor.h"

void ndgi_reserve_window(ndgi_window *window, ndgi_scratch *scratch) {
  const ndg_tensor *tensor = window->tensor;
  if (tensor == NULL) return;
  const int64_t length = min64(size_of(tensor), WINDOW_LENGTH);
  const bool is_scattered = !ndgi_is_row_major(tensor);
  window->offsets = ndgi_allocate(scratch, is_scattered ? length * (int64_t)sizeof(double) : 0);
  if (is_scattered || host_holds(tensor))
    window->fetched = ndgi_allocate(scratch, length * (int64_t)dtype_bytes(tensor->dtype));
}

static int64_t offset_of(const ndg_tensor *tensor, int64_t position) {
  int64_t offset = tensor->offset * (int64_t)dtype_bytes(tensor->dtype);
  for (int axis = tensor->rank - 1; axis >= 0; position /= tensor->shape[axis--])
    offset += position % tensor->shape[axis] * ndgi_byte_stride(tensor, axis);
  return offset;
}

// Brings together the window's elements, which are not next to each other.
static ndg_status gather(const ndgi_window *window, ndg_request *request) {
  const ndg_tensor *tensor = window->tensor;
  const size_t width = dtype_bytes(tensor->dtype), count = (size_t)(window->end - window->first);
  const ndgi_run_list runs = {window->offsets, !tensor->storage && has_wide_offsets(tensor),
                              (int64_t)count, (int64_t)width, NULL};
  const int last = tensor->rank - 1;
  const int64_t length = tensor->shape[last], step = ndgi_byte_stride(tensor, last);
  int64_t offset = 0, left_in_line = 0;
  for (size_t i = 0; i < count; i++, left_in_line--, offset += step) {
    if (left_in_line == 0) {
      offset = offset_of(tensor, window->first + (int64_t)i);
      left_in_line = length - (window->first + (int64_t)i) % length;
    }
    set_offset_in(&runs, i, offset);
  }
  if (tensor->storage == NULL)
    return ndgi_gather_runs(request, (ndg_place){.tensor = tensor},
                            (ndg_place){.memory = window->fetched}, &runs, false);
  ndgi_mover_for(width)(window->fetched, tensor->storage, runs.offsets, count, width);
  return NDG_OK;
}

ndg_status ndgi_show(ndgi_window *window, int64_t first, int64_t count, ndg_request *request) {
  const ndg_tensor *tensor = window->tensor;
  window->shown = NULL;
  if (tensor == NULL || tensor->dtype == NDG_IOTA || count <= 0) return NDG_OK;
  const int64_t width = (int64_t)dtype_bytes(tensor->dtype), at = (tensor->offset + first) * width;
  if (tensor->storage && !window->offsets) {
    window->shown = (const uint8_t *)tensor->storage + at;
    return NDG_OK;
  }
  if (first < window->first || first + count > window->end) {
    window->first = first;
    window->end = min64(first + WINDOW_LENGTH, size_of(tensor));
    TRY(window->offsets
            ? gather(window, request)
            : ndgi_fetch(request, tensor, at, (window->end - first) * width, window->fetched));
  }
  window->shown = window->fetched + (first - window->first) * width;
  return NDG_OK;
}
