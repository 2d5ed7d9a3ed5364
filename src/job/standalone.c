// What only a C program calls. The module for JavaScript is built without this file.
#include "../host/request.h"

ndg_status ndg_run(ndg_job *job, void *out, void *extra) {
  ndg_start(job, out, extra);
  const ndg_status status = ndg_step(job);
  return is_request(status) ? NDG_BAD_ARGUMENT : status;
}

const char *ndg_status_text(ndg_status status) {
  switch (status) {
    case NDG_OK: return "success";
    case NDG_COPY_BYTES: return "the host must copy some bytes";
    case NDG_GATHER_RUNS: return "the host must gather some runs";
    case NDG_SCATTER_RUNS: return "the host must scatter some runs";
    case NDG_BAD_INDEX: return "an index is outside its axis";
    case NDG_BAD_VALUE: return "a value is not whole, or does not fit the dtype";
    case NDG_INPUT_CHANGED: return "an input changed, or a count or the bags' offsets are wrong";
    case NDG_BAD_ARGUMENT: return "an argument or a call breaks the contract in ndgather.h";
    case NDG_RANK_LIMIT: return "a tensor or the result has more than 32 axes";
    case NDG_SIZE_LIMIT: return "a size or a position is beyond 2^53 - 1";
    case NDG_BAD_AXIS: return "the axis does not exist";
    case NDG_BAD_BATCH_DIMS: return "the number of batch axes is out of range";
    case NDG_BATCH_MISMATCH: return "a batch axis has different sizes in x and the indices";
    case NDG_RANK_MISMATCH: return "x and the indices have different ranks";
    case NDG_NO_BROADCAST: return "x and the indices do not broadcast";
    case NDG_INDICES_LARGER: return "the indices are larger than x on an axis";
    case NDG_NO_TUPLE_AXIS: return "the indices have no axis to hold the tuples";
    case NDG_TUPLE_TOO_LONG: return "a tuple has more indices than x has axes";
    case NDG_MASK_NOT_1D: return "the mask is not 1-D";
    case NDG_TOO_MANY_AXES: return "the items address more axes than x has";
    case NDG_TWO_ELLIPSES: return "there is more than one ellipsis";
    case NDG_MASK_MISMATCH: return "a mask does not have the sizes of the axes that it addresses";
    case NDG_ITEMS_MISMATCH: return "the indices of the items do not broadcast";
    case NDG_NO_WINDOW_MODE: return "a window cannot wrap or reflect";
    case NDG_VALUES_MISMATCH: return "the values do not broadcast to the elements addressed";
    case NDG_TOO_MANY_VISITS: return "the job would visit more than 2^36 elements";
    case NDG_LINE_TOO_LONG: return "an axis is too long for int32 positions";
    case NDG_BAD_SLICING: return "the slicing breaks a rule of StableHLO's gather";
    case NDG_LEADING_MISMATCH: return "two tensors do not have the same leading axes";
    case NDG_NOT_A_LIST: return "a tensor is not 1-D, or has the wrong length";
    case NDG_NEGATIVE_COUNT: return "a count is negative";
    case NDG_SUM_OVERFLOW: return "a running sum does not fit the result's dtype";
    case NDG_NOT_FINITE: return "a row to be encoded has a NaN or too large a value";
  }
  return "not a status";
}
