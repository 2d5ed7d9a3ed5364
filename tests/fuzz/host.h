// Plays the host: gives a job its memory, and serves its requests after checking their bounds.
#ifndef FUZZ_HOST_H
#define FUZZ_HOST_H

#include "reference.h"

// A job whose state starts as rubbish.
ndg_job *new_job(void);

// Runs the job for at most `steps` steps, and returns the last status. If `result` is NULL, what
// would be written is dropped. With `meddles`, tensors that the host holds change between fetches.
// A job that fetches too much is abandoned, with NDG_FETCH.
ndg_status run_job(ndg_job *job, const gather *g, uint8_t *result, int64_t steps, bool meddles);

#endif
