// Holds a described operation to the reference.
#ifndef FUZZ_JUDGE_H
#define FUZZ_JUDGE_H

#include "host.h"
#include "reference.h"

// Each pass of a job has the limit to itself. Gives the visits of the first of two that is over it,
// or else of the second.
double first_excess(double visits, double later_visits);

// Checks that a job with valid arguments was refused only if it visits too many elements, and that
// it says how many. Returns whether it can run.
bool judge_visits(const ndg_job *job, ndg_status described, double visits);

// Checks the status and the report that describing any operation gave. Returns whether it can run.
bool judge_description(const ndg_job *job, ndg_status described, bool valid, ndg_dtype dtype,
                       const shape *result, double visits);

// Converts a described job to `wanted`, or if that is NONE to any dtype, perhaps a wrong one, and
// checks the same. `is_real` says whether the job can be converted at all.
bool judge_conversion(ndg_job *job, bool is_real, int wanted, const shape *result);

// Now and then, checks that the described job cannot be converted. Returns whether it tried.
bool refuses_conversion(ndg_job *job);

// Checks that a job gave this failure, and its first fact.
void check_failure(const ndg_job *job, ndg_status given, ndg_status expected, int64_t fact);

// Gives a described job a result, and runs it for a host that has its inputs and perhaps meddles.
// UNFINISHED also if it tried a conversion instead, or if the reference has too many `visits`.
ndg_status run_if_short(ndg_job *job, host *h, double visits);

// The same for a job that cannot fail. Returns whether it has a result.
bool succeeds(ndg_job *job, host *h, double visits);

// Checks that a job failed if the gather has a culprit, and named it. Returns whether it succeeded.
bool judge_indices(const ndg_job *job, ndg_status ended, const gather *g);

// Whether `judge` runs each gather as a write.
extern bool turns_round;

// Checks the description of a gather, then runs it, perhaps converted, and checks the outcome.
void judge(ndg_job *job, ndg_status described, gather *g);

#endif
