// The reference for ndg_nearest: it scores every candidate, and sorts.
#ifndef FUZZ_SEARCHES_H
#define FUZZ_SEARCHES_H

#include "tables.h"

typedef struct {
  table table;
  tensor *ids, *query;
  ndg_metric metric;
  host host;
  int64_t queries, candidates;  // set once the arguments are known to be valid, and few
} search;

// Checks the best `k` rows and scores of each query, for a search with no refused id. It runs
// another job, so the scores must not lie in a workspace.
void check_search(const search *s, int64_t k, const int32_t *rows, const float *scores);

#endif
