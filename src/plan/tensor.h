// Checked arithmetic on views.
#ifndef NDGI_TENSOR_H
#define NDGI_TENSOR_H

#include "../base/common.h"

// Stands for the data in a plan that only reads indices or a mask.
extern const ndg_tensor ndgi_no_data;

// The product of non-negative sizes, or -1 if it is above NDG_MAX_SIZE.
int64_t ndgi_product(const int64_t *sizes, int count);

// The stride of an axis in elements, whether or not the view spells it out. Its shape is checked.
int64_t ndgi_stride(const ndg_tensor *tensor, int axis);

// The lowest and highest storage positions of a view that is not empty. False if either is beyond
// NDG_MAX_SIZE in magnitude.
bool ndgi_extremes(const ndg_tensor *tensor, int64_t *lowest, int64_t *highest);

// Checks that a view lies inside its storage. No offset within such a view can overflow.
ndg_status ndgi_check_tensor(const ndg_tensor *tensor);

static inline bool is_empty(const ndg_tensor *tensor) {
  for (int axis = 0; axis < tensor->rank; axis++) {
    if (tensor->shape[axis] == 0) return true;
  }
  return false;
}

static inline int64_t size_of(const ndg_tensor *tensor) {
  return ndgi_product(tensor->shape, tensor->rank);
}

// Whether a tensor's elements can only be had by a request.
static inline bool host_holds(const ndg_tensor *tensor) {
  return tensor->storage == NULL && tensor->dtype != NDG_IOTA && !is_empty(tensor);
}

// Whether a byte offset in the storage may be too large for an int32_t.
static inline bool has_wide_offsets(const ndg_tensor *tensor) {
  return tensor->length > INT32_MAX / (int64_t)dtype_bytes(tensor->dtype);
}

// Whether the elements of a checked view lie one after another, in row-major order.
bool ndgi_is_row_major(const ndg_tensor *tensor);

// The stride in bytes. It is 0 where no step is ever taken, since such a stride may be anything.
int64_t ndgi_byte_stride(const ndg_tensor *tensor, int axis);

#endif
