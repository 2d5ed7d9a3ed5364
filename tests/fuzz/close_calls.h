// Int8 tables and queries whose best scores lie so close that a rounded query cannot rank them.
#ifndef FUZZ_CLOSE_CALLS_H
#define FUZZ_CLOSE_CALLS_H

#include "tables.h"

// More rows than are scored at once. They are mostly near-duplicates, with scales of any kind.
table draw_close_rows(void);

// Float32 of shape `s`, for such a table if it is valid.
tensor *draw_close_queries(const table *t, const shape *s);

#endif
