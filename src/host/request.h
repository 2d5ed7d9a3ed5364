// Requests: what a job asks of the host. Each function writes one, and returns its status. `last`
// says that the job has succeeded once it is served.
#ifndef NDGI_REQUEST_H
#define NDGI_REQUEST_H

#include "../base/common.h"

// `count` runs of `bytes` bytes, by their offsets. One whose offset is -1 is filled or dropped.
typedef struct {
  void *offsets;
  bool wide;  // the offsets are doubles, not int32_t
  int64_t count, bytes;
  const uint8_t *fill;  // as in ndg_request
} ndgi_run_list;

static inline int64_t offset_in(const ndgi_run_list *runs, size_t i) {
  return runs->wide ? (int64_t)((const double *)runs->offsets)[i]
                    : ((const int32_t *)runs->offsets)[i];
}

static inline void set_offset_in(const ndgi_run_list *runs, size_t i, int64_t offset) {
  if (runs->wide) ((double *)runs->offsets)[i] = (double)offset;
  if (!runs->wide) ((uint32_t *)runs->offsets)[i] = (uint32_t)offset;
}

static inline bool is_request(ndg_status status) {
  return status != NDG_OK && status < NDG_BAD_INDEX;
}

// Asks for `bytes` bytes, from byte `offset` of a tensor's storage, to be copied to `to`.
ndg_status ndgi_fetch(ndg_request *request, const ndg_tensor *tensor, int64_t offset, int64_t bytes,
                      void *to);

// Asks for `bytes` bytes at `from` to be copied to byte `offset` of the result.
ndg_status ndgi_deliver(ndg_request *request, void *from, int64_t offset, int64_t bytes, bool last);

// Asks for `bytes` bytes at `from` to be copied to byte `offset` of a tensor's storage.
ndg_status ndgi_write_back(ndg_request *request, void *from, const ndg_tensor *tensor,
                           int64_t offset, int64_t bytes);

// Asks for the runs after `from` to be copied, one after another, to `to`.
ndg_status ndgi_gather_runs(ndg_request *request, ndg_place from, ndg_place to,
                            const ndgi_run_list *runs, bool last);

// Asks for consecutive runs at `from` to be copied to their offsets after `to`.
ndg_status ndgi_scatter_runs(ndg_request *request, ndg_place from, ndg_place to,
                             const ndgi_run_list *runs);

#endif
