// Runs the target where there is no libFuzzer: `replay SEEDS [FILE...]` runs each file, then the
// four-byte inputs from 0 to SEEDS - 1. It fails unless they take every ndg_method between them.
#include <sanitizer/common_interface_defs.h>

#include "cases.h"

static char running[256];

static void name_input(void) {
  if (running[0]) (void)fprintf(stderr, "The failing input is %s\n", running);
}

int main(int count, char **arguments) {
  CHECK(count >= 2);
  __sanitizer_set_death_callback(name_input);
  CHECK(atexit(name_input) == 0);
  for (int i = 2; i < count; i++) {
    static uint8_t input[4096];
    FILE *file = fopen(arguments[i], "rb");
    CHECK(file != NULL);
    const size_t size = fread(input, 1, sizeof input, file);
    (void)fclose(file);
    (void)snprintf(running, sizeof running, "%s", arguments[i]);
    LLVMFuzzerTestOneInput(input, size);
  }
  const uint32_t seeds = (uint32_t)strtoul(arguments[1], NULL, 10);
  for (uint32_t seed = 0; seed < seeds; seed++) {
    (void)snprintf(running, sizeof running, "seed %u", seed);
    LLVMFuzzerTestOneInput((const uint8_t *)&seed, sizeof seed);
  }
  running[0] = 0;
  for (int method = 0; method < NDG_METHODS; method++) {
    if (methods_seen >> method & 1) continue;
    (void)fprintf(stderr, "No input took ndg_method number %d.\n", method);
    return EXIT_FAILURE;
  }
  printf("Passed %d saved and %u seeded inputs.\n", count - 2, seeds);
  return 0;
}
