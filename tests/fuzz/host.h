// Plays the host: gives a job its memory, and serves its requests after checking their bounds.
#ifndef FUZZ_HOST_H
#define FUZZ_HOST_H

#include "ledger.h"

// What run_job returns for a job that it gave up on.
#define UNFINISHED NDG_COPY_BYTES

// What the host knows of one job. It is the same for every operation.
typedef struct {
  tensor *inputs[MOST_AXES];  // the only tensors that a request may name
  int input_count;
  uint8_t *result;  // if NULL, what would be written is dropped
  bool meddles;     // tensors that the host holds change between fetches
  ledger *written;  // for a write, which has no result; else NULL
} host;

// The methods that any job has reported.
extern uint32_t methods_seen;

// A job whose state starts as rubbish, in a workspace of any size and alignment.
ndg_job *new_job(void);

// Does nothing with NULL.
void add_input(host *h, tensor *t);

// Memory for the result of the described job, full of rubbish.
uint8_t *new_result(const ndg_job *job);

// Starts the described job and runs it for at most `steps` steps. It also gives up on one that asks
// for too much memory, or has too much copied there.
ndg_status run_job(ndg_job *job, const host *h, int64_t steps);

#endif
