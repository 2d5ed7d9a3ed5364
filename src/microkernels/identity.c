// The element from which each reduction starts.
#include "../formats/floats.h"
#include "combine.h"

void ndgi_write_identity(uint8_t *element, ndg_dtype dtype, ndg_reduction reduction) {
  const size_t bytes = dtype_bytes(dtype);
  if (dtype >= NDG_COMPLEX64) {
    const ndg_dtype part = dtype == NDG_COMPLEX64 ? NDG_FLOAT32 : NDG_FLOAT64;
    ndgi_store_float(element, -0.0, part);
    ndgi_store_float(element + bytes / 2, -0.0, part);
  } else if (dtype >= NDG_FLOAT16) {
    const double extreme = reduction == NDG_MIN ? __builtin_inf() : -__builtin_inf();
    // Adding -0 changes nothing, where adding 0 would make -0 positive.
    const double start = reduction == NDG_SUM ? -0.0 : reduction == NDG_PROD ? 1 : extreme;
    ndgi_store_float(element, start, dtype);
  } else {
    const uint64_t least = (uint64_t)is_signed(dtype) << (8 * bytes - 1);
    const uint64_t extreme = reduction == NDG_MIN ? ~least : least;
    store_integer(element, reduction == NDG_SUM ? 0 : reduction == NDG_PROD ? 1 : extreme, dtype);
  }
}
