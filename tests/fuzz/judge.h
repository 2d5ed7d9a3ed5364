// Holds a described operation to the reference.
#ifndef FUZZ_JUDGE_H
#define FUZZ_JUDGE_H

#include "host.h"

// Checks the status that describing the operation gave, then runs it and checks the outcome.
void judge(ndg_job *job, ndg_status described, const gather *g);

#endif
