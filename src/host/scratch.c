#include "scratch.h"

ndgi_scratch ndgi_scratch_in(void *memory, int64_t bytes) {
  const int64_t skipped = (int64_t)(-(uintptr_t)memory % CACHE_LINE);
  return memory ? (ndgi_scratch){(uint8_t *)memory + skipped, bytes - skipped} : (ndgi_scratch){0};
}

void *ndgi_allocate(ndgi_scratch *scratch, int64_t bytes) {
  const int64_t lines = (bytes + CACHE_LINE - 1) & -CACHE_LINE;
  scratch->bytes -= lines;
  if (bytes == 0 || scratch->bytes < 0) return NULL;
  scratch->at += lines;
  return scratch->at - lines;
}

void *ndgi_allocate_for_delivery(ndgi_scratch *scratch, int64_t bytes) {
  uint8_t *buffer = ndgi_allocate(scratch, bytes > 0 ? DELIVERY_SKEW + bytes : 0);
  return buffer ? buffer + DELIVERY_SKEW : NULL;
}
