#include "draw.h"

#include <string.h>

static struct {
  const uint8_t *input;
  size_t left;
  uint64_t state, aside;
  bool spoils, has_high_ranks;
  int64_t size_bits;
  size_t buffers;
} current;

static void *buffers[1024];

// Exits, since an abort under Emscripten leaves no chance to name the input.
void fail(const char *file, int line, const char *condition) {
  (void)fprintf(stderr, "%s:%d: not so: %s\n", file, line, condition);
  exit(EXIT_FAILURE);
}

void begin_case(const uint8_t *input, size_t size) {
  static const int64_t size_bits[] = {2, 3, 5, 7, 8, 10, 13, 16};
  current.state = 0;
  for (int i = 0; i < 4 && size > 0; i++, size--) current.state |= (uint64_t)*input++ << 8 * i;
  current.state = scramble(current.state);
  current.aside = ~current.state;
  current.input = input;
  current.left = size;
  current.spoils = one_in(4);
  current.has_high_ranks = one_in(24);
  current.size_bits = size_bits[draw_below(COUNT_OF(size_bits))];
}

void end_case(void) {
  while (current.buffers > 0) free(buffers[--current.buffers]);
}

static uint8_t *until_case_ends(void *buffer) {
  CHECK(buffer != NULL && current.buffers < COUNT_OF(buffers));
  return buffers[current.buffers++] = buffer;
}

void *allocate(size_t bytes) {
  // ASan lets the first byte of an empty buffer be read, so that is the end of a longer one.
  const size_t skipped = bytes == 0 ? 16 : 0;
  return until_case_ends(malloc(skipped + bytes)) + skipped;
}

void *copy_of(const void *from, size_t bytes) { return memcpy(allocate(bytes), from, bytes); }

// SplitMix64.
uint64_t scramble(uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

int64_t edge_value(uint64_t bits) {
  static const int powers[] = {0, 1, 5, 7, 8, 15, 16, 30, 31, 32, 52, 53, 62, 63};
  const uint64_t near = (UINT64_C(1) << powers[(bits >> 8) % COUNT_OF(powers)]) + bits % 3 - 1;
  return (int64_t)(bits >> 4 & 1 ? 0 - near : near);
}

uint64_t draw_bits(void) {
  const uint64_t bits = scramble(current.state++);
  if (current.left == 0) return bits;
  current.left--;
  return bits + *current.input++;
}

int64_t draw_below(int64_t limit) {
  const uint64_t bits = draw_bits();
  return limit > 0 ? (int64_t)(bits % (uint64_t)limit) : 0;
}

int64_t draw_aside(int64_t limit) { return (int64_t)(scramble(current.aside--) % (uint64_t)limit); }

bool one_in(int64_t odds) { return draw_below(odds) == 0; }

void *draw_bytes(size_t count) {
  uint8_t *bytes = allocate(count);
  const uint64_t seed = scramble(draw_bits());
  for (size_t i = 0; i < count; i++) bytes[i] = (uint8_t)scramble(seed + i);
  return bytes;
}

int draw_rank(void) {
  if (current.has_high_ranks && one_in(2))
    return NDG_MAX_RANK + 1 - (int)draw_below(one_in(2) ? 4 : 28);
  return one_in(12) ? 0 : 1 + (int)draw_below(one_in(2) ? 2 : 4);
}

int64_t draw_size(void) {
  if (current.has_high_ranks && !one_in(8)) return 1;
  if (one_in(40)) return 0;
  if (one_in(60)) return (INT64_C(1) << (29 + draw_below(one_in(2) ? 4 : 25))) - 1 + draw_below(3);
  return 1 + draw_below(one_in(3) ? INT64_C(1) << current.size_bits : 5);
}

int64_t spoil(int64_t value) {
  if (!current.spoils || !one_in(current.has_high_ranks ? 200 : 20)) return value;
  return one_in(2) ? edge_value(scramble(draw_bits()))
                   : (int64_t)((uint64_t)value + draw_bits() % 5 - 2);
}
