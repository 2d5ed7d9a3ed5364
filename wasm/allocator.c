// An arena's memory: the job, the message, and the heap that resident tensors live in.
#include <string.h>

#include "boundary.h"

enum { PAGE_BYTES = 65536, CACHE_LINE = 64, BINS = 128, MOST_TRIED = 8 };

// The heap is a row of blocks, and no two free ones are neighbours. A header lies just before a
// cache line, where the block's contents start.
typedef struct block {
  size_t bytes, bytes_before;  // of this block and of its neighbour, headers included
  struct block *next, **link;  // its place in a bin; `link` is NULL while it is in use
} block;

static ndg_arena arena;
static block *bins[BINS];   // the free blocks, by the three highest bits of their size
static uint8_t *untouched;  // from here on the heap is still zeros, which cost no real memory

static block *block_after(block *b) { return (block *)((uint8_t *)b + b->bytes); }
static block *block_before(block *b) { return (block *)((uint8_t *)b - b->bytes_before); }

static int bin_for(size_t bytes) {
  const int shift = 29 - __builtin_clz((unsigned)bytes);
  return 4 * shift + (int)(bytes >> shift);
}

static void resize(block *b, size_t bytes) {
  b->bytes = bytes;
  block_after(b)->bytes_before = bytes;
}

static void add_to_bin(block *b) {
  b->link = &bins[bin_for(b->bytes)];
  b->next = *b->link;
  if (b->next) b->next->link = &b->next;
  *b->link = b;
}

static void take_from_bin(block *b) {
  *b->link = b->next;
  if (b->next) b->next->link = b->link;
  b->link = NULL;
}

const ndg_arena *ndg_open_arena(void) {
  extern uint8_t __heap_base[];  // NOLINT(bugprone-reserved-identifier): the linker's name
  uint8_t *workspace = __builtin_align_up(&__heap_base[0], CACHE_LINE);
  uint8_t *message = workspace + NDG_WORKSPACE_BYTES, *heap = message + NDG_MESSAGE_BYTES;
  arena = (ndg_arena){ndg_job_in(workspace, NDG_WORKSPACE_BYTES), message, heap};
  untouched = heap + CACHE_LINE;

  // The last header stays zeros, as a block that is in use. The first block is its own neighbour.
  block *whole = (block *)untouched - 1;
  resize(whole, __builtin_wasm_memory_size(0) * PAGE_BYTES - (uintptr_t)untouched);
  add_to_bin(whole);
  return &arena;
}

// Only the first bin can hold blocks that are too small, and it may hold very many.
static block *find_free(size_t bytes) {
  for (int bin = bin_for(bytes), tried = 0; bin < BINS; bin++, tried = 0) {
    for (block *b = bins[bin]; b && tried < MOST_TRIED; b = b->next, tried++) {
      if (b->bytes >= bytes) return b;
    }
  }
  return NULL;
}

void *ndg_allocate(int64_t bytes, bool zeroed) {
  if (bytes < 0 || bytes > UINT32_MAX - NDG_BLOCK_OVERHEAD) return NULL;
  const size_t needed = __builtin_align_up((size_t)bytes + sizeof(block), CACHE_LINE);
  block *b = find_free(needed);
  if (b == NULL) return NULL;
  take_from_bin(b);
  const size_t spare = b->bytes - needed;
  if (spare > 0) {
    resize(b, needed);
    resize(block_after(b), spare);
    add_to_bin(block_after(b));
  }
  uint8_t *contents = (uint8_t *)(b + 1);
  const size_t used = contents < untouched ? (size_t)(untouched - contents) : 0;
  if (zeroed) memset(contents, 0, used < (size_t)bytes ? used : (size_t)bytes);
  // The next block's header is no longer zeros either.
  if (needed > used) untouched = contents + needed;
  return contents;
}

void ndg_release(void *address) {
  block *b = (block *)address - 1, *after = block_after(b), *before = block_before(b);
  if (after->link) {
    take_from_bin(after);
    resize(b, b->bytes + after->bytes);
  }
  if (before->link) {
    take_from_bin(before);
    resize(before, before->bytes + b->bytes);
    b = before;
  }
  add_to_bin(b);
}
