#include "tensor.h"

const ndg_tensor ndgi_no_data = {.dtype = NDG_IOTA, .length = 1};

// Tests by a double's product, since a checked 64-bit multiplication is a library call in wasm.
static bool product_fits(int64_t a, int64_t b, double limit) {
  return __builtin_fabs((double)a * (double)b) <= limit;
}

static bool is_safe(int64_t value) { return value >= -NDG_MAX_SIZE && value <= NDG_MAX_SIZE; }

int64_t ndgi_product(const int64_t *sizes, int count) {
  int64_t product = 1;
  for (int i = 0; i < count; i++) {
    if (sizes[i] == 0) return 0;
    if (product > 0) {
      product = product_fits(product, sizes[i], (double)NDG_MAX_SIZE) ? product * sizes[i] : -1;
    }
  }
  return product;
}

int64_t ndgi_stride(const ndg_tensor *tensor, int axis) {
  if (tensor->strides) return tensor->strides[axis];
  return ndgi_product(tensor->shape + axis + 1, tensor->rank - axis - 1);
}

bool ndgi_extremes(const ndg_tensor *tensor, int64_t *lowest, int64_t *highest) {
  *lowest = *highest = tensor->offset;
  if (!is_safe(tensor->offset)) return false;
  for (int axis = 0; axis < tensor->rank; axis++) {
    const int64_t steps = tensor->shape[axis] - 1, stride = ndgi_stride(tensor, axis);
    if (!product_fits(steps, stride, 0x1p55)) return false;
    *(stride < 0 ? lowest : highest) += steps * stride;
  }
  return is_safe(*lowest) && is_safe(*highest);
}

ndg_status ndgi_check_tensor(const ndg_tensor *tensor) {
  if ((unsigned)tensor->dtype > NDG_IOTA || tensor->rank < 0) return NDG_BAD_ARGUMENT;
  if (tensor->rank > NDG_MAX_RANK) return NDG_RANK_LIMIT;
  for (int axis = 0; axis < tensor->rank; axis++) {
    if (tensor->shape[axis] < 0 || tensor->shape[axis] > NDG_MAX_SIZE) return NDG_BAD_ARGUMENT;
  }
  const int64_t count = ndgi_product(tensor->shape, tensor->rank);
  if (count == 0) return NDG_OK;
  int64_t lowest = 0, highest = 0;
  if (count < 0 || !ndgi_extremes(tensor, &lowest, &highest)) return NDG_SIZE_LIMIT;
  if (tensor->dtype == NDG_IOTA) return NDG_OK;
  if (lowest < 0 || highest >= tensor->length) return NDG_BAD_ARGUMENT;
  const int64_t width = (int64_t)dtype_bytes(tensor->dtype);
  return product_fits(tensor->length, width, (double)NDG_MAX_SIZE) ? NDG_OK : NDG_SIZE_LIMIT;
}

bool ndgi_is_row_major(const ndg_tensor *tensor) {
  if (is_empty(tensor)) return true;
  int64_t inner = 1;
  for (int axis = tensor->rank - 1; axis >= 0; inner *= tensor->shape[axis--]) {
    if (tensor->shape[axis] > 1 && ndgi_stride(tensor, axis) != inner) return false;
  }
  return true;
}

int64_t ndgi_byte_stride(const ndg_tensor *tensor, int axis) {
  if (tensor->shape[axis] <= 1 || is_empty(tensor)) return 0;
  return ndgi_stride(tensor, axis) * (int64_t)dtype_bytes(tensor->dtype);
}
