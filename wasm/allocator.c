// The heap that resident tensors live in. Nothing else in the module allocates.
#include <emscripten/emscripten.h>
#include <malloc.h>
#include <stdlib.h>

// One page short of 4 GiB, where the size of the heap would wrap to 0 and stop the allocator.
enum { PAGE_BYTES = 65536, MAX_PAGES = 65535, CACHE_LINE = 64 };

// Defining this leaves the module with no imports.
void emscripten_notify_memory_growth(size_t memory) { (void)memory; }

// Returns `bytes` bytes, or NULL if they cannot be had. A double keeps large sizes from wrapping.
EMSCRIPTEN_KEEPALIVE void *allocate(double bytes) {
  if (!(bytes >= 0 && bytes < (double)PAGE_BYTES * (double)MAX_PAGES)) return NULL;
  const size_t before = __builtin_wasm_memory_size(0);
  void *memory = memalign(CACHE_LINE, (size_t)bytes);
  const size_t pages = __builtin_wasm_memory_size(0), wanted = before + before / 2;
  // Each growth is slow and makes views stale, so grow by half at least, if the host allows it.
  if (pages > before && pages < wanted) {
    (void)__builtin_wasm_memory_grow(0, (wanted < MAX_PAGES ? wanted : MAX_PAGES) - pages);
  }
  return memory;
}

EMSCRIPTEN_KEEPALIVE void release(void *memory) { free(memory); }
