// Measures the stack that ndg_step takes over the seeded inputs: `stack SEEDS`. No other function
// of the library comes near it. The linker sends every call of ndg_step here.
#include <emscripten/stack.h>

#include "cases.h"

// NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr)
ndg_status __real_ndg_step(ndg_job *job);

enum { PAINTED_WORDS = 2 * NDG_STACK_BYTES / 8 };
static const uint64_t PAINT = 0x5ca1ab1e0ddba115;
static size_t deepest;

ndg_status __wrap_ndg_step(ndg_job *job) {
  volatile uint64_t *const painted = (uint64_t *)emscripten_stack_get_current() - PAINTED_WORDS;
  for (size_t i = 0; i < PAINTED_WORDS; i++) painted[i] = PAINT;
  const ndg_status status = __real_ndg_step(job);
  size_t untouched = 0;
  while (untouched < PAINTED_WORDS && painted[untouched] == PAINT) untouched++;
  if (8 * (PAINTED_WORDS - untouched) > deepest) deepest = 8 * (PAINTED_WORDS - untouched);
  return status;
}
// NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr)

int main(int count, char **arguments) {
  CHECK(count == 2);
  const uint32_t seeds = (uint32_t)strtoul(arguments[1], NULL, 10);
  for (uint32_t seed = 0; seed < seeds; seed++)
    LLVMFuzzerTestOneInput((const uint8_t *)&seed, sizeof seed);
  printf("The deepest step took %zu bytes of stack, of %d allowed.\n", deepest, NDG_STACK_BYTES);
  CHECK(deepest > 0 && deepest <= NDG_STACK_BYTES);
  return 0;
}
