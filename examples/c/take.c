// Takes rows of a matrix. It is both C and C++.
#include <stdio.h>

#include "ndgather.h"

static uint8_t workspace[NDG_JOB_BYTES];

static void print_rows(int32_t first, int32_t second) {
  float data[3][2] = {{10, 11}, {20, 21}, {30, 31}}, out[2][2];
  int32_t rows[] = {first, second};
  const int64_t shape[] = {3, 2}, count = 2, axis = 0;
  // The storage and its length, the dtype, the rank, the shape, the strides and the offset.
  const ndg_tensor x = {data, 6, NDG_FLOAT32, 2, shape, NULL, 0};
  const ndg_tensor indices = {rows, 2, NDG_INT32, 1, &count, NULL, 0};

  ndg_job *job = ndg_job_in(workspace, sizeof workspace);
  ndg_status status = ndg_take(job, &x, &indices, &NDG_DEFAULT_RULE, &axis, 0);
  if (status == NDG_OK) status = ndg_run(job, out, NULL);
  if (status == NDG_OK) {
    printf("%g %g, %g %g\n", out[0][0], out[0][1], out[1][0], out[1][1]);
  } else {
    printf("%s\n", ndg_status_text(status));
  }
}

int main(void) {
  print_rows(-1, 0);
  print_rows(1, 3);
  return 0;
}
