// Stands in for the compiler's header, so that the kernels build natively.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>
