// Stands in for the compiler's header, so that the kernels build natively.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>

// Debian's SIMDe lacks it.
#ifndef wasm_u32x4_make
#define wasm_u32x4_make(a, b, c, d) \
  wasm_i32x4_make((int32_t)(a), (int32_t)(b), (int32_t)(c), (int32_t)(d))
#endif
