// Draws the choices that make up one case from the fuzzer's input.
#ifndef FUZZ_DRAW_H
#define FUZZ_DRAW_H

#include <stdio.h>
#include <stdlib.h>

#include "ndgather.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
_Noreturn void fail(const char *file, int line, const char *condition);

#define COUNT_OF(array) ((int64_t)(sizeof(array) / sizeof *(array)))

// The first four bytes seed a whole case, and each further byte changes one choice in it. So an
// input in findings/ shows its fault only while its case draws its choices in the same order.
void begin_case(const uint8_t *input, size_t size);
void end_case(void);

// A heap buffer of exactly this size, which lasts until the case ends.
void *allocate(size_t bytes);
void *copy_of(const void *from, size_t bytes);

uint64_t scramble(uint64_t bits);

// A number at or beside a limit of some integer type.
int64_t edge_value(uint64_t bits);

uint64_t draw_bits(void);
int64_t draw_below(int64_t limit);  // 0 if the limit is not positive
// The same for a positive limit, but from the seed alone, so that no other choice moves.
int64_t draw_aside(int64_t limit);

bool one_in(int64_t odds);
void *draw_bytes(size_t count);
int draw_rank(void);
int64_t draw_size(void);

// The value itself, except now and then in a case that was chosen to have bad arguments.
int64_t spoil(int64_t value);

#endif
