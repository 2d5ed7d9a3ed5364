// A gather turned round: its further arguments, and what it should make of x.
#ifndef FUZZ_WRITES_H
#define FUZZ_WRITES_H

#include "ledger.h"
#include "reductions.h"
#include "reference.h"

typedef struct {
  const gather *gather;
  tensor *values;
  ndg_reduction reduction;
  ndg_arithmetic arithmetic;
  bool includes_self, exact;
} scatter;

// For a valid gather.
scatter draw_scatter(const gather *g);

// What describing it should return. NDG_BAD_ARGUMENT stands for any failure from that one on.
ndg_status status_of_scatter(const scatter *s);

// Checks that the job failed if a value does not fit, and named it. Returns whether all do.
bool judge_values(const scatter *s, ndg_status ended, const ndg_bad_value *bad);

// Opens the ledger with the elements that are addressed, which are none if the write fails.
// Returns an outcome for each of its slots.
const outcome *expect_scatter(const scatter *s, ledger *l);

// Checks x once the job has ended, whether or not it failed.
void check_scatter(const scatter *s, ledger *l, const outcome *outcomes);

#endif
