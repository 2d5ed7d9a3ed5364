// Small helpers that every stage uses.
#ifndef NDGI_COMMON_H
#define NDGI_COMMON_H

#include <string.h>

#include "../ndgather.h"

// The fuzzer, which builds natively, brings its own <wasm_simd128.h>.
#if !defined(__wasm_simd128__) && !defined(NDGI_EMULATED_SIMD)
#error "ndgather needs WebAssembly SIMD: compile it with emcc -msimd128"
#endif

#ifdef __FAST_MATH__
#error "ndgather needs exact NaNs and rounding: compile it without -ffast-math"
#endif

// For a body that is called with constant arguments, so that the compiler writes its variants.
#define SPECIALISED static inline __attribute__((always_inline))

// Returns from the caller if `step` fails or makes a request.
#define TRY(step)                          \
  do {                                     \
    const ndg_status status_ = (step);     \
    if (status_ != NDG_OK) return status_; \
  } while (0)

#define REQUIRE_ARGUMENT(condition) TRY((condition) ? NDG_OK : NDG_BAD_ARGUMENT)

// Adds a method to the mask in a report.
static inline void note_method(uint32_t *methods, ndg_method method) { *methods |= 1U << method; }

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }
static inline int64_t min64(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t max64(int64_t a, int64_t b) { return a > b ? a : b; }
static inline int64_t abs64(int64_t a) { return a < 0 ? -a : a; }

static inline size_t dtype_bytes(ndg_dtype dtype) {
  static const uint8_t bytes[NDG_IOTA + 1] = {1, 1, 1, 2, 2, 4, 4, 8, 8, 2, 2, 4, 8, 8, 16, 1, 1};
  return bytes[dtype];
}

static inline bool is_integer(ndg_dtype dtype) { return dtype >= NDG_INT8 && dtype <= NDG_UINT64; }
static inline bool is_real(ndg_dtype dtype) { return (unsigned)dtype <= NDG_FLOAT64; }
static inline bool is_float(ndg_dtype dtype) { return dtype >= NDG_FLOAT16 && is_real(dtype); }

static inline bool is_signed(ndg_dtype dtype) {
  return dtype == NDG_INT8 || dtype == NDG_INT16 || dtype == NDG_INT32 || dtype == NDG_INT64;
}

static inline bool is_short_float(ndg_dtype dtype) {
  return dtype == NDG_FLOAT16 || dtype == NDG_BFLOAT16;
}

// Whether a float32 holds every value of a real dtype.
static inline bool fits_float(ndg_dtype dtype) {
  return dtype == NDG_FLOAT32 || dtype_bytes(dtype) <= 2;
}

// Repeats the first `width` bytes of some memory through all its `bytes`.
static inline void repeat_start(uint8_t *memory, size_t width, size_t bytes) {
  for (size_t done = width; done < bytes; done *= 2)
    memcpy(memory + done, memory, min_size(done, bytes - done));
}

// Stores the low bits of an integer as an element.
static inline void store_integer(uint8_t *to, uint64_t bits, ndg_dtype dtype) {
  for (size_t i = 0; i < dtype_bytes(dtype); i++, bits >>= 8) to[i] = (uint8_t)bits;
}

#endif
