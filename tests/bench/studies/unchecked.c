// The least that a read can do on this machine: native code that copies runs of WIDTH bytes from
// offsets which are ready, with no check. Arguments: the data's file, the offsets' file and the
// result's. Each line of input is a number of calls, and is answered with their milliseconds.
#define _POSIX_C_SOURCE 200809L
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void *read_file(const char *path, size_t *bytes) {
  FILE *file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END) != 0) abort();
  *bytes = (size_t)ftell(file);
  void *contents = aligned_alloc(64, (*bytes + 63) / 64 * 64);
  if (fseek(file, 0, SEEK_SET) != 0 || fread(contents, 1, *bytes, file) != *bytes) abort();
  if (fclose(file) != 0) abort();
  return contents;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

__attribute__((noinline)) static void copy_runs(uint8_t *restrict out, const uint8_t *restrict data,
                                                const uint32_t *offsets, size_t count) {
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) memcpy(out + i * WIDTH, data + offsets[i], WIDTH);
  // Keeps the compiler from merging the calls.
  __asm__ volatile("" ::: "memory");
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  size_t bytes = 0;
  uint8_t *data = read_file(argv[1], &bytes);
  uint32_t *offsets = read_file(argv[2], &bytes);
  const size_t count = bytes / sizeof *offsets;
  uint8_t *out = aligned_alloc(64, (count * WIDTH + 63) / 64 * 64);
  copy_runs(out, data, offsets, count);
  FILE *result = fopen(argv[3], "wb");
  if (!result || fwrite(out, WIDTH, count, result) != count || fclose(result) != 0) abort();
  for (char line[32]; fgets(line, sizeof line, stdin);) {
    const double start = now();
    for (long calls = strtol(line, NULL, 10); calls > 0; calls--)
      copy_runs(out, data, offsets, count);
    if (printf("%f\n", now() - start) < 0 || fflush(stdout) != 0) abort();
  }
  free(data);
  free(offsets);
  free(out);
}
